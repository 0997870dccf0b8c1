// The one difference between two screens. `align` pairs their rows, `cells` compares each pair,
// and `describe` puts the result into words. Pages draw the same data.
import { type CellSpan, type Grid, gridOfLines } from "../grid.js";
import { type Line, sameLine } from "../line.js";
import type { ThemeColors } from "../theme.js";
import { alignRows, writtenRows } from "./align.js";
import { type CellChanges, compareCells, joined } from "./cells.js";

/** One side of a comparison: a screen, a stored screen, or a snapshot with its scrollback. */
export interface Sheet {
  columns: number;
  lines: readonly Line[];
  colors?: ThemeColors;
  /** The number of `lines[0]`, if not 0. */
  firstRow?: number;
  /** All else that counts, in words: `{ cursor: "hidden" }`. */
  facts: Record<string, string>;
}

/** Its rows, without a cursor. */
export function gridOfSheet({ lines, columns, colors }: Sheet): Grid {
  const cursor = { row: 0, column: 0 };
  return gridOfLines(lines, { columns, colors, cursor, cursorVisible: false });
}

export interface NumberedRow {
  row: number;
  line: Line;
}

export interface ChangedRow extends CellChanges {
  kind: "changed";
  before: NumberedRow;
  after: NumberedRow;
}

/** A `spare` row is a blank one below all text, which only makes or takes room for the others. */
export type RowChange =
  | { kind: "same"; before: NumberedRow; after: NumberedRow }
  | ChangedRow
  | { kind: "removed"; before: NumberedRow; spare: boolean }
  | { kind: "added"; after: NumberedRow; spare: boolean };

export interface Difference {
  /** Every row of both sides, in order. */
  rows: RowChange[];
  facts: { what: string; from: string; to: string }[];
}

/** Changed words that are this close read better as one change. */
const TEXT_GAP = 2;

export function differenceOf(before: Sheet, after: Sheet): Difference {
  const numbered = ({ lines, firstRow = 0 }: Sheet, index: number): NumberedRow => {
    return { row: firstRow + index, line: lines[index] as Line };
  };
  const [endBefore, endAfter] = [writtenRows(before.lines), writtenRows(after.lines)];
  const rows = alignRows(before.lines, after.lines).map((pair): RowChange => {
    if (pair.before === undefined) {
      const row = numbered(after, pair.after);
      return { kind: "added", after: row, spare: pair.after >= endAfter && !row.line.detail };
    }
    const old = numbered(before, pair.before);
    if (pair.after === undefined)
      return { kind: "removed", before: old, spare: pair.before >= endBefore && !old.line.detail };
    const sides = { before: old, after: numbered(after, pair.after) };
    if (sameLine(old.line, sides.after.line)) return { kind: "same", ...sides };
    const changes = compareCells({ ...before, ...old }, { ...after, ...sides.after }, TEXT_GAP);
    return { kind: "changed", ...sides, ...changes };
  });
  const facts = Object.keys({ ...before.facts, ...after.facts })
    .map((what) => ({ what, from: before.facts[what] ?? "", to: after.facts[what] ?? "" }))
    .filter(({ from, to }) => from !== to);
  return { rows, facts };
}

export interface Outlines {
  /** Rows that the other side lacks. */
  rows: CellSpan[];
  text: CellSpan[];
  styles: CellSpan[];
}

/** What to outline on one side. */
export function outlinesOf({ rows }: Difference, side: "before" | "after", columns: number) {
  const outlines: Outlines = { rows: [], text: [], styles: [] };
  for (const change of rows) {
    if (change.kind === "changed") {
      const { row } = change[side];
      const restyled = joined(change.styles.filter(({ withText }) => !withText));
      for (const [name, stretches] of [
        ["text", change.text],
        ["styles", restyled],
      ] as const) {
        for (const { from, to } of stretches)
          if (from < columns) outlines[name].push({ row, from, to: Math.min(to, columns) });
      }
    } else if (change.kind !== "same" && !change.spare) {
      const [own, { row }] =
        change.kind === "added" ? ["after", change.after] : ["before", change.before];
      if (own === side) outlines.rows.push({ row, from: 0, to: columns });
    }
  }
  return outlines;
}
