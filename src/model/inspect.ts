import { escapeControls } from "./escape.js";
import type { Grid } from "./grid.js";
import { glyphsOf } from "./line.js";
import type { RunStyle } from "./rich-text.js";
import { sgrFor } from "./sgr.js";

export interface InspectOptions {
  /** Keep colours and attributes, as escape sequences. */
  color?: boolean;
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

/** The rows in a frame, with their numbers. `↩` marks a soft wrap. */
export function frameRows(grid: Grid, { color = false }: InspectOptions = {}): string[] {
  const digits = String(grid.rows - 1).length;
  const margin = " ".repeat(digits + 1);
  const rule = "─".repeat(grid.columns);
  const rows = grid.texts.map(
    (_, row) =>
      `${String(row).padStart(digits)} │${rowText(grid, row, color)}│${grid.wrapped(row) ? "↩" : ""}`,
  );
  return [`${margin}┌${rule}┐`, ...rows, `${margin}└${rule}┘`];
}

export function describeCursor({ cursor, cursorVisible }: Grid): string {
  return cursorVisible ? `cursor at row ${cursor.row}, column ${cursor.column}` : "cursor hidden";
}

export function inspectGrid(grid: Grid, options?: InspectOptions): string {
  const heading = `Screen ${grid.columns}x${grid.rows}, ${describeCursor(grid)}`;
  return [heading, ...frameRows(grid, options)].join("\n");
}
