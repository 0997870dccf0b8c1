import type { CellSpan } from "../../grid.js";
import type { Rows } from "../rows.js";
import { isRule, type Table } from "./ruled.js";

/** The share of rows that may run across a gutter, as when a number outgrows its column. */
const OVERFLOWING = 0.34;

function wordsOn(rows: Rows, line: CellSpan): CellSpan[] {
  return Array.from(rows.shapesIn(line).matchAll(/[^ ]+/g), ({ 0: word, index }) => ({
    row: line.row,
    from: line.from + index,
    to: line.from + index + word.length,
  }));
}

interface Gutter {
  column: number;
  width: number;
  /** How many rows have text in it. */
  crossed: number;
}

/** The widest stretch between two headings in which the fewest rows have text. */
function gutterBetween(filled: readonly number[], from: number, to: number): Gutter {
  let best: Gutter = { column: from, width: 0, crossed: Infinity };
  for (let column = from; column < to; ) {
    const start = column;
    const crossed = filled[column] ?? 0;
    while (column < to && (filled[column] ?? 0) === crossed) column++;
    const width = column - start;
    if (crossed < best.crossed || (crossed === best.crossed && width >= best.width)) {
      best = { column: start, width, crossed };
    }
  }
  return best;
}

/** The columns at which cells part. One space parts two headings only if the rows part there too. */
function cutsOf(rows: Rows, header: CellSpan, body: readonly CellSpan[]): number[] {
  const filled: number[] = [];
  const words = body.flatMap((line) => wordsOn(rows, line));
  for (const { from, to } of words) {
    for (let column = from; column < to; column++) filled[column] = (filled[column] ?? 0) + 1;
  }
  const headings = wordsOn(rows, header);
  const gutters = headings
    .slice(1)
    .map(({ from }, index) => gutterBetween(filled, (headings[index] as CellSpan).to, from));
  const aligned = ({ from, to }: CellSpan): boolean =>
    2 * words.filter((word) => word.from === from || word.to === to).length >
    body.length * (1 - OVERFLOWING);
  const hasData = (from: number, to: number): boolean =>
    words.some((word) => word.from < to && word.to > from);
  // Where all other columns are far apart, as docker and kubectl print them, one space is no gutter.
  const wide = gutters.filter(({ width }) => width > 1).length;
  const spacious =
    wide > 1 && wide >= 2 * (gutters.length - wide) && headings[0]?.from === header.from;
  const cuts = gutters
    .filter(({ column, crossed }, index) => {
      const [left, right] = [headings[index] as CellSpan, headings[index + 1] as CellSpan];
      if (right.from - left.to > 1) return true;
      if (
        crossed > body.length * OVERFLOWING ||
        !hasData(left.from, column) ||
        !hasData(column, right.to)
      )
        return false;
      return spacious
        ? words.some(({ to }) => to === left.to) && !words.some(({ from }) => from === left.from)
        : aligned(right);
    })
    .map(({ column }) => column);
  // A first column with no heading, as `free` prints. A pointer before a row is none.
  const start = (headings[0] as CellSpan).from;
  const labels = words.filter(({ to }) => to < start);
  const end = Math.max(...labels.map(({ to }) => to));
  const labelled = labels.some(({ row, from, to }) =>
    /[\p{L}\p{N}]/u.test(rows.text(row, from, to)),
  );
  return labelled && !filled[end] ? [end, ...cuts] : cuts;
}

/** The cells of a line, or nothing if its words do not fit the columns. */
function cellsOn(rows: Rows, line: CellSpan, cuts: readonly number[]): string[] | undefined {
  const { row } = line;
  if (cuts.every((column) => rows.shape(row, column) === " ")) {
    const edges = [line.from, ...cuts, line.to];
    return edges.slice(1).map((end, index) => rows.text(row, edges[index] as number, end).trim());
  }
  // A cell outgrew its column and pushed the rest along. They are then one word each, to the last.
  const words = wordsOn(rows, line);
  if (words.length <= cuts.length) return undefined;
  return words
    .slice(0, cuts.length + 1)
    .map(({ from, to }, index) =>
      rows.text(row, from, index === cuts.length ? line.to : to).trim(),
    );
}

/** The table whose header is the line at `start`, with only spaces between its columns. */
export function alignedTable(
  rows: Rows,
  lines: readonly CellSpan[],
  start: number,
): Table | undefined {
  const header = lines[start] as CellSpan;
  if (wordsOn(rows, header).length < 2 || isRule(rows, header)) return undefined;
  if (/^[$❯] \S/.test(rows.shapesIn(header))) return undefined;
  const { cursor, cursorVisible } = rows.grid;
  const body: CellSpan[] = [];
  let underline: CellSpan[] = [];
  for (const [index, line] of lines.slice(start + 1).entries()) {
    if (line.row !== header.row + index + 1) break;
    const words = wordsOn(rows, line);
    if (isRule(rows, line)) {
      if (body.length > 0) break;
      underline = words;
      continue;
    }
    // A shell's prompt follows the output of its last command.
    const isPrompt =
      cursorVisible &&
      cursor.row === line.row &&
      cursor.column > (words.at(-1)?.to ?? 0) &&
      words.length < 3;
    if (words.length === 0 || isPrompt) break;
    body.push(line);
  }
  for (;;) {
    const cuts =
      underline.length > 1
        ? underline.slice(1).map(({ from }) => from - 1)
        : cutsOf(rows, header, body);
    const cells = [header, ...body].map((line) => cellsOn(rows, line, cuts));
    const misfit = cells.indexOf(undefined);
    if (misfit === 0 || cuts.length === 0) return undefined;
    if (misfit < 0) return { cells: cells as string[][], lines: [header, ...body] };
    body.length = misfit - 1;
  }
}
