// An app in memory shares our event loop, so the timers that it sets for an input can be seen.
import { createHook } from "node:async_hooks";

export interface AppTimer {
  /** In milliseconds. */
  length: number;
  pending(): boolean;
  /** Only a fake timer has it. It runs the timer now, and leaves the fake clock where it is. */
  fire?(): void;
}

/** What Node keeps in the object that `setTimeout` returns. */
interface NodeTimer {
  _idleTimeout: number;
  _repeat: number | null;
  _destroyed: boolean;
}

/** The clock of @sinonjs/fake-timers, which vitest and Jest install. The globals call into it. */
interface FakeClock {
  setTimeout(callback: (...args: unknown[]) => void, length?: number, ...args: unknown[]): unknown;
  clearTimeout(handle: unknown): void;
}

/** Runs `work`, and gives the timers that were set meanwhile and are still pending. */
export async function timersSetDuring(work: () => Promise<void>): Promise<AppTimer[]> {
  const timers: AppTimer[] = [];
  const { clock } = globalThis.setTimeout as { clock?: FakeClock };
  const stop = clock ? collectFake(clock, timers) : collectReal(timers);
  try {
    await work();
  } finally {
    stop();
  }
  return timers.filter((timer) => timer.pending());
}

function collectReal(timers: AppTimer[]): () => void {
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      const timer = resource as NodeTimer;
      if (type !== "Timeout" || timer._repeat !== null) return;
      timers.push({ length: timer._idleTimeout, pending: () => !timer._destroyed });
    },
  }).enable();
  return () => hook.disable();
}

/** Each clock's collectors. Sessions may overlap, so the clock is wrapped once and stays so. */
const collectors = new WeakMap<FakeClock, Set<AppTimer[]>>();

function collectFake(clock: FakeClock, timers: AppTimer[]): () => void {
  const listening = collectors.get(clock) ?? spyOn(clock);
  listening.add(timers);
  return () => listening.delete(timers);
}

function spyOn(clock: FakeClock): Set<AppTimer[]> {
  const listening = new Set<AppTimer[]>();
  collectors.set(clock, listening);
  const { setTimeout, clearTimeout } = clock;
  const pending = new Set<number>();
  clock.clearTimeout = (handle) => {
    pending.delete(Number(handle));
    clearTimeout.call(clock, handle);
  };
  clock.setTimeout = (callback, length = 0, ...args) => {
    if (listening.size === 0) return setTimeout.call(clock, callback, length, ...args);
    const run = (): void => {
      pending.delete(Number(handle));
      callback(...args);
    };
    const handle = setTimeout.call(clock, run, length);
    pending.add(Number(handle));
    const fire = (): void => {
      clock.clearTimeout(handle);
      run();
    };
    for (const timers of listening)
      timers.push({ length, pending: () => pending.has(Number(handle)), fire });
    return handle;
  };
  return listening;
}
