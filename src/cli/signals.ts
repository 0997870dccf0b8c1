import { setImmediate } from "node:timers/promises";
import { removeTemporaries, watchTemporaries } from "../files/temporary.js";
import { clearProgress } from "./progress.js";

const ENDING = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let wanted = false;
let listening = false;

function listen(on: boolean): void {
  if (on === listening) return;
  listening = on;
  for (const signal of ENDING) {
    // First in line, so that a command's `once` listener is still there to be counted.
    if (on) process.prependListener(signal, onSignal);
    else process.off(signal, onSignal);
  }
}

function onSignal(signal: NodeJS.Signals): void {
  // A command that listens too decides when to end, and then exits or raises the signal again.
  if (process.listenerCount(signal) > 1) return;
  removeTemporaries();
  clearProgress();
  listen(false);
  process.kill(process.pid, signal);
}

/** Acts on a signal that came during synchronous work. Await it after a write, before more work. */
export async function heedSignals(): Promise<void> {
  // Node reads signals in the poll phase, and only between two immediates is there sure to be one.
  await setImmediate();
  await setImmediate();
  listen(wanted);
}

/**
 * Makes a signal remove the temporary files before it ends the process. A listener cannot run
 * during synchronous work, so there is one only while such a file exists. At any other time the
 * signal ends the process at once.
 */
export function removeTemporariesOnSignals(): void {
  watchTemporaries((any) => {
    wanted = any;
    if (any) listen(true);
    else void heedSignals();
  });
}
