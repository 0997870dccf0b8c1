import type { TapSource } from "../emulator/index.js";
import { type Ledger, MAX_SCROLLBACK } from "./ledger.js";
import {
  joinRows,
  type LogicalLine,
  lineHolding,
  type RowText,
  rowText,
  visibleRows,
} from "./lines.js";

/** A row before a resize, and after it. */
type Move = [from: number, to: number];

/**
 * Carries the ids of the active screen across resizes. Ghostty follows one row, and the others
 * are placed from it, since a reflow pays for each followed row at every cell.
 */
export class Landmark {
  /** Set once a resize has rewrapped the lines. */
  reflowed = false;
  readonly #source: TapSource;
  readonly #lines: LogicalLine[];
  /** The followed row: the last with text, since a pin would keep a blank one from being dropped. */
  readonly #row: number = 0;
  #pin: number | null = null;
  /** No text and no history, so no row can take the place of one that differs from it. */
  readonly #empty: boolean;

  /** The blanks before the followed row's text. */
  readonly #indent: number = 0;

  /**
   * Lines beyond the `history` read now get new ids in a reflow. `columns` is how many are known
   * to survive.
   */
  constructor(source: TapSource, history: number, columns = Infinity) {
    const hasText = (row: RowText): boolean => indentOf(row) < columns;
    const { historyRows, rows: height, reader } = source.native;
    let rows = readRows(source, history);
    if (history === 0 && !rows.some(hasText)) rows = readRows(source, height);
    const top = height - rows.length;
    const last = rows.findLastIndex(hasText);
    this.#source = source;
    this.#lines = joinRows(rows, top);
    this.#empty = historyRows === 0 && rows.every((row) => indentOf(row) === Infinity);
    if (last < 0) return;
    this.#row = top + last;
    this.#indent = indentOf(rows[last] as RowText);
    this.#pin = reader.points.pin(historyRows + this.#row);
  }

  /** The rows are about to be cut to this width, which must not leave the pin on a blank one. */
  willCut(columns: number): void {
    if (this.#indent >= columns) this.release();
  }

  /** Ends it. Returns where the followed row is, if its screen is the active one. */
  release(): number | null {
    const { native } = this.#source;
    const row = this.#pin === null ? null : native.reader.points.unpin(this.#pin);
    this.#pin = null;
    return row === null ? null : row - native.historyRows;
  }

  /** Ends it, giving the rows of `next` the ids that they had. Its screen must be active. */
  carry(previous: Ledger, next: Ledger): void {
    // Every row that was visible is touched, wherever it is now.
    const touched = Math.min(0, previous.firstTouched(-MAX_SCROLLBACK));
    let firstTouched = -MAX_SCROLLBACK;
    for (const [from, to] of this.#moves(previous)) {
      if (to < -MAX_SCROLLBACK || to >= next.rows) continue;
      next.setId(to, previous.id(from));
      if (from <= touched) firstTouched = Math.max(firstTouched, Math.min(0, to));
    }
    next.forgetTouches(firstTouched - 1);
  }

  #moves(previous: Ledger): Move[] {
    const row = this.#empty ? 0 : this.release();
    if (row === null) return [];
    if (this.reflowed && !this.#empty) {
      const rows = readRows(this.#source, MAX_SCROLLBACK);
      const lines = joinRows(rows, this.#source.native.rows - rows.length);
      return matchLines(this.#lines, this.#row, lines, row);
    }
    const top = this.#source.native.alternate ? 0 : -MAX_SCROLLBACK;
    return Array.from({ length: previous.rows - top }, (_, index) => [
      top + index,
      top + index + row - this.#row,
    ]);
  }
}

function readRows(source: TapSource, most: number): RowText[] {
  const { columns } = source.native;
  const history = source.heldHistory(most).map((line) => rowText(line, columns));
  return history.concat(visibleRows(source.grid()));
}

function indentOf({ text }: RowText): number {
  const indent = text.search(/[^ ]/);
  return indent < 0 ? Infinity : indent;
}

/**
 * Pairs lines outwards from the followed row. A reflow keeps their order and text, but it may
 * drop blank lines, blank a prompt or join lines over a stale wrap, so a pair must read the same.
 */
function matchLines(before: LogicalLine[], from: number, after: LogicalLine[], to: number): Move[] {
  const [start, end] = [lineHolding(before, from), lineHolding(after, to)];
  if (end < 0) return [];
  const moves: Move[] = [];
  const pair = (old: LogicalLine, now: LogicalLine): boolean => {
    const same = old.text.replaceAll(" ", "") === now.text.replaceAll(" ", "");
    if (same) moves.push([old.first, now.first]);
    return same;
  };
  const followed = after[end] as LogicalLine;
  if (!pair(before[start] as LogicalLine, followed) && followed.text !== "") return [];
  for (let step = 1; start + step < before.length && end + step < after.length; step++) {
    pair(before[start + step] as LogicalLine, after[end + step] as LogicalLine);
  }
  for (let i = start - 1, j = end - 1; i >= 0 && j >= 0; i--) {
    const old = before[i] as LogicalLine;
    if (pair(old, after[j] as LogicalLine)) j--;
    else if (old.text !== "") break;
  }
  return moves;
}
