import { MODE, type NativeTerminal } from "../emulator/index.js";
import type { Rows } from "./rows.js";

/** More than any write costs. Small integers, unlike `Infinity`, keep the scanner fast. */
const UNLIMITED = 2 ** 28;
/** A cost that no budget covers, which makes the scanner stop there. */
export const UNAFFORDABLE = UNLIMITED + 1;

/**
 * Writes text, and learns from Ghostty which rows it touched and how far its wraps scrolled. Inside
 * margins only so much scrolling can be counted at once, so each write has a budget of bytes.
 */
export class Printer {
  readonly #native: NativeTerminal;
  readonly #rows: Rows;

  constructor(native: NativeTerminal, rows: Rows) {
    this.#native = native;
    this.#rows = rows;
  }

  /** The most bytes of text whose scrolling can be counted. At 0, `print` takes one at a time. */
  budget(row: number): number {
    const { top, bottom } = this.#rows.region;
    if (this.#rows.archives || row > bottom) return UNLIMITED;
    // A pinned row tells how far it went only while it is still in the region.
    if (this.#canPin()) return Math.max(1, this.#fitting(bottom - row + (bottom - top)));
    return Math.max(0, this.#fitting(bottom - row));
  }

  /**
   * What a line feed takes from the budget. On a touched bottom row each one makes a new row, as a
   * wrap does. Anywhere else it needs a cut, to tell the rows passed over from those printed on.
   */
  lineCost(row: number): number {
    const { bottom, left, right } = this.#rows.region;
    return row === bottom && this.#rows.ledger.isTouched(row) ? right - left : UNAFFORDABLE;
  }

  /** Writes `data[start..end)`, which costs `size` of the budget, with the cursor on `row`. */
  print(data: Uint8Array, start: number, end: number, size: number, row: number): void {
    const native = this.#native;
    const { bottom } = this.#rows.region;
    let scrolled = 0;
    if (row > bottom || size <= this.#fitting(bottom - row)) {
      native.write(data, start, end);
    } else if (this.#rows.archives) {
      const before = native.historyRows;
      native.write(data, start, end);
      scrolled = native.historyRows - before;
    } else if (this.#canPin()) {
      const { points } = native.reader;
      const before = native.historyRows + bottom;
      const pin = points.pin(before);
      native.write(data, start, end);
      scrolled = before - (points.unpin(pin) ?? 0);
    } else if (this.#writeAndSeeWrap(data, start, end) && row === bottom) {
      scrolled = 1;
    }
    this.#rows.ledger.touch(row, native.cursorRow);
    if (scrolled > 0) this.#rows.scrolledUp(scrolled);
  }

  /** Does the work of one REP in as many as it takes to count the scrolling. */
  repeat(times: number): void {
    for (let left = Math.max(1, times); left > 0; ) {
      const row = this.#native.cursorRow;
      // The character may be wide.
      const count = Math.min(left, Math.max(1, this.budget(row) >> 1));
      const sequence = Buffer.from(`\x1b[${count}b`);
      this.print(sequence, 0, sequence.length, 2 * count, row);
      left -= count;
    }
  }

  /** Pins follow only whole rows, and need a second row to move to. */
  #canPin(): boolean {
    const { top, bottom, narrow } = this.#rows.region;
    return !narrow && top < bottom;
  }

  /**
   * So many bytes wrap at most `wraps` times. No character has more cells than bytes, a wide one
   * may waste a column, and the first byte may complete a character begun earlier.
   */
  #fitting(wraps: number): number {
    const { left, right } = this.#rows.region;
    return wraps * (right - left) - 1;
  }

  /** Judges one character by the cursor. Where that cannot tell, it says that it wrapped. */
  #writeAndSeeWrap(data: Uint8Array, start: number, end: number): boolean {
    const native = this.#native;
    const { left, right } = this.#rows.region;
    const { cursorColumn: column, pendingWrap } = native;
    native.write(data, start, end);
    if (column < left || column > right || (column < right && !pendingWrap)) return false;
    if (!native.mode(MODE.autoWrap) || !native.atGround) return false;
    // A wrap ends within two cells of the left margin, which may be where it began.
    const after = native.cursorColumn;
    if (after > left + 2) return false;
    const ascii = end - start === 1 && (data[start] as number) < 0x80;
    return after !== column || pendingWrap || !ascii;
  }
}
