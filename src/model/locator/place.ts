import { type Bounds, type CellSpan, type Grid, gridOfLines, type Position } from "../grid.js";
import { BLANK_GLYPH, type Glyph, glyphsOf, type Line, lineFromGlyphs } from "../line.js";
import { Rows } from "./rows.js";
import { boundsOf, byRow, holdsCell, spansOf } from "./spans.js";

/** What a locator matched. */
export interface Place {
  kind: "screen" | "pane" | "region" | "line" | "text";
  /** Its cells, in reading order. Those of a pane leave out what covers it. */
  spans: readonly CellSpan[];
  bounds: Bounds;
  title?: string;
  /** The place in which it was found. */
  container?: Place;
}

/** Whether it is a rectangle to look in, and not some text or a line. */
export const isArea = ({ kind }: Place): boolean => kind !== "text" && kind !== "line";

export function screenPlace({ rows, columns }: Grid): Place {
  const bounds = { row: 0, column: 0, rows, columns };
  return { kind: "screen", spans: spansOf(bounds), bounds };
}

export function placeOf(kind: Place["kind"], spans: CellSpan[], container: Place): Place {
  return { kind, spans, bounds: boundsOf(spans), container };
}

/** Whether the span ends where the terminal itself ran the text on into the next span. */
export function runsOn(grid: Grid, span: CellSpan, next: CellSpan | undefined): boolean {
  return (
    span.to === grid.columns &&
    next?.from === 0 &&
    next.row === span.row + 1 &&
    grid.wrapped(span.row)
  );
}

/** The text of a span, without the padding before a wide character that wrapped. */
export function wrappedText(rows: Rows, { row, from, to }: CellSpan): string {
  return rows.text(row, from, rows.grid.line(row).detail?.padded ? to - 1 : to);
}

/** The spans of one row as text from the column `start`, with blanks for the cells between. */
export function rowText(rows: Rows, spans: readonly CellSpan[], start: number): string {
  let text = "";
  let column = start;
  for (const { row, from, to } of spans) {
    text += " ".repeat(Math.max(0, from - column)) + rows.text(row, from, to);
    column = to;
  }
  return text;
}

export function trimBlanks(text: string): string {
  let end = text.length;
  while (text.charCodeAt(end - 1) === 32) end--;
  return text.slice(0, end);
}

/**
 * A line for each row, without trailing blanks or blank rows at the end. Matched text and lines
 * run on where the terminal wrapped them.
 */
export function placeText(grid: Grid, place: Place): string {
  const { kind, spans, bounds } = place;
  const rows = Rows.of(grid);
  if (!isArea(place)) {
    const lines = byRow(spans);
    const parts = lines.map((line, index) => {
      const first = line[0] as CellSpan;
      const next = lines[index + 1]?.[0];
      if (line.length === 1 && runsOn(grid, first, next)) return wrappedText(rows, first);
      const text = rowText(rows, line, first.from);
      return (kind === "text" && !next ? text : trimBlanks(text)) + (next ? "\n" : "");
    });
    return parts.join("");
  }
  const lines = Array<string>(bounds.rows).fill("");
  for (const line of byRow(spans)) {
    lines[(line[0] as CellSpan).row - bounds.row] = trimBlanks(rowText(rows, line, bounds.column));
  }
  return lines.slice(0, lines.findLastIndex((line) => line !== "") + 1).join("\n");
}

/** The first cell of each character that is not a blank, or every cell if all are blank. */
export function placePositions(grid: Grid, { spans }: Place): Position[] {
  const rows = Rows.of(grid);
  const all = spans.flatMap(({ row, from, to }) =>
    Array.from({ length: to - from }, (_, index) => ({ row, column: from + index })),
  );
  const written = all.filter(
    ({ row, column }) => rows.shape(row, column) !== " " && !rows.isSecondHalf(row, column),
  );
  return written.length > 0 ? written : all;
}

/** The first character of text or a line. For an area, the visible cell nearest to its middle. */
export function clickPoint(grid: Grid, place: Place): Position {
  const { spans, bounds } = place;
  const middle = {
    row: bounds.row + ((bounds.rows - 1) >> 1),
    column: bounds.column + ((bounds.columns - 1) >> 1),
  };
  if (!isArea(place)) return placePositions(grid, place)[0] ?? middle;
  const distance = ({ row, column }: Position): number =>
    Math.abs(row - middle.row) + Math.abs(column - middle.column);
  const nearest = spans
    .map(({ row, from, to }) => ({ row, column: Math.min(to - 1, Math.max(from, middle.column)) }))
    .sort((a, b) => distance(a) - distance(b));
  return nearest[0] ?? middle;
}

function cropLine(grid: Grid, row: number, { spans, bounds }: Place): Line {
  const own = spans.filter((span) => span.row === row);
  const cropped = Array<Glyph | null>(bounds.columns).fill(BLANK_GLYPH);
  let column = 0;
  for (const glyph of glyphsOf(grid.line(row))) {
    const last = column + (glyph.wide ? 1 : 0);
    if (holdsCell(own, row, column) && holdsCell(own, row, last)) {
      cropped[last - bounds.column] = null;
      cropped[column - bounds.column] = glyph;
    }
    column = last + 1;
  }
  const glyphs = cropped.filter((glyph) => glyph !== null);
  const wraps = bounds.columns === grid.columns && row < bounds.row + bounds.rows - 1;
  return lineFromGlyphs(glyphs, wraps ? grid.line(row).detail : null);
}

/** A grid of the place alone. Cells of its rectangle that are not its own are blank. */
export function cropGrid(grid: Grid, place: Place): Grid {
  const { row, column, rows, columns } = place.bounds;
  const lines = Array.from({ length: rows }, (_, index) => cropLine(grid, row + index, place));
  const { cursor } = grid;
  const cursorVisible = grid.cursorVisible && holdsCell(place.spans, cursor.row, cursor.column);
  return gridOfLines(lines, {
    columns,
    cursor: cursorVisible
      ? { row: cursor.row - row, column: cursor.column - column }
      : { row: 0, column: 0 },
    cursorVisible,
    colors: grid.colors,
  });
}
