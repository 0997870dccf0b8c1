import { constants } from "node:os";
import type { NativePty } from "./native.js";
import type { Launch } from "./prelude.js";
import { NO_ROOM_TO_FORK } from "./shortage.js";

export interface ExitStatus {
  /** Null when a signal ended the child. */
  code: number | null;
  /** A name such as "SIGINT". */
  signal: string | null;
}

export interface TerminalSize {
  columns: number;
  rows: number;
  /** Of the whole grid. */
  pixels?: { width: number; height: number };
}

export interface Forked {
  pid: number;
  /** The terminal's master. */
  fd: number;
  /** The path of its slave. */
  pty: string;
}

const OUR_OWN_ID = -1;

/** Starts a program on a new pseudo-terminal, through node-pty's addon. */
export function fork(
  { addon, spawnHelper }: NativePty,
  { command: [program = "", ...args], env }: Launch,
  directory: string,
  { columns, rows, pixels }: TerminalSize,
  onExit: (status: ExitStatus) => void,
): Forked {
  let child: Forked;
  try {
    child = addon.fork(
      program,
      args,
      Object.entries(env).map((pair) => pair.join("=")),
      directory,
      columns,
      rows,
      OUR_OWN_ID,
      OUR_OWN_ID,
      true,
      spawnHelper,
      // The addon would swallow an error thrown by a callback.
      (code, signal) => void Promise.resolve(statusOf(code, signal)).then(onExit),
    );
  } catch (cause) {
    throw new Error(`${NO_ROOM_TO_FORK} (${(cause as Error).message})`, { cause });
  }
  if (pixels) addon.resize(child.fd, columns, rows, pixels.width, pixels.height);
  return child;
}

function statusOf(code: number, signal: number): ExitStatus {
  if (signal === 0) return { code, signal: null };
  const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  return { code: null, signal: name ?? `SIG${signal}` };
}
