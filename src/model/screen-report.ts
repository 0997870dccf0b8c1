// A screen as a failure prints it: for a log that has no colour, and whose reader has little time.
import { type CellSpan, type Grid, gridOfLines } from "./grid.js";
import { describeHeading, drawRows, frameOf, type MarkedInspectOptions } from "./inspect.js";
import { textWidth } from "./line.js";
import { resolveLocator } from "./locator/resolve.js";
import { describeRange } from "./wording.js";

/** Fewer rows than this are quicker to see than to read about. */
const MIN_FOLDED_ROWS = 4;
/** A frame up to this wide fits any log, and is left whole. */
const USUAL_COLUMNS = 80;

export function highlightedSpans(grid: Grid): CellSpan[] {
  return resolveLocator(grid, [{ type: "highlighted" }]).places.flatMap(({ spans }) => spans);
}

function usedColumns(grid: Grid, marks: readonly CellSpan[]): number {
  const ends = grid.texts.map((text, row) => textWidth(text, grid.line(row).detail));
  const cursor = grid.cursorVisible ? grid.cursor.column + 1 : 0;
  return [...ends, ...marks.map(({ to }) => to)].reduce((a, b) => Math.max(a, b), cursor);
}

/** Without the styled blanks after each row's text, which would not fit a narrower frame. */
function narrowed(grid: Grid, columns: number): Grid {
  const lines = grid.texts.map((_, row) => {
    const { content, detail } = grid.line(row);
    return { content, detail: detail && { ...detail, tail: undefined } };
  });
  return gridOfLines(lines, { ...grid, columns });
}

/** The framed rows, with the highlighted ones marked, and blank or repeated parts folded. */
export function reportRows(grid: Grid, marks: readonly CellSpan[] = []): string[] {
  const columns = Math.min(grid.columns, Math.max(USUAL_COLUMNS, usedColumns(grid, marks)));
  const options: MarkedInspectOptions = { marks, highlights: highlightedSpans(grid) };
  const drawn = drawRows(narrowed(grid, columns), options);
  const noted = new Set([...marks, ...(options.highlights ?? [])].map(({ row }) => row));
  const { texts } = grid;
  const { margin, top, bottom } = frameOf({ ...grid, columns });
  const lines: string[] = [];
  for (let row = 0; row < grid.rows; ) {
    const blank = texts[row] === "";
    const model = blank ? row : row - 1;
    const repeats = (at: number): boolean =>
      texts[at] === texts[model] && grid.wrapped(at) === grid.wrapped(model) && !noted.has(at);
    let end = row;
    while (end < grid.rows && repeats(end)) end++;
    if (end - row < MIN_FOLDED_ROWS) lines.push(...(drawn[row++] ?? []));
    else {
      const what = blank ? "are blank" : `repeat row ${model}`;
      lines.push(`${margin}┆ ${describeRange("row", row, end - 1)} ${what}`);
      row = end;
    }
  }
  const cut = `${margin}No text in ${describeRange("column", columns, grid.columns - 1)}`;
  return [top, ...lines, bottom, ...(columns < grid.columns ? [cut] : [])];
}

export function reportScreen(grid: Grid, marks?: readonly CellSpan[]): string {
  return [describeHeading(grid), ...reportRows(grid, marks)].join("\n");
}

/** Whether a message has a printed screen in it already. */
export const holdsScreen = (message: string): boolean => /Screen \d+x\d+.*\n +┌─/.test(message);
