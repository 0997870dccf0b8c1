// The one rule for whether the screen is a whole frame. The clock is passed in, so that it holds for
// a recording's time as it does for real time.
import { type Emulator, MODE } from "../emulator/index.js";

/** Ghostty shows a synchronized update (mode 2026) that was left open after this long. */
const SYNCHRONIZED_TIMEOUT = 1000;
const UPDATE_START = Buffer.from("\x1b[?2026h");

export class Painting {
  readonly #emulator: Emulator;
  #openedAt: number | null = null;

  constructor(emulator: Emulator) {
    this.#emulator = emulator;
  }

  /** When the update that is open gets shown anyway, or `null` if none is open. */
  get heldUntil(): number | null {
    if (this.#openedAt === null || !this.#emulator.mode(MODE.synchronizedOutput)) return null;
    return this.#openedAt + SYNCHRONIZED_TIMEOUT;
  }

  /**
   * An animation may end every chunk inside its next update, so the bytes are written in pieces
   * that stop before each one. `written` is called after each piece, and told if more follow.
   */
  write(bytes: Buffer, now: () => number, written: (piece: Buffer, more: boolean) => void): void {
    for (let start = 0; start < bytes.length; ) {
      const next = bytes.indexOf(UPDATE_START, start + 1);
      const end = next < 0 ? bytes.length : next;
      const piece = end - start === bytes.length ? bytes : bytes.subarray(start, end);
      this.#emulator.write(piece);
      if (this.#emulator.mode(MODE.synchronizedOutput)) this.#openedAt ??= now();
      else this.#openedAt = null;
      written(piece, next >= 0);
      start = end;
    }
  }
}
