import { isRegExp } from "./arguments.js";
import { escapeRegExp } from "./escape.js";
import type { Grid, Position } from "./grid.js";
import { blanksBeforeWrap, cellSizes, glyphsOf } from "./line.js";

export type Pattern = string | RegExp;

/** The cells that a match covers, both ends included. */
export interface Match {
  start: Position;
  end: Position;
  text: string;
}

/** The screen as one string, with where each row starts in it. */
interface Reading {
  text: string;
  starts: number[];
}

/** Rows are joined by a newline, or with `unwrap` run together where the text wrapped. */
function read(grid: Grid, unwrap: boolean): Reading {
  const starts: number[] = [];
  let text = "";
  for (let row = 0; row < grid.rows; row++) {
    starts.push(text.length);
    const rowText = grid.texts[row] ?? "";
    text += rowText;
    if (row === grid.rows - 1) break;
    if (!unwrap || !grid.wrapped(row)) {
      text += "\n";
      continue;
    }
    text += blanksBeforeWrap(rowText, grid.line(row).detail, grid.columns);
  }
  return { text, starts };
}

/** The first or last cell of the character at an offset. */
function locate(grid: Grid, reading: Reading, offset: number, lastCell: boolean): Position {
  const row = reading.starts.findLastIndex((start) => start <= offset);
  let remaining = offset - (reading.starts[row] ?? 0);
  let column = 0;
  for (const size of cellSizes(grid.texts[row] ?? "", grid.line(row).detail) ?? []) {
    if (remaining < Math.abs(size)) return { row, column: column + (lastCell && size < 0 ? 1 : 0) };
    remaining -= Math.abs(size);
    column += size < 0 ? 2 : 1;
  }
  return { row, column: Math.min(grid.columns - 1, column + remaining) };
}

/** Finds every match, with `^` and `$` at the ends of each line. */
export function expressionFor(pattern: Pattern): RegExp {
  if (typeof pattern !== "string") {
    return new RegExp(pattern.source, `${pattern.flags.replace(/[gmy]/g, "")}gm`);
  }
  // Rows are trimmed, so spaces that end a line of the text also match the blank end of a row.
  const source = escapeRegExp(pattern).replace(/(?<=[^ \n])( +)(?=\n|$)/g, "(?:$1|$$)");
  return new RegExp(source, "gm");
}

export function checkPattern(pattern: unknown): asserts pattern is Pattern {
  if (pattern === "") throw new TypeError("Cannot search for empty text: every screen shows it");
  if (typeof pattern !== "string" && !isRegExp(pattern)) {
    throw new TypeError(`Search for text or a RegExp, not ${String(pattern)}`);
  }
}

function* matchesIn(grid: Grid, reading: Reading, expression: RegExp): Generator<Match> {
  for (const { 0: text, index } of reading.text.matchAll(expression)) {
    const start = locate(grid, reading, index, false);
    const end = text === "" ? start : locate(grid, reading, index + text.length - 1, true);
    yield { start, end, text };
  }
}

/**
 * Matches in reading order, across soft wraps. When there is none, rows are read as `Screen.text`
 * gives them, so that whatever was copied from there is found.
 */
export function* findMatches(grid: Grid, pattern: Pattern): Generator<Match> {
  checkPattern(pattern);
  const expression = expressionFor(pattern);
  let found = false;
  for (const match of matchesIn(grid, read(grid, true), expression)) {
    found = true;
    yield match;
  }
  if (!found && grid.texts.some((_, row) => grid.wrapped(row))) {
    yield* matchesIn(grid, read(grid, false), expression);
  }
}

export function hasMatch(grid: Grid, pattern: Pattern): boolean {
  checkPattern(pattern);
  if (typeof pattern === "string" && grid.texts.some((text) => text.includes(pattern))) return true;
  return !findMatches(grid, pattern).next().done;
}

/** Every cell of a match that holds one of its characters. */
export function positionsOf(grid: Grid, { start, end }: Match): Position[] {
  const positions: Position[] = [];
  for (let row = start.row; row <= end.row; row++) {
    const glyphs = glyphsOf(grid.line(row));
    const last = row === end.row ? end.column : grid.columns - 1;
    for (let column = 0, index = 0; column <= last; column += glyphs[index++]?.wide ? 2 : 1) {
      if (index >= glyphs.length && row !== end.row) break;
      if (row > start.row || column >= start.column) positions.push({ row, column });
    }
  }
  return positions;
}
