// `capture event` imports this file, so it must stay cheap to load.
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sha256 } from "../checksum.js";
import type { DiskState } from "./shapes.js";

const MAX_FILE_BYTES = 1024 * 1024;

/** Follows links as far as the path exists, so that an allowed name cannot stand for another file. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** What a real path holds now. It has no field if nothing is there. */
export function diskState(path: string): DiskState {
  try {
    const stats = statSync(path);
    // A link that has taken its place may lead to a file outside the allowlist.
    if (stats.isFile() && stats.size <= MAX_FILE_BYTES && realpathSync(path) === path) {
      const bytes = readFileSync(path);
      if (isUtf8(bytes) && !bytes.includes(0)) {
        return { content: bytes.toString(), checksum: sha256(bytes) };
      }
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return {};
  }
  return { unread: true };
}
