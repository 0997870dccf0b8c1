// Fake timers are the spec's to advance, except the one by which an app holds back an Escape.

export interface FakeTimer {
  /** In milliseconds. */
  length: number;
  /** Runs it now if it is still pending, and leaves the fake clock where it is. */
  fire(): void;
}

/** The clock of @sinonjs/fake-timers, which vitest and Jest install. The globals call into it. */
interface FakeClock {
  setTimeout(callback: (...args: unknown[]) => void, length?: number, ...args: unknown[]): unknown;
  clearTimeout(handle: unknown): void;
}

/** Runs `work`, and gives the fake timers that were set meanwhile, shortest first. */
export async function fakeTimersSetDuring(work: () => Promise<void>): Promise<FakeTimer[]> {
  const timers: FakeTimer[] = [];
  const { clock } = globalThis.setTimeout as { clock?: FakeClock };
  const listening = clock && (collectors.get(clock) ?? spyOn(clock));
  listening?.add(timers);
  try {
    await work();
  } finally {
    listening?.delete(timers);
  }
  return timers.sort((a, b) => a.length - b.length);
}

/** Each clock's collectors. Sessions may overlap, so the clock is wrapped once and stays so. */
const collectors = new WeakMap<FakeClock, Set<FakeTimer[]>>();

function spyOn(clock: FakeClock): Set<FakeTimer[]> {
  const listening = new Set<FakeTimer[]>();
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
      if (!pending.has(Number(handle))) return;
      clock.clearTimeout(handle);
      run();
    };
    for (const timers of listening) timers.push({ length, fire });
    return handle;
  };
  return listening;
}

/** Those of `node:test` have no mark but their name. */
export function timersAreFake(): boolean {
  const { setTimeout } = globalThis;
  return (
    "clock" in setTimeout || "_isMockFunction" in setTimeout || /#createTimer/.test(setTimeout.name)
  );
}
