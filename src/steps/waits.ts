import type { Sampler } from "../emulator/index.js";
import { now } from "../live/clock.js";
import { quote } from "../model/index.js";
import { DURATIONS, GOALS } from "../pacing/index.js";
import { matchingLines } from "../recording/line-search.js";
import { type Condition, Session } from "../session/index.js";
import { Baseline } from "./baseline.js";

export type Wait = { timeout: number; poll: number } & (
  | { until: "content"; pattern: RegExp }
  | { until: "cursor"; visible: boolean }
  | { until: "stable"; milliseconds: number }
);

const NO_REACTION = "The program has printed nothing since the input.";

/**
 * How a line that matches stands to the input. An "old" one was there before it, and so was an
 * "earlier" one, on a primary screen that the program only adds to.
 */
type Match = "none" | "new" | "old" | "earlier";

/** haruna's `wait` and `snapshot`, as goals for pacing. They know what input came before them. */
export class Waits {
  readonly #session: Session;
  readonly #sampler: Sampler;
  readonly #warn: (warning: string) => void;
  /** Before the last input, until a snapshot or a resize. */
  #last: Baseline | null = null;
  /** Before the first of the inputs that no wait has followed yet. */
  #first: Baseline | null = null;

  constructor(session: Session, warn: (warning: string) => void) {
    this.#session = session;
    this.#sampler = session.emulator.createSampler();
    this.#warn = warn;
  }

  beforeInput(): void {
    this.#last = new Baseline(this.#session, this.#sampler.take());
    this.#first ??= this.#last;
  }

  forgetInput(): void {
    this.#first = this.#last = null;
    // The first sample after a resize has no line numbers, so it must not become a baseline.
    this.#sampler.take();
  }

  /** Resolves to whether the program fell asleep with its screen still. */
  quiet(): Promise<boolean> {
    return this.#session.finishReacting({ goal: GOALS.quiet });
  }

  /** Lets the program paint its answer to one key, and does not wait for the screen to be still. */
  async rest(): Promise<void> {
    await this.#session.finishReacting({ goal: GOALS.nextFrame });
  }

  /** A check that has passed ends the reaction to the input, as a wait does. */
  afterCheck(): void {
    this.#first = null;
  }

  async until(wait: Wait): Promise<void> {
    if (wait.until === "content") await this.#content(wait.pattern, wait);
    else if (wait.until === "cursor") await this.#cursor(wait.visible, wait);
    else await this.#stable(wait.milliseconds, wait);
    this.#first = null;
  }

  #poll(condition: Condition, { timeout, poll }: Wait): Promise<void> {
    return this.#session.until({ ...condition, lookAgainIn: () => poll }, { deadline: timeout });
  }

  /**
   * After input, a line that the program printed since then ends the wait at once. An old one may
   * yet be followed by a new one, so it counts only once the screen has long been still, and an
   * earlier one only at the timeout.
   */
  async #content(pattern: RegExp, wait: Wait): Promise<void> {
    const end = now() + wait.timeout;
    const look = (): Match => this.#match(pattern);
    const condition = {
      expected: `a line that matches ${quote(pattern)}`,
      holds: () => look() !== "none",
      found: () => (this.#last?.reacted === false ? NO_REACTION : ""),
    };
    for (let timeout = wait.timeout; ; timeout = Math.max(0, Math.round(end - now()))) {
      await this.#poll(condition, { ...wait, timeout });
      const match = look();
      if (match === "new") return;
      const still = match === "old" ? DURATIONS.oldLine : Infinity;
      const goal = { ...GOALS.reacted, still, strict: true };
      const unless = (): boolean => look() !== match;
      await this.#session.finishReacting({ goal, limit: end - now(), unless });
      if (unless()) continue;
      if (match === "old") return;
      return this.#warn(
        "only a line from before the input matches, so the wait took its whole timeout",
      );
    }
  }

  #match(pattern: RegExp): Match {
    const [first, last] = [this.#first, this.#last];
    const screen = this.#sampler.take();
    const matches = [...matchingLines(screen, pattern)];
    if (matches.length === 0) return "none";
    if (!last || this.#session.live.exit) return "new";
    if (!last.reacted) return "none";
    if (matches.some((one) => last.changed(screen, one) || last.reprinted(screen, one)))
      return "new";
    const untouched = first && !matches.some((one) => first.changed(screen, one));
    return untouched && !screen.alternate ? "earlier" : "old";
  }

  async #cursor(visible: boolean, wait: Wait): Promise<void> {
    const { screen } = this.#session;
    const reacted = (): boolean => this.#last?.reacted ?? true;
    const condition = {
      expected: `the cursor to be ${visible ? "visible" : "hidden"}`,
      holds: () => reacted() && (screen.cursor !== null) === visible,
      found: () => (reacted() ? "" : NO_REACTION),
    };
    if (this.#first) {
      // The first of the reaction may be a mere echo, with the cursor still as it was.
      await this.#poll({ ...condition, holds: reacted }, wait);
      await this.quiet();
    }
    await this.#poll(condition, wait);
  }

  async #stable(milliseconds: number, wait: Wait): Promise<void> {
    const holds = (): boolean => this.#last?.reacted ?? true;
    if (this.#first && !(await inTime(this.#poll({ expected: "a reaction", holds }, wait)))) {
      this.#warn("the program printed nothing after the input, so the wait took its whole timeout");
    }
    await this.#session.waitForStable(milliseconds, { deadline: wait.timeout });
  }
}

async function inTime(wait: Promise<void>): Promise<boolean> {
  try {
    await wait;
    return true;
  } catch (error) {
    if (error instanceof Session.Timeout) return false;
    throw error;
  }
}
