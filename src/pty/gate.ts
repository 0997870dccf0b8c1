// A shell corrects two things about node-pty's terminal before the program starts. It has `ixany`
// on, unlike the Ghostty app's, so that any key would undo Ctrl+S. And it is 0×0 pixels, which we can
// change only after the fork: on a busy machine a quick program would read the size first.
import { existsSync } from "node:fs";
import { ENV_PROGRAM, type Launch, withPrelude } from "./prelude.js";
import { isGvisor, read } from "./procfs.js";

const SHELL = "/bin/sh";
const NAME = "ghostspec-gate";

/** Ctrl+D ends the gate's read, and Linux does not echo it. macOS would, so it has no gate. */
export const OPEN_GATE = Uint8Array.of(0x04);

export function canGate(): boolean {
  return process.platform === "linux" && existsSync(SHELL) && existsSync(ENV_PROGRAM);
}

/** Some builds of gVisor ignore the Ctrl+D, and the program would never start. */
export const canHold = (): boolean => !isGvisor();

/** If `held`, the program starts only once `OPEN_GATE` has been written. */
export function gated(launch: Launch, held: boolean): Launch {
  const script = `command -p stty -ixany 2>/dev/null${held ? "; read -r _" : ""}`;
  return withPrelude([SHELL], script, NAME, launch);
}

/** A child that sleeps at the gate is not idle: it has yet to start. */
export function isAtGate(pid: number): boolean {
  return read(`/proc/${pid}/cmdline`).split("\0", 4)[3] === NAME;
}
