import { decide, needsUnread } from "./decide.js";
import type { Decision } from "./decision.js";
import { isAtRest } from "./finished.js";
import { GOALS, type Goal } from "./goals.js";
import {
  activeAt,
  afterInput,
  afterOutput,
  afterSample,
  afterTaken,
  type History,
  isWatched,
  newHistory,
} from "./history.js";
import type { Input, InputKind } from "./input.js";
import type { Reason, TimeSpent } from "./reasons.js";
import type { Detail, Details, Sample } from "./sample.js";

type Delays = Pick<Input, "keyDelay" | "escapeDelay">;

/** The way to one program. It finds things out, and decides nothing. */
export interface Probe {
  readonly inMemory: boolean;
  now(): number;
  /** Whether input waits to be read; null if that cannot be seen. */
  unread(): Promise<boolean | null> | boolean;
  /** Looks at the program, and then flushes its output to the screen. */
  sample(): Sample;
  details: { [Name in Exclude<Detail, "stillFor">]: () => Details[Name] };
  flush(): void;
  /** Sleeps before the next sample of a wait: briefly, or `until` a time. Output cuts it short. */
  sleep(waitingSince: number, until: number | undefined): Promise<void>;
}

export interface WaitLimits {
  /** Gives up after this many milliseconds. */
  limit?: number;
  /** Asked before each sleep, with the time that this wait has taken. True ends it. */
  giveUp?(spent: TimeSpent): boolean;
  /** For a goal with `still`: when the screen last changed, which was by `latest`. */
  changedAt?(latest: number): number;
}

/** "restless" is a program that pacing has stopped waiting for, and "given up" is by the limits. */
export type Outcome = "at rest" | "restless" | "given up";

/** Keeps the history of one program, and waits until the decision is to go on. */
export class Pacer {
  /** How long all waits have taken, by their reason. */
  readonly spent: TimeSpent = {};
  readonly #probe: Probe;
  readonly #session: { readonly deadline: number };
  #history: History;
  #inputs = 0;

  constructor(probe: Probe, session: { readonly deadline: number }) {
    this.#probe = probe;
    this.#session = session;
    this.#history = newHistory(probe.now(), probe.inMemory);
  }

  /** As of the last sample. */
  get watched(): boolean {
    return isWatched(this.#history);
  }

  sawInput(kind: InputKind, delays: Delays = {}, timersBefore?: Input["timersBefore"]): void {
    this.#inputs++;
    const { keyDelay, escapeDelay } = delays;
    const time = this.#probe.now();
    this.#history = afterInput(this.#history, { kind, time, keyDelay, escapeDelay, timersBefore });
  }

  sawOutput(): void {
    this.#history = afterOutput(this.#history, this.#probe.now());
  }

  /** Takes one sample, which flushes the output, and says whether the goal is met. */
  meets(goal: Goal): boolean {
    return "go" in this.#decide(this.#probe.sample(), goal);
  }

  /** The same for whether the program is asleep, or as good as that if it cannot be watched. */
  flushAndSeeIfIdle(): boolean {
    return this.meets(GOALS.idle) && this.#history.sample.state !== "busy";
  }

  async wait(
    goal: Goal,
    { limit = Infinity, giveUp, changedAt }: WaitLimits = {},
  ): Promise<Outcome> {
    const probe = this.#probe;
    const spent: TimeSpent = {};
    let began: number | undefined;
    for (let last: { reason: Reason; time: number } | undefined; ; ) {
      const [inputs, outputAt] = [this.#inputs, this.#history.outputAt];
      const unread = needsUnread(this.#history, goal) ? await probe.unread() : undefined;
      // A wait does not hold up the next input, and the answer was about the one before.
      if (this.#inputs !== inputs) continue;
      const sample = probe.sample();
      sample.unread = unread;
      const { time } = sample;
      if (changedAt && sample.state !== "exited")
        sample.stillFor = time - changedAt(activeAt(this.#history));
      began ??= time;
      if (last) {
        for (const sum of [spent, this.spent])
          sum[last.reason] = (sum[last.reason] ?? 0) + time - last.time;
      }
      let decision = this.#decide(sample, goal);
      if ("go" in decision && goal.type === "finished" && sample.state !== "exited") {
        // It may have woken and printed between two of our looks, or asked the terminal something.
        probe.flush();
        const fresh = this.#history.outputAt !== outputAt;
        if (fresh && this.watched && time - began < goal.patience && isAtRest(this.#history))
          decision = { wait: "busy" };
      }
      if ("go" in decision) {
        if (goal.type === "taken") this.#history = afterTaken(this.#history, probe.now());
        return isAtRest(this.#history) ? "at rest" : "restless";
      }
      if (time - began >= limit || giveUp?.(spent)) return "given up";
      last = { reason: decision.wait, time };
      await probe.sleep(began, decision.until && Math.min(decision.until, began + limit));
    }
  }

  /** Fills in the details that the decision asks for, and adds the sample to the history. */
  #decide(sample: Sample, goal: Goal): Exclude<Decision, { look: Detail }> {
    for (;;) {
      const history = afterSample(this.#history, sample);
      const decision = decide(history, goal, this.#session.deadline);
      if (!("look" in decision)) {
        this.#history = history;
        return decision;
      }
      const { look } = decision;
      Object.assign(sample, { [look]: look === "stillFor" ? 0 : this.#probe.details[look]() });
    }
  }
}
