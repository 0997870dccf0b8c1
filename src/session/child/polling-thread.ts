import type { PtyProcess } from "../../pty/index.js";

/** A thread that is awake shows no nap, so it takes this many looks to be sure that none polls. */
const LOOKS = 4;

/**
 * In btop one thread reads keys, and another naps and then joins all that it finds. Such a program
 * is asleep with its input read, and has yet to handle it.
 */
export class PollingThread {
  readonly #child: PtyProcess;
  #job = { group: 0, interval: 0, misses: 0 };

  constructor(child: PtyProcess) {
    this.#child = child;
  }

  /** Call it after each key. Gives the time by which such a thread is awake or has taken the key. */
  pauseAfterKey(answered: boolean): number {
    const group = this.#child.job?.group ?? 0;
    if (group !== this.#job.group) this.#job = { group, interval: 0, misses: 0 };
    const job = this.#job;
    if (answered && job.misses >= LOOKS) return 0;
    const nap = this.#child.pollInterval();
    job.misses = nap > 0 ? 0 : job.misses + 1;
    job.interval = job.misses >= LOOKS ? 0 : Math.max(job.interval, nap);
    return 2 * job.interval;
  }
}
