import { after, now } from "./clock.js";
import type { LiveTerminal } from "./live-terminal.js";

/** The pause that ends a paint while someone waits for it. Less would split more paints. */
export const QUICK_DEBOUNCE = 10;

export interface FrameTiming {
  /** The pause in the output after which a frame is due. */
  debounceMs: number;
  /** The longest wait for such a pause. */
  maxIntervalMs: number;
}

/** Calls back for each whole frame: after a pause in the output, before an input and at the exit. */
export class FrameWatcher {
  /** While it is set, the pause is at most `QUICK_DEBOUNCE`. */
  #hurried = false;
  readonly #live: LiveTerminal;
  readonly #timing: FrameTiming;
  readonly #onFrame: () => void;
  readonly #leave: () => void;
  /** When the first and the latest change that no frame shows yet were made. */
  #unseen: { first: number; last: number } | null = null;
  /** A frame was due, but an update was open. */
  #heldBack = false;
  #cancelLook: (() => void) | undefined;

  constructor(live: LiveTerminal, timing: FrameTiming, onFrame: () => void) {
    this.#live = live;
    this.#timing = timing;
    this.#onFrame = onFrame;
    this.#leave = live.subscribe({
      output: () => this.changed(),
      resize: () => this.changed(),
      theme: () => this.changed(),
      beforeInput: () => live.paintingFor === 0 && this.flush(),
      exit: () => this.flush(),
      // An animation may be whole only between two pieces of one write.
      change: () => this.#heldBack && live.paintingFor === 0 && this.flush(),
    });
  }

  /** Whether there are changes that no frame shows yet. */
  get behind(): boolean {
    return this.#unseen !== null;
  }

  changed(): void {
    const last = now();
    this.#unseen = { first: this.#unseen?.first ?? last, last };
    if (!this.#cancelLook) this.#lookIn(0);
  }

  hurry(hurried: boolean): void {
    this.#hurried = hurried;
    if (this.#unseen) this.#lookIn(0);
  }

  /** Gives a frame now, if anything has changed. */
  flush(): void {
    if (!this.#unseen) return;
    this.#unseen = null;
    this.#heldBack = false;
    this.#onFrame();
  }

  /** Changes that no frame has shown are forgotten. */
  stop(): void {
    this.#leave();
    this.#cancelLook?.();
    this.#unseen = null;
  }

  #lookIn(milliseconds: number): void {
    this.#cancelLook?.();
    this.#cancelLook = after(milliseconds, () => {
      this.#cancelLook = undefined;
      const wait = this.#unseen ? this.#timeToFrame(this.#unseen) : 0;
      if (wait > 0) this.#lookIn(wait);
      else this.flush();
    });
  }

  #timeToFrame({ first, last }: { first: number; last: number }): number {
    const { debounceMs, maxIntervalMs } = this.#timing;
    const debounce = Math.min(debounceMs, this.#hurried ? QUICK_DEBOUNCE : Infinity);
    const overdue = first + maxIntervalMs - now();
    const wait = Math.min(last + debounce - now(), overdue);
    if (wait > 0) return wait;
    // A program that paints in several writes may have been descheduled between them.
    const finished = this.#live.flushAndSeeIfIdle() && this.#unseen?.last === last;
    if (!finished && overdue > 0) return Math.min(QUICK_DEBOUNCE, overdue);
    const painting = this.#unseen ? this.#live.paintingFor : 0;
    this.#heldBack = painting > 0;
    return painting;
  }
}
