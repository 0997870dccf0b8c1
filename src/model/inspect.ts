// Goldens store `frameRows` and `describeStyles`, so a change to what they give fails users' specs.
import { cellsOf } from "./cell.js";
import { attributesOf, type CellAttributes } from "./cell-attributes.js";
import { escapeControls, quote } from "./escape.js";
import type { CellSpan, Grid } from "./grid.js";
import { glyphsOf, textWidth } from "./line.js";
import type { RunStyle } from "./rich-text.js";
import { sgrFor } from "./sgr.js";
import { describeRange } from "./wording.js";

export interface InspectOptions {
  /** Keep colours and attributes, as escape sequences. */
  color?: boolean;
  /** Put `← highlighted` after each row that is drawn as selected. */
  highlighted?: boolean;
  /** List each run of styled cells in words, as a golden does. */
  styles?: boolean;
}

export interface MarkedInspectOptions extends Omit<InspectOptions, "highlighted"> {
  /** Cells to point at. */
  marks?: readonly CellSpan[];
  /** The lines that are drawn as selected. */
  highlights?: readonly CellSpan[];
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

/** Names the columns only where the row has other text too, as that of the next pane. */
function highlightNote(grid: Grid, row: number, spans: readonly CellSpan[]): string {
  if (spans.length === 0) return "";
  const text = grid.texts[row] ?? "";
  const [start, end] = [text.search(/\S|$/), textWidth(text, grid.line(row).detail)];
  if (spans.some(({ from, to }) => from <= start && to >= end)) return " ← highlighted";
  const places = spans.map(({ from, to }) => describeRange("column", from, to - 1));
  return ` ← highlighted in ${places.join(" and ")}`;
}

export function frameOf({ rows, columns }: Pick<Grid, "rows" | "columns">) {
  const margin = " ".repeat(String(rows - 1).length + 1);
  const rule = "─".repeat(columns);
  return { margin, top: `${margin}┌${rule}┐`, bottom: `${margin}└${rule}┘` };
}

/**
 * The lines for each row, which start with its number. `↩` marks a soft wrap. Marked rows have `>`
 * after their number, and `^` under their marked cells, or under the last of them when they are many.
 */
export function drawRows(grid: Grid, options: MarkedInspectOptions): string[][] {
  const { color = false, marks = [], highlights = [] } = options;
  const { margin } = frameOf(grid);
  const markedRows = new Set(marks.map(({ row }) => row));
  const lastMarked = Math.max(...markedRows);
  return grid.texts.map((_, row) => {
    const inRow = (span: CellSpan): boolean => span.row === row;
    const start = `${row}${markedRows.has(row) ? ">" : " "}`.padStart(margin.length);
    const end = (grid.wrapped(row) ? "↩" : "") + highlightNote(grid, row, highlights.filter(inRow));
    const line = `${start}│${rowText(grid, row, color)}│${end}`;
    const underlined =
      markedRows.size <= MAX_UNDERLINED_ROWS ? markedRows.has(row) : row === lastMarked;
    return underlined ? [line, `${margin} ${underline(marks.filter(inRow))}`] : [line];
  });
}

export function frameRows(grid: Grid, options: MarkedInspectOptions = {}): string[] {
  const { top, bottom } = frameOf(grid);
  return [top, ...drawRows(grid, options).flat(), bottom];
}

function listAttributes(attributes: CellAttributes): string {
  const words = Object.entries(attributes).map(([name, value]) =>
    name === "hyperlink" ? `${name} ${quote(value)}` : `${name} ${value}`.trimEnd(),
  );
  return words.join(", ");
}

function styledRuns(grid: Grid, row: number): string[] {
  const runs: { first: number; last: number; text: string; look: string }[] = [];
  cellsOf(grid.line(row), grid.columns, grid.colors).forEach((cell, column) => {
    const look = listAttributes(attributesOf(cell));
    const text = cell.width === 0 ? "" : cell.text;
    const run = runs.at(-1);
    if (run?.look === look) Object.assign(run, { last: column, text: run.text + text });
    else runs.push({ first: column, last: column, text, look });
  });
  return runs
    .filter(({ look }) => look !== "")
    .map(({ first, last, text, look }) => {
      const excerpt = text.trim() && ` ${quote(text.trim())}`;
      return `row ${row}, ${describeRange("column", first, last)}${excerpt}: ${look}`;
    });
}

/** A line for each run of styled cells. */
export const describeStyles = (grid: Grid): string[] =>
  grid.texts.flatMap((_, row) => styledRuns(grid, row));

export function describeCursor({ cursor, cursorVisible }: Grid): string {
  return cursorVisible ? `cursor at row ${cursor.row}, column ${cursor.column}` : "cursor hidden";
}

export const describeHeading = (grid: Grid): string =>
  `Screen ${grid.columns}x${grid.rows}, ${describeCursor(grid)}`;

export function inspectGrid(grid: Grid, options: MarkedInspectOptions = {}): string {
  const styles = options.styles ? describeStyles(grid) : [];
  return [describeHeading(grid), ...frameRows(grid, options), ...styles].join("\n");
}
