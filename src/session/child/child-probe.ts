import { now } from "../../live/clock.js";
import type { Probe, Sample } from "../../pacing/index.js";
import type { PtyProcess } from "../../pty/index.js";
import { backOff } from "../../pty/real-time.js";
import type { SessionState } from "../state.js";

/** Samples a child process for the pacer. */
export class ChildProbe implements Probe {
  readonly inMemory = false;
  readonly now = now;
  readonly #child: PtyProcess;
  readonly #state: SessionState;
  /** A thread that has not run since then has no timer that the last input set. */
  #beforeInput: PtyProcess["mark"];
  #changedAt = 0;
  readonly #sleepers = new Set<() => void>();

  readonly details: Probe["details"] = {
    timers: () => this.#child.timers(this.#beforeInput),
    // Linux shows only the nearest timer of a thread, and not its age.
    olderTimers: () => [],
    unownedTimers: () => [],
    pollInterval: () => this.#child.pollInterval(),
    socket: () => this.#child.holdsSocket(),
    canonical: () => !!this.#child.lineMode()?.canonical,
    reading: () => ["reads", "registered"].includes(this.#child.reading()),
    relayed: () => this.#child.isRelayed(),
  };

  constructor(child: PtyProcess, state: SessionState) {
    this.#child = child;
    this.#state = state;
    const change = (): void => {
      this.#changedAt = now();
      for (const wake of this.#sleepers) wake();
    };
    state.live.subscribe({ change });
  }

  markInput(): void {
    this.#beforeInput = this.#child.mark;
  }

  unread(): Promise<boolean | null> {
    return this.#child.inputConsumed().then((read) => (read === null ? null : !read));
  }

  sample(): Sample {
    const time = now();
    if (this.#state.closed || this.#state.live.exit) return { time, state: "exited" };
    const idle = this.#child.idle();
    this.flush();
    const { group, relay } = this.#child.job ?? {};
    return { time, state: idle === null ? "unknown" : idle ? "asleep" : "busy", job: group, relay };
  }

  flush(): void {
    this.#child.flushOutput();
  }

  sleep(waitingSince: number, until: number | undefined): Promise<void> {
    if (until !== undefined) return this.#state.live.nextChange(until - now());
    return new Promise((resolve) => {
      const wake = (): void => {
        this.#sleepers.delete(wake);
        resolve();
      };
      this.#sleepers.add(wake);
      // Sleep often follows output, so the looks are frequent again after it.
      void backOff(Math.max(waitingSince, this.#changedAt)).then(wake);
    });
  }
}
