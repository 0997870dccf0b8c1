import { now } from "../../live/clock.js";
import type { PtyProcess } from "../../pty/index.js";

/** Node's readline and tmux hold a lone Escape for 500 ms, and few repaints are put off longer. */
export const SHORT_TIMER = 550;
/** ncurses holds Escape for a second unless it is told otherwise, and so does vim. */
const LONG_TIMER = 1050;
/** Covers a timer that fires a little late. */
const LATENESS = 50;
/** Where the program cannot be watched, it may have read the input this much later. */
const UNSEEN_LAG = 150;

/** The longest that a `TimerWait` can last. */
export const LONGEST_TIMER_WAIT = 2 * SHORT_TIMER + LONG_TIMER + LATENESS;

/** What was known of the child just before an input. */
export interface BeforeInput {
  mark: PtyProcess["mark"];
  /** Given when a timer of up to a second is worth waiting for, unless it is one of these. */
  timers?: number[] | null;
}

/**
 * Waits out the timers that an input has set, such as the one that tells Escape from the start of
 * a sequence. It ends as soon as the program sleeps with none. A program that always has one, or
 * whose timers cannot be seen, gets the time that the slowest usual timer takes.
 */
export class TimerWait {
  readonly #child: PtyProcess;
  readonly #before: BeforeInput;
  readonly #watched: boolean;
  readonly #began = now();
  #length: number;
  #sawLongTimer = false;

  constructor(child: PtyProcess, before: BeforeInput, watched: boolean) {
    this.#child = child;
    this.#before = before;
    this.#watched = watched;
    // A relay's timer may run first, and then its program's.
    this.#length = SHORT_TIMER * (child.isRelayed() ? 2 : 1) + (watched ? 0 : UNSEEN_LAG);
  }

  isOver(): boolean {
    const elapsed = now() - this.#began;
    if (elapsed >= LONGEST_TIMER_WAIT) return true;
    const timers = this.#watched ? this.#child.timers(this.#before.mark) : null;
    if (!timers) return elapsed >= this.#length;
    const long = timers.filter((length) => this.#isNewLongTimer(length));
    if (long.length > 0 && !this.#sawLongTimer) {
      this.#sawLongTimer = true;
      this.#length = Math.max(this.#length, elapsed + Math.max(...long) + LATENESS);
    }
    const pending = long.length > 0 || timers.some((length) => length <= SHORT_TIMER);
    return !pending || elapsed >= this.#length;
  }

  /** A clock that ticks every second had such a timer before the input too. */
  #isNewLongTimer(length: number): boolean {
    const { timers } = this.#before;
    if (!timers || length <= SHORT_TIMER || length > LONG_TIMER) return false;
    return !timers.some((earlier) => earlier > SHORT_TIMER && earlier <= LONG_TIMER);
  }
}
