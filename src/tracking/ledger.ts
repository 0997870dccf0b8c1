/** Names one row for as long as it exists. It is never 0 and never reused. */
export type RowId = number;

/** How many rows above the grid keep their ids, however many more the emulator holds. */
export const MAX_SCROLLBACK = 512;

/** Hands out the ids of both screens. */
export class IdSource {
  #next = 1;

  /** The first of `count` new ids in a run. */
  take(count: number): RowId {
    this.#next += count;
    return this.#next - count;
  }
}

/**
 * The id of each row of one screen, and whether it was touched. Row 0 is the top of the grid and
 * negative rows are scrollback. Ranges include both ends.
 */
export class Ledger {
  readonly rows: number;
  readonly #source: IdSource;
  readonly #ids: Float64Array;
  readonly #touched: Uint8Array;
  /** Where row 0 is. It slides along the arrays, so that a scroll copies nothing. */
  #origin = MAX_SCROLLBACK;

  constructor(rows: number, source: IdSource) {
    this.rows = rows;
    this.#source = source;
    this.#ids = new Float64Array(3 * (MAX_SCROLLBACK + rows));
    this.#touched = new Uint8Array(this.#ids.length);
    this.renew(0, rows - 1);
    this.renew(-MAX_SCROLLBACK, -1);
  }

  id(row: number): RowId {
    return this.#ids[this.#origin + row] as RowId;
  }

  setId(row: number, id: RowId): void {
    this.#ids[this.#origin + row] = id;
  }

  visibleRowOf(id: RowId): number | null {
    const row = this.#ids.subarray(this.#origin, this.#origin + this.rows).indexOf(id);
    return row < 0 ? null : row;
  }

  isTouched(row: number): boolean {
    return this.#touched[this.#origin + row] === 1;
  }

  /** The first touched row at or below `from`, or the number of rows. */
  firstTouched(from: number): number {
    let row = from;
    while (row < this.rows && !this.isTouched(row)) row++;
    return row;
  }

  touch(first = 0, last = this.rows - 1): void {
    for (let row = first; row <= last; row++) this.#touched[this.#origin + row] = 1;
  }

  forgetTouches(last = this.rows - 1): void {
    this.#touched.fill(0, 0, this.#origin + last + 1);
  }

  /** Makes these new rows. */
  renew(first = 0, last = this.rows - 1): void {
    let id = this.#source.take(last - first + 1);
    for (let row = first; row <= last; row++) this.setId(row, id++);
    this.touch(first, last);
  }

  /** Moves the rows of a range up, and drops those that leave it. */
  shiftUp(first: number, last: number, count: number): void {
    this.#copy(first, first + count, last);
    this.renew(last - count + 1, last);
  }

  shiftDown(first: number, last: number, count: number): void {
    this.#copy(first + count, first, last - count);
    this.renew(first, first + count - 1);
  }

  /** Moves the rows from the top to `last` up, into the scrollback. */
  archive(last: number, count: number): void {
    const kept = Math.min(count, MAX_SCROLLBACK + this.rows);
    // Rows that came and went use up ids too, or ids would depend on the size of the writes.
    this.#source.take(count - kept);
    if (this.#origin + this.rows + kept > this.#ids.length) {
      this.#copy(-this.#origin, -MAX_SCROLLBACK, this.rows - 1);
      this.#origin = MAX_SCROLLBACK;
    }
    this.#copy(last + 1 + kept, last + 1, this.rows - 1);
    this.renew(last + 1, last + kept);
    this.#origin += kept;
  }

  #copy(to: number, first: number, last: number): void {
    if (first > last) return;
    const origin = this.#origin;
    this.#ids.copyWithin(origin + to, origin + first, origin + last + 1);
    this.#touched.copyWithin(origin + to, origin + first, origin + last + 1);
  }
}
