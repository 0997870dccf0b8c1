// Most of a spec's time is waiting, so more specs than cores can run while the processor is idle.
import { availableParallelism, cpus } from "node:os";
import { after, now } from "../live/clock.js";

/** Five ticks of the system's count of processor time. */
const LOOK_EVERY = 50;
/** Reading the counts is slow on some large machines, and may take this share of our time. */
const LOOKING_SHARE = 0.02;
/** Specs that wait now may all compute later, and each must then still meet its deadlines. */
const JOBS_PER_CORE = 4;
const MOST_EXTRA_JOBS = 16;

export interface Processor {
  cores: number;
  /** Calls back again and again with whether half a core is idle. Returns the way to stop. */
  watch(onLook: (hasRoom: boolean) => void): () => void;
}

function processorTimes(): { busy: number; elapsed: number } {
  const times = cpus().map((cpu) => cpu.times);
  const sum = (values: number[]): number => values.reduce((all, value) => all + value, 0);
  const busy = sum(times.map(({ user, nice, sys, irq }) => user + nice + sys + irq));
  return { busy, elapsed: (busy + sum(times.map(({ idle }) => idle))) / times.length };
}

function thisProcessor(): Processor {
  const cores = availableParallelism();
  const watch: Processor["watch"] = (onLook) => {
    let last = processorTimes();
    const look = (): void => {
      const began = now();
      const times = processorTimes();
      stop = after(Math.max(LOOK_EVERY, (now() - began) / LOOKING_SHARE), look);
      // Not by the idle time, much of which may be on cores that we may not use. A system that
      // keeps no count gives NaN, and so has no room.
      const busyCores = (times.busy - last.busy) / (times.elapsed - last.elapsed);
      last = times;
      onLook(cores - busyCores >= 0.5);
    };
    let stop = after(LOOK_EVERY, look);
    return () => stop();
  };
  return { cores, watch };
}

/**
 * Runs the tasks in order, `jobs` at a time. Without `jobs` that is one for each core, and one more
 * starts each time that the processor is seen to have room.
 */
export async function runSideBySide(
  tasks: readonly (() => Promise<void>)[],
  jobs: number | undefined,
  { cores, watch }: Processor = thisProcessor(),
): Promise<void> {
  const least = jobs ?? Math.max(2, cores);
  const most = Math.min(cores * JOBS_PER_CORE, cores + MOST_EXTRA_JOBS);
  let [next, running, hasRoom] = [0, 0, false];
  let stopWatching: (() => void) | undefined;
  await new Promise<void>((resolve, reject) => {
    const work = async (): Promise<void> => {
      running++;
      while (next < tasks.length && (running <= least || hasRoom)) await tasks[next++]?.();
      if (--running === 0) resolve();
    };
    for (let job = 0; job < least; job++) work().catch(reject);
    if (jobs !== undefined || tasks.length <= least) return;
    stopWatching = watch((room) => {
      hasRoom = room;
      if (room && running < most) work().catch(reject);
    });
  }).finally(() => stopWatching?.());
}
