import { spawnSync } from "node:child_process";
import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { makeScratchFolder } from "../files/scratch-folder.js";
import { unlessThrown } from "../files/unless.js";
import { findProgram, SYSTEM_PATH } from "../pty/command.js";
import type { ExitStatus } from "../pty/index.js";
import { ENV_PROGRAM } from "../pty/prelude.js";
import { childrenOf, statOf } from "../pty/procfs.js";
import type { Confined } from "./confined.js";
import { socketFilter } from "./socket-filter.js";

/** Each is replaced by an empty folder that goes with the program. */
const FRESH = ["/tmp", "/var/tmp", "/run"];
const SIGNAL_BASE = 128;
const PROBE_TIMEOUT = 30_000;

/**
 * bwrap shares the program's process group, so Ctrl+C would end it, and the program with it. It
 * ignores the keys' signals, and `env` gives them back to the program.
 */
const SCRIPT = `trap '' INT QUIT; exec "$@" 9<"$0"`;
const RESTORE_SIGNALS = [ENV_PROGRAM, "--default-signal=INT,QUIT", "--"];

const findBubblewrap = (): string | undefined => findProgram("bwrap", SYSTEM_PATH);

/** A program may itself lie in a folder that is replaced. What its words lead into stays readable. */
function keptEntries({ command, env, root }: Confined): string[] {
  const paths = [...command, ...Object.values(env), process.cwd()]
    .flatMap((word) => word.split(/[:=]/))
    .filter((word) => word.startsWith("/"))
    .flatMap((path) => [path, unlessThrown(() => realpathSync(path)) ?? path]);
  const entries = paths.flatMap((path) => {
    const folder = FRESH.find((one) => path.startsWith(`${one}/`));
    const name = folder && path.slice(folder.length + 1).split("/")[0];
    return name && !/^\.\.?$/.test(name) && !`${path}/`.startsWith(`${root}/`)
      ? `${folder}/${name}`
      : [];
  });
  return [...new Set(entries)];
}

export function bubblewrap(program: Confined): string[] {
  const { command, cwd, root } = program;
  const filter = join(root, "socket-filter");
  writeFileSync(filter, socketFilter() ?? "");
  const fresh = FRESH.filter((path) => existsSync(path) && realpathSync(path) === path);
  return [
    ...["/bin/sh", "-c", SCRIPT, filter, findBubblewrap() ?? "bwrap"],
    ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--seccomp", "9"],
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ...fresh.flatMap((path) => ["--tmpfs", path]),
    ...keptEntries(program).flatMap((path) => ["--ro-bind-try", path, path]),
    ...["--bind", root, root, "--chdir", cwd, "--", ...RESTORE_SIGNALS],
    // env would take a program with "=" in its path for a variable.
    ...(command[0]?.includes("=") ? ["/usr/bin/nice", "-n0"] : []),
    ...command,
  ];
}

let works = false;

/** Tries the real thing once, since bwrap may be installed where namespaces are forbidden. */
export function bubblewrapFault(): string | undefined {
  if (works) return undefined;
  if (!findBubblewrap())
    return "The sandbox needs bubblewrap. Install it, as with apt install bubblewrap or dnf install bubblewrap";
  if (!socketFilter()) return `There is no sandbox for ${process.arch} processors`;
  const folder = makeScratchFolder();
  try {
    const place = { cwd: folder.path, root: folder.path, env: {} };
    const [shell = "", ...args] = bubblewrap({ command: ["/bin/sh", "-c", ":"], ...place });
    const { status, stderr, error } = spawnSync(shell, args, { env: {}, timeout: PROBE_TIMEOUT });
    works = status === 0;
    if (works) return undefined;
    const cause = error?.message ?? String(stderr).trim();
    return `The sandbox does not start (${cause}). It needs user namespaces, and GNU coreutils 8.31 or newer`;
  } finally {
    folder.remove();
  }
}

/** bwrap gives a signal as an exit code, the way that a shell does. */
export function statusThroughBubblewrap(status: ExitStatus): ExitStatus {
  if (process.platform !== "linux" || status.code === null) return status;
  const number = status.code - SIGNAL_BASE;
  const [signal] = Object.entries(constants.signals).find(([, one]) => one === number) ?? [];
  return signal ? { code: null, signal } : status;
}

/** Signals the program, which is the child of the init that bwrap starts. False if there is none. */
export function signalInside(bwrap: number, signal: NodeJS.Signals): boolean {
  const firstChild = (pid: number | undefined): number | undefined => {
    const stat = pid === undefined ? null : statOf(pid);
    return stat ? childrenOf(stat)[0] : undefined;
  };
  const program = firstChild(firstChild(bwrap));
  return program !== undefined && !!unlessThrown(() => process.kill(program, signal), ["ESRCH"]);
}
