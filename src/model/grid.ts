import { type Line, sameLine } from "./line.js";
import { richTextToPlainText } from "./rich-text.js";
import { lineAt, type Snapshot, screenTopOf } from "./snapshot.js";
import type { ThemeColors } from "./theme.js";

/** A cell's place, counted from zero. */
export interface Position {
  row: number;
  column: number;
}

/** The cells of one row from the column `from` up to, and without, `to`. */
export interface CellSpan {
  row: number;
  from: number;
  to: number;
}

/** A rectangle of cells: its top left cell and its size. */
export interface Bounds {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

/** The visible rows at one moment: what a `Screen` reads. */
export interface Grid {
  readonly columns: number;
  readonly rows: number;
  readonly cursor: Position;
  readonly cursorVisible: boolean;
  /** Each row's text, without trailing blanks. */
  readonly texts: readonly string[];
  readonly colors: ThemeColors | undefined;
  /** The snapshot that it was made from, whose lines may come from a source that knew no widths. */
  readonly stored?: Snapshot;
  wrapped(row: number): boolean;
  line(row: number): Line;
}

export function gridOf(snapshot: Snapshot): Grid {
  const top = screenTopOf(snapshot);
  const { lines, cursor, rows } = snapshot;
  return {
    stored: snapshot,
    columns: snapshot.cols,
    rows,
    cursor: { row: Math.max(0, lines.length - 1 - cursor.y - top), column: cursor.x },
    cursorVisible: cursor.visible,
    texts: Array.from({ length: rows }, (_, row) => richTextToPlainText(lines[top + row] ?? "")),
    colors: snapshot.colors,
    wrapped: (row) => !!snapshot.details?.[top + row]?.wrapped,
    line: (row) => lineAt(snapshot, top + row),
  };
}

/** A grid that shows these lines, and is otherwise like `rest`. */
export function gridOfLines(
  lines: readonly Line[],
  rest: Pick<Grid, "columns" | "cursor" | "cursorVisible" | "colors">,
  texts = lines.map((line) => richTextToPlainText(line.content)),
): Grid {
  const { columns, cursor, cursorVisible, colors } = rest;
  return {
    columns,
    rows: lines.length,
    cursor,
    cursorVisible,
    colors,
    texts,
    wrapped: (row) => !!lines[row]?.detail?.wrapped,
    line: (row) => lines[row] as Line,
  };
}

/** A copy that stays valid after the terminal changes. */
export function freezeGrid(grid: Grid): Grid {
  const lines = grid.texts.map((_, row) => grid.line(row));
  return gridOfLines(lines, grid, [...grid.texts]);
}

/** Whether a person would see no difference. */
export function sameGrid(a: Grid, b: Grid): boolean {
  return (
    a.columns === b.columns &&
    a.rows === b.rows &&
    a.cursorVisible === b.cursorVisible &&
    (!a.cursorVisible || (a.cursor.row === b.cursor.row && a.cursor.column === b.cursor.column)) &&
    JSON.stringify(a.colors) === JSON.stringify(b.colors) &&
    a.texts.every((text, row) => text === b.texts[row] && sameLine(a.line(row), b.line(row)))
  );
}
