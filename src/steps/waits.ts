import type { Sampler } from "../emulator/index.js";
import { quote } from "../model/index.js";
import { matchingLines } from "../recording/line-search.js";
import { type Condition, Session } from "../session/index.js";
import { Baseline } from "./baseline.js";

export type Wait = { timeout: number; poll: number } & (
  | { until: "content"; pattern: RegExp }
  | { until: "cursor"; visible: boolean }
  | { until: "stable"; milliseconds: number }
);

/** How long a program that never rests may hold up a step. */
const QUIET_TIMEOUT = 2000;
/** How long an old line must stand before it counts, where programs often leave theirs alone. */
const OLD_LINE_GRACE = 1000;
/** A longer timer is an idle program's, such as Node's for collecting garbage. */
const LONGEST_PAINT_TIMER = 1000;
const NO_REACTION = "The program has printed nothing since the input.";

/** The waits of one run, which know what input came before them. */
export class Waits {
  readonly #session: Session;
  readonly #sampler: Sampler;
  readonly #warn: (warning: string) => void;
  /** Before the last input, until a snapshot or a resize. */
  #last: Baseline | null = null;
  /** Before the first of the inputs that no wait has followed yet. */
  #first: Baseline | null = null;
  #restless = false;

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
  async quiet(): Promise<boolean> {
    const deadline = this.#restless ? QUIET_TIMEOUT / 10 : QUIET_TIMEOUT;
    this.#restless = !(await inTime(this.#session.settle({ deadline })));
    return !this.#restless;
  }

  /** As `quiet`, but at once when the program sleeps with no timer that could make it paint. */
  async rest(): Promise<void> {
    const session = this.#session;
    const timers = session.timers();
    const isDone = timers?.every((length) => length > LONGEST_PAINT_TIMER) && session.live.rests();
    if (!isDone && !session.live.exit) await this.quiet();
  }

  /** Gives the program the chance to paint, before a check that something is not there. */
  async reaction(deadline?: number): Promise<void> {
    const session = this.#session;
    const holds = (): boolean => session.live.writes > 0 || !!session.live.exit;
    await inTime(session.until({ expected: "some output", holds }, { deadline }));
    await session.step();
    await this.rest();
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
   * After input, a line that the program printed since then ends the wait at once. An older one
   * may yet be followed by a new one, so it counts only late: at the timeout for a transcript
   * straight after input, and otherwise once the program has been silent for a while.
   */
  async #content(pattern: RegExp, wait: Wait): Promise<void> {
    const { live } = this.#session;
    const [first, last] = [this.#first, this.#last];
    const deadline = performance.now() + wait.timeout;
    let silence = { writes: live.writes, since: performance.now() };
    let onlyOld = false;
    const holds = (): boolean => {
      const now = this.#sampler.take();
      const matches = [...matchingLines(now, pattern)];
      onlyOld = false;
      if (!last || matches.length === 0 || live.exit) return matches.length > 0;
      if (!last.reacted) return false;
      if (matches.some((match) => last.changed(now, match))) return true;
      if (matches.some((match) => last.reprinted(now, match))) return true;
      const time = performance.now();
      if (silence.writes !== live.writes) silence = { writes: live.writes, since: time };
      onlyOld = !!first && !now.alternate && !matches.some((match) => first.changed(now, match));
      return !onlyOld && time >= Math.min(deadline, silence.since + OLD_LINE_GRACE);
    };
    const expected = `a line that matches ${quote(pattern)}`;
    const found = (): string => (last && !last.reacted ? NO_REACTION : "");
    try {
      await this.#poll({ expected, holds, found }, wait);
    } catch (error) {
      if (!(error instanceof Session.Timeout && onlyOld)) throw error;
      this.#warn("only a line from before the input matches, so the wait took its whole timeout");
    }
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
