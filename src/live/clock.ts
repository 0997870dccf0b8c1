import { scheduler } from "node:timers/promises";

export { now } from "../pty/real-time.js";

interface FakeClock {
  tick(milliseconds: number): unknown;
}

/** One turn of the event loop. Under fake timers, those already due run too, and no time passes. */
export function turn(): Promise<void> {
  const { clock } = globalThis.setTimeout as { clock?: FakeClock };
  clock?.tick(0);
  return scheduler.yield();
}

const LONGEST_TIMER = 2 ** 31 - 1;

let settingTimer = false;

/** Whether the timer that Node is making now is one of `after`'s, and so no app's. */
export const isOwnTimer = (): boolean => settingTimer;

/** Calls back in real time, whatever fake timers are installed. Returns a way to cancel. */
export function after(milliseconds: number, callback: () => void): () => void {
  const controller = new AbortController();
  const delay = Math.min(Math.max(1, Math.ceil(milliseconds)), LONGEST_TIMER);
  settingTimer = true;
  scheduler.wait(delay, { signal: controller.signal }).then(callback, () => {});
  settingTimer = false;
  return () => controller.abort(null);
}
