import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessThrown } from "../files/unless.js";
import { findShortage } from "./shortage.js";

/** node-pty's own binaries, which the build copies, since its package is large and has scripts. */
const PREBUILT = new URL(`../../dist/pty/${process.platform}-${process.arch}`, import.meta.url);
const VERSION = "1.2.0-beta.19";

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
  /** The program that leads the foreground job. macOS refuses the second argument. */
  process?(fd: number, slavePath?: string): string | undefined;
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

export function loadNativePty(require: NodeJS.Require, onMusl = runsOnMusl()): NativePty {
  if (process.platform === "win32") {
    throw new Error("Running a command needs Linux or macOS; on Windows, use WSL");
  }
  // Bun's tty.ReadStream closes a terminal that has nothing to read, which hangs up on the child.
  if (process.versions.bun) {
    throw new Error(
      "Running a command needs Node, and this is Bun. Run the tests with Node: `bun run` and " +
        "`bunx` do that unless given --bun. The command that a session runs may still be Bun.",
    );
  }
  // The glibc build would load, and then crash the process at the first start.
  const folder = onMusl ? builtHere(require) : fileURLToPath(PREBUILT);
  if (!folder) {
    throw new Error(
      "Running a command on musl (Alpine) needs node-pty to be built there. Install python3, make " +
        `and g++ and run \`npm_config_build_from_source=true npm install node-pty@${VERSION}\`, ` +
        "or use an image with glibc, such as node:slim.",
    );
  }
  return attempt(() => {
    const { fork, resize, process }: Partial<Addon> = require(join(folder, "pty.node"));
    if (!fork || !resize) throw new Error("its addon has no fork or resize function");
    return { addon: { fork, resize, process }, spawnHelper: join(folder, "spawn-helper") };
  });
}

function runsOnMusl(): boolean {
  const maps = "/proc/self/maps";
  return existsSync(maps) && attempt(() => readFileSync(maps, "latin1").includes("/ld-musl-"));
}

/** The folder of an addon that the user has built from source. */
function builtHere(require: NodeJS.Require): string | undefined {
  const manifest = unlessThrown(() => require.resolve("node-pty/package.json"));
  const folder = manifest && join(dirname(manifest), "build/Release");
  return folder && existsSync(join(folder, "pty.node")) ? folder : undefined;
}

function attempt<Result>(load: () => Result): Result {
  try {
    return load();
  } catch (cause) {
    const shortage = findShortage();
    if (shortage) throw new Error(`Cannot run a command: ${shortage}`, { cause });
    throw new Error(
      `Running a command needs node-pty at the version that ghostspec pins, and it did not load ` +
        `on ${process.platform}-${process.arch}: ${cause instanceof Error ? cause.message : cause}`,
      { cause },
    );
  }
}
