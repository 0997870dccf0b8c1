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
 * Carries the ids of the active screen across resizes. A pin is a place that Ghostty keeps on its
 * row as that moves. One row is pinned and the others are placed from it, since each pin slows a reflow.
 */
export class Landmark {
  /** Set once a resize has rewrapped the lines. */
  reflowed = false;
  readonly #source: TapSource;
  readonly #lines: LogicalLine[];
  readonly #row: number = 0;
  #pin: number | null = null;
  /** No text and no history, so no row can take the place of one that differs from it. */
  readonly #empty: boolean;
  readonly #textBelow: boolean;

  /**
   * Lines beyond the `history` read now get new ids in a reflow. A pin keeps a blank row from being
   * dropped, so the followed row is the last that has text within `columns`, down to row `lowest`.
   */
  constructor(source: TapSource, { history = 0, columns = Infinity, lowest = Infinity }) {
    const { historyRows, rows: height, reader } = source.native;
    const followable = (rows: RowText[]): number =>
      rows.findLastIndex(
        (row, at) => height - rows.length + at <= lowest && indentOf(row) < columns,
      );
    let rows = readRows(source, history);
    if (history === 0 && followable(rows) < 0) rows = readRows(source, height);
    const top = height - rows.length;
    const last = followable(rows);
    this.#source = source;
    this.#lines = joinRows(rows, top);
    this.#empty = historyRows === 0 && rows.every((row) => indentOf(row) === Infinity);
    this.#textBelow = rows.slice(last + 1).some((row) => indentOf(row) < columns);
    if (last < 0) return;
    this.#row = top + last;
    this.#pin = reader.points.pin(historyRows + this.#row);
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

  /** A screen without history drops rows, and a pin on one of those lands on the top row. */
  #mayBeDropped(): boolean {
    if (this.#empty || this.#source.native.historyRows > 0) return false;
    return this.#textBelow || this.#source.grid().texts.every((text) => text === "");
  }

  #moves(previous: Ledger): Move[] {
    const row = this.#empty ? 0 : this.release();
    if (row === null || (row === 0 && this.#mayBeDropped())) return [];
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
  for (const step of [-1, 1]) {
    for (let i = start + step, j = end + step; before[i] && after[j]; i += step) {
      const old = before[i] as LogicalLine;
      if (pair(old, after[j] as LogicalLine)) j += step;
      else if (old.text !== "") break;
    }
  }
  return moves;
}
