import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Abi, readAbi } from "./abi.js";
import { type Exports, FUNCTION_NAMES, OTHER_EXPORT_NAMES } from "./functions.js";
import { TypeManifest } from "./type-manifest.js";

export interface Build {
  abi: Abi;
  /** A fresh instance, with memory of its own. */
  instantiate(): Exports;
}

/** A failure that says nothing against the build. */
class OutOfResources extends Error {
  constructor(what: string, cause: unknown) {
    super(`Cannot start Ghostty: this process is out of ${what}`, { cause });
  }
}

function packagedFile(name: string): string {
  return fileURLToPath(new URL(`../../wasm/${name}`, import.meta.url));
}

function instantiate(module: WebAssembly.Module): Exports {
  try {
    return new WebAssembly.Instance(module).exports as unknown as Exports;
  } catch (cause) {
    // Under Jest, the error is not of this context's RangeError.
    if ((cause as Error).name !== "RangeError") throw cause;
    throw new OutOfResources(
      "address space, of which each terminal reserves several GB while it uses about 1 MB. Close " +
        "the sessions that are done, raise `ulimit -v`, or run Node with --disable-wasm-trap-handler.",
      cause,
    );
  }
}

export function loadBuild(path: string): Build {
  try {
    const module = new WebAssembly.Module(readFileSync(path));
    let first: Exports | null = instantiate(module);
    const missing = [...FUNCTION_NAMES, ...OTHER_EXPORT_NAMES].filter(
      (name) => !(name in (first ?? {})),
    );
    if (missing.length > 0) {
      const rest = missing.length > 5 ? ` and ${missing.length - 5} more` : "";
      throw new Error(`it lacks the export ${missing.slice(0, 5).join(", ")}${rest}`);
    }
    const start = first.ghostty_type_json();
    const memory = Buffer.from(first.memory.buffer);
    return {
      abi: readAbi(new TypeManifest(memory.toString("utf8", start, memory.indexOf(0, start)))),
      instantiate() {
        const exports = first ?? instantiate(module);
        first = null;
        return exports;
      },
    };
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (cause instanceof OutOfResources) throw cause;
    if (code === "EMFILE" || code === "ENFILE") {
      throw new OutOfResources("file descriptors. Close some files, or raise `ulimit -n`.", cause);
    }
    const remedy = process.env.GHOSTSPEC_WASM
      ? "Correct GHOSTSPEC_WASM, or unset it to use the packaged build."
      : "Reinstall ghostspec, or in a checkout run `make wasm`.";
    const reason = code === "ENOENT" ? "there is no such file" : message;
    throw new Error(`Cannot load Ghostty from ${path}: ${reason}. ${remedy}`, { cause });
  }
}

let build: Build | undefined;

export function currentBuild(): Build {
  build ??= loadBuild(process.env.GHOSTSPEC_WASM || packagedFile("ghostty-vt.wasm"));
  return build;
}

/** The Ghostty commit of the pinned build, or "custom" under GHOSTSPEC_WASM. */
export function engineCommit(): string {
  if (process.env.GHOSTSPEC_WASM) return "custom";
  return JSON.parse(readFileSync(packagedFile("pin.json"), "utf8")).commit;
}
