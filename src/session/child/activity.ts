import { now } from "../../live/clock.js";
import { backOff } from "../../pty/real-time.js";

/** Output this long after any input and any other output was not asked for. */
const UNPROMPTED_GAP = 30;
/** Two such outputs within this time are an animation. */
const ANIMATION_WINDOW = 1500;

/** When a child last printed, and when it was last given something to do. */
export class Activity {
  /** The start counts as an input. */
  #lastInput = now();
  #lastOutput = 0;
  #unprompted: number[] = [];
  #waking: (() => void)[] = [];

  sawInput(): void {
    this.#lastInput = now();
  }

  sawOutput(): void {
    if (this.quietFor > UNPROMPTED_GAP) this.#unprompted = [...this.#unprompted.slice(-1), now()];
    this.#lastOutput = now();
    for (const wake of this.#waking.splice(0)) wake();
  }

  /** Waits before another look at the child. Output ends the wait, since sleep often follows it. */
  nap(since: number): Promise<void> {
    return new Promise((wake) => {
      this.#waking.push(wake);
      void backOff(Math.max(since, this.#lastOutput)).then(() => {
        this.#waking = this.#waking.filter((other) => other !== wake);
        wake();
      });
    });
  }

  get sinceInput(): number {
    return now() - this.#lastInput;
  }

  /** The time since any input or output. */
  get quietFor(): number {
    return now() - Math.max(this.#lastInput, this.#lastOutput);
  }

  /** Whether output comes by itself, and so is no proof that an input was handled. */
  get animating(): boolean {
    return this.#unprompted.length > 1 && now() - (this.#unprompted[0] ?? 0) < ANIMATION_WINDOW;
  }
}
