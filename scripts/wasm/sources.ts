import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { list } from "tar";
import type { Source } from "./pin-file.js";

const TIMEOUT_MILLISECONDS = 120_000;

export function nameOf(source: Source): string {
  return "url" in source ? source.url : `npm package ${source.npm}`;
}

/** The bytes that a source offers, not yet verified. */
export function download(source: Source): Promise<Buffer> {
  return "url" in source ? fromUrl(source.url) : fromPackage(source.npm, source.file);
}

async function fromUrl(url: string): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`HTTP ${response.status} ${response.statusText}`);
  }
  return Buffer.from(await response.arrayBuffer());
}

/** Through the user's npm, so that their registry, proxy, credentials and cache all apply. */
async function fromPackage(specifier: string, file: string): Promise<Buffer> {
  const folder = mkdtempSync(join(tmpdir(), "ghostspec-wasm-"));
  // An npm that is running us hands down its own flags, such as those of `npm pack --dry-run`.
  const flags = ["--dry-run=false", "--json=false", "--loglevel=error", "--ignore-scripts"];
  try {
    // On Windows `npm` is a .cmd file, which only a shell can run.
    const [program, ...cli] =
      process.platform === "win32"
        ? [process.execPath, join(process.execPath, "../node_modules/npm/bin/npm-cli.js")]
        : ["npm"];
    await promisify(execFile)(
      program,
      [...cli, "pack", specifier, "--pack-destination", folder, ...flags],
      {
        timeout: TIMEOUT_MILLISECONDS,
      },
    );
    return fileInTarball(join(folder, readdirSync(folder)[0] ?? ""), file);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function fileInTarball(tarball: string, file: string): Buffer {
  const chunks: Buffer[] = [];
  list({
    file: tarball,
    sync: true,
    // npm ignores the name of the top folder, which is usually `package`.
    filter: (path) => path.slice(path.indexOf("/") + 1) === file,
    // Copied, because tar reads a large archive through one buffer.
    onReadEntry: (entry) => entry.on("data", (chunk) => chunks.push(Buffer.from(chunk))),
  });
  if (chunks.length === 0) throw new Error(`it has no file ${file}`);
  return Buffer.concat(chunks);
}
