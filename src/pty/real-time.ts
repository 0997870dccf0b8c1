// Fake timers replace the globals and the exports of `node:timers`, perhaps before this module
// loads. They leave `scheduler`, `AbortSignal.timeout` and `process.uptime` alone.
import { scheduler } from "node:timers/promises";

const SPIN_MILLISECONDS = 1;
const LONGEST_NAP_MILLISECONDS = 10;

export function now(): number {
  return process.uptime() * 1000;
}

/** Resolves once the event loop has polled for I/O, which a single turn does not promise. */
export async function afterIoPoll(): Promise<void> {
  await scheduler.yield();
  await scheduler.yield();
}

/** Calls back later, without keeping the process alive for it. */
export function inBackground(milliseconds: number, callback: () => void): void {
  AbortSignal.timeout(milliseconds).addEventListener("abort", callback, { once: true });
}

/** Waits before another look at something that has no event: briefly at first, then for longer. */
export function backOff(since: number): Promise<void> {
  const waited = now() - since;
  if (waited < SPIN_MILLISECONDS) return scheduler.yield();
  return scheduler.wait(Math.min(Math.ceil(waited / 10), LONGEST_NAP_MILLISECONDS));
}
