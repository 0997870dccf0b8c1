import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { readIfPossible, writeAtomically } from "./files.js";
import { PIN_FILE, type Pin } from "./pin-file.js";
import { messageOf, say } from "./report.js";
import { download, nameOf } from "./sources.js";

export const BINARY = "wasm/ghostty-vt.wasm";

export function sha256Of(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Catches the wrong file early. The loader checks each export and type that it needs. */
export function checkIsGhostty(bytes: Uint8Array, name: string): void {
  const copy = new Uint8Array(bytes);
  if (!WebAssembly.validate(copy)) throw new Error(`${name} is not a WebAssembly module`);
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(copy));
  if (exported.some((entry) => entry.name === "ghostty_type_json")) return;
  throw new Error(`${name} is not libghostty-vt: it does not export ghostty_type_json`);
}

function cachePath(sha256: string): string {
  const configured = process.env.XDG_CACHE_HOME ?? "";
  // The XDG specification says to ignore a relative path.
  const base = isAbsolute(configured) ? configured : join(homedir(), ".cache");
  return join(base, "ghostspec", `${sha256}.wasm`);
}

/** The cache only saves time, so one that cannot be written is no failure. */
export function addToCache(bytes: Uint8Array): void {
  try {
    writeAtomically(cachePath(sha256Of(bytes)), bytes);
  } catch (error) {
    say(`not cached: ${messageOf(error)}`);
  }
}

/** Leaves the pinned binary in place, or none at all. */
export async function installPinned(pin: Pin): Promise<void> {
  const present = readIfPossible(BINARY);
  if (present && sha256Of(present) === pin.sha256) return;
  if (present) say(`removing ${BINARY}, which is not the pinned build`);
  rmSync(BINARY, { force: true });
  writeAtomically(BINARY, fromCache(pin) ?? (await fromSources(pin)));
}

function fromCache({ sha256 }: Pin): Buffer | null {
  const path = cachePath(sha256);
  const bytes = readIfPossible(path);
  if (!bytes) return null;
  const intact = sha256Of(bytes) === sha256;
  say(intact ? `using ${path}` : `${path}: checksum mismatch, fetching it again`);
  return intact ? bytes : null;
}

async function fromSources({ sha256, sources }: Pin): Promise<Buffer> {
  for (const source of sources) {
    say(`fetching ${nameOf(source)}`);
    try {
      const bytes = await download(source);
      const actual = sha256Of(bytes);
      if (actual !== sha256)
        throw new Error(`checksum mismatch: expected ${sha256}, got ${actual}`);
      addToCache(bytes);
      return bytes;
    } catch (error) {
      say(`${nameOf(source)}: ${messageOf(error).trim()}`);
    }
  }
  throw new Error(
    `no source in ${PIN_FILE} gave the pinned binary. ` +
      "To use a build of your own, run `make wasm FROM=file` or set GHOSTSPEC_WASM.",
  );
}
