import { escapeControls } from "./escape.js";
import type { CellSpan, Grid } from "./grid.js";
import { glyphsOf } from "./line.js";
import type { RunStyle } from "./rich-text.js";
import { sgrFor } from "./sgr.js";

export interface InspectOptions {
  /** Keep colours and attributes, as escape sequences. */
  color?: boolean;
}

export interface MarkedInspectOptions extends InspectOptions {
  /** Cells to point at. */
  marks?: readonly CellSpan[];
}

/** Up to this many marked rows are underlined. More would make the screen hard to read. */
const MAX_UNDERLINED_ROWS = 6;

function underline(spans: readonly CellSpan[]): string {
  const cells = Array<string>(Math.max(...spans.map(({ to }) => to))).fill(" ");
  for (const { from, to } of spans) cells.fill("^", from, to);
  return cells.join("");
}

function rowText(grid: Grid, row: number, color: boolean): string {
  let text = "";
  let width = 0;
  let style: RunStyle | null = null;
  for (const glyph of glyphsOf(grid.line(row))) {
    if (color && glyph.style !== style) {
      style = glyph.style;
      text += sgrFor(style);
    }
    text += escapeControls(glyph.text);
    width += glyph.wide ? 2 : 1;
  }
  return text + (style ? sgrFor(null) : "") + " ".repeat(Math.max(0, grid.columns - width));
}

/**
 * The rows in a frame, with their numbers. `↩` marks a soft wrap. Marked rows have `>` after their
 * number, and `^` under their marked cells, or under the last of them when they are many.
 */
export function frameRows(grid: Grid, options: MarkedInspectOptions = {}): string[] {
  const { color = false, marks = [] } = options;
  const digits = String(grid.rows - 1).length;
  const margin = " ".repeat(digits + 1);
  const rule = "─".repeat(grid.columns);
  const markedRows = new Set(marks.map(({ row }) => row));
  const lastMarked = Math.max(...markedRows);
  const rows = grid.texts.flatMap((_, row) => {
    const start = String(row).padStart(digits) + (markedRows.has(row) ? ">" : " ");
    const line = `${start}│${rowText(grid, row, color)}│${grid.wrapped(row) ? "↩" : ""}`;
    const underlined =
      markedRows.size <= MAX_UNDERLINED_ROWS ? markedRows.has(row) : row === lastMarked;
    if (!underlined) return [line];
    return [line, `${margin} ${underline(marks.filter((span) => span.row === row))}`];
  });
  return [`${margin}┌${rule}┐`, ...rows, `${margin}└${rule}┘`];
}

export function describeCursor({ cursor, cursorVisible }: Grid): string {
  return cursorVisible ? `cursor at row ${cursor.row}, column ${cursor.column}` : "cursor hidden";
}

export function inspectGrid(grid: Grid, options?: MarkedInspectOptions): string {
  const heading = `Screen ${grid.columns}x${grid.rows}, ${describeCursor(grid)}`;
  return [heading, ...frameRows(grid, options)].join("\n");
}
