import { now } from "../../live/clock.js";
import type { PtyProcess } from "../../pty/index.js";
import { backOff } from "../../pty/real-time.js";
import type { SessionState } from "../state.js";

/** How long a child may take to start, to read a key, or to handle one, before the next is sent. */
const BUSY_PATIENCE = 2000;
/** A child that sleeps this long with input unread is not reading, and the keys are typed ahead. */
const ASLEEP_PATIENCE = 250;
/** How long an input waits for a busy child to print something. */
const REACTION_PATIENCE = 100;
/** Where the child cannot be watched, the pause after a key that it does not answer. */
const BLIND_PAUSE = 20;
/** Node's readline and tmux hold a lone escape for 500 ms, in case it starts a sequence. */
const ESCAPE_PAUSE = 550;
/** Longer than a spinner's frame, so output with this much stillness after it was not one. */
const STILL_AFTER_ANSWER = 150;
/** Output this long after any key and any other output was not asked for. */
const UNPROMPTED_GAP = 30;
const ANIMATION_WINDOW = 1500;

/** Spaces inputs by what the child does, so that each arrives in a read of its own. */
export class Pacer {
  readonly #child: PtyProcess;
  readonly #state: SessionState;
  #lastActivity = now();
  #unprompted: number[] = [];
  /** Each is set when patience ran out, so that a child that never rests costs it only once. */
  #neverIdle = false;
  #notReading = false;
  /** Until when the child may still join a lone escape to the next key. */
  #escapeHeldUntil = 0;
  #escapeAnswered = false;

  constructor(child: PtyProcess, state: SessionState) {
    this.#child = child;
    this.#state = state;
  }

  sawOutput(): void {
    const time = now();
    if (time - this.#lastActivity > UNPROMPTED_GAP)
      this.#unprompted = [...this.#unprompted.slice(-1), time];
    this.#lastActivity = time;
  }

  async beforeInput(): Promise<void> {
    if (now() < this.#escapeHeldUntil) await this.#outlastEscape();
    await this.untilIdle();
    this.#lastActivity = now();
  }

  /** `writes` is the count of the child's writes from before the input. */
  async afterInput(writes: number, loneEscape: boolean): Promise<void> {
    const state = this.#state;
    const animating =
      this.#unprompted.length > 1 && now() - (this.#unprompted[0] ?? 0) < ANIMATION_WINDOW;
    if ((await this.#untilRead()) === null) {
      if (state.live.writes === writes) await state.live.nextChange(BLIND_PAUSE);
    } else {
      const patience = this.#neverIdle ? 0 : REACTION_PATIENCE;
      await this.#until(
        () => state.live.writes !== writes || this.#child.idle() !== false,
        patience,
      );
      this.#child.flushOutput();
    }
    if (!loneEscape) return;
    this.#escapeHeldUntil = now() + ESCAPE_PAUSE;
    this.#escapeAnswered = state.live.writes !== writes && !animating;
  }

  /** Waits until the foreground job is asleep, and takes what it printed. */
  async untilIdle(): Promise<void> {
    const patience = this.#neverIdle ? 0 : Math.min(BUSY_PATIENCE, this.#state.deadline / 2);
    this.#neverIdle = !(await this.#until(() => this.#child.idle() !== false, patience));
    this.#child.flushOutput();
  }

  /** Only a prompt answer, and then stillness, shows that the escape was taken for a key. */
  async #outlastEscape(): Promise<void> {
    const state = this.#state;
    while (now() < this.#escapeHeldUntil && !state.live.exit && !state.closed) {
      const stillAt = this.#escapeAnswered ? this.#lastActivity + STILL_AFTER_ANSWER : Infinity;
      if (now() >= stillAt && this.#child.idle() !== false) {
        const { writes } = state.live;
        this.#child.flushOutput();
        if (state.live.writes === writes) break;
      }
      await state.live.nextChange(Math.min(stillAt, this.#escapeHeldUntil) - now());
    }
    this.#escapeHeldUntil = 0;
  }

  async #untilRead(): Promise<boolean | null> {
    const began = now();
    let awakeAt = began;
    for (;;) {
      const read = await this.#child.inputConsumed(this.#notReading ? 0 : 10);
      if (read !== false) this.#notReading = false;
      if (read !== false || this.#notReading || this.#state.closed) return read;
      if (!this.#child.idle()) awakeAt = now();
      this.#notReading = now() - awakeAt > ASLEEP_PATIENCE || now() - began > BUSY_PATIENCE;
    }
  }

  async #until(done: () => boolean, patience: number): Promise<boolean> {
    for (const began = now(); !done(); await backOff(began)) {
      if (now() - began >= patience || this.#state.closed) return false;
    }
    return true;
  }
}
