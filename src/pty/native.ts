import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";

/** The part of node-pty's addon that we call. It is private, hence the exact version pin. */
interface Addon {
  fork(
    file: string,
    args: string[],
    env: string[],
    cwd: string,
    columns: number,
    rows: number,
    uid: number,
    gid: number,
    utf8: boolean,
    spawnHelper: string,
    onExit: (code: number, signal: number) => void,
  ): { fd: number; pid: number; pty: string };
  resize(fd: number, columns: number, rows: number, width: number, height: number): void;
}

export interface NativePty {
  addon: Addon;
  /** The program through which macOS starts a child. */
  spawnHelper: string;
}

let loaded: NativePty | undefined;

/**
 * Loads node-pty's addon without its JavaScript wrapper, which drops the end of the output, writes
 * to closed descriptors, decodes bytes as text and reports an exit through a global timer.
 */
export function nativePty(): NativePty {
  loaded ??= loadNativePty(createRequire(import.meta.url));
  return loaded;
}

export function loadNativePty(require: NodeJS.Require): NativePty {
  if (process.platform === "win32") {
    throw new Error("Running a command needs Linux or macOS; on Windows, use WSL");
  }
  try {
    const loader = require.resolve("node-pty/lib/utils.js");
    const found: { dir: string; module: Partial<Addon> } = require(loader).loadNativeModule("pty");
    const { fork, resize } = found.module;
    if (!fork || !resize) throw new Error("its addon has no fork or resize function");
    return {
      addon: { fork, resize },
      spawnHelper: join(resolve(dirname(loader), found.dir), "spawn-helper"),
    };
  } catch (cause) {
    throw new Error(
      `Running a command needs node-pty at the version that ghostspec pins, and it did not load ` +
        `on ${process.platform}-${process.arch}: ${cause instanceof Error ? cause.message : cause}`,
      { cause },
    );
  }
}
