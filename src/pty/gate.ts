// node-pty makes a terminal of 0×0 pixels, and we can correct that only after the fork. On a busy
// machine a quick program would read the size first, so it waits at a gate until we have.
import { existsSync } from "node:fs";
import { ENV_PROGRAM, type Launch, withPrelude } from "./prelude.js";
import { read } from "./procfs.js";

const SHELL = "/bin/sh";
const NAME = "ghostspec-gate";

/** Ctrl+D ends the gate's read, and Linux does not echo it. macOS would, so it has no gate. */
export const OPEN_GATE = Uint8Array.of(0x04);

export function canGate(): boolean {
  return process.platform === "linux" && existsSync(SHELL) && existsSync(ENV_PROGRAM);
}

export function gated(launch: Launch): Launch {
  return withPrelude([SHELL], "read -r _", NAME, launch);
}

/** A child that sleeps at the gate is not idle: it has yet to start. */
export function isAtGate(pid: number): boolean {
  return read(`/proc/${pid}/cmdline`).split("\0", 4)[3] === NAME;
}
