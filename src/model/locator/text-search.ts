import { escapeRegExp } from "../escape.js";
import type { CellSpan, Grid } from "../grid.js";
import { asShown, SPACES, withLookalikes } from "../lookalikes.js";
import { expressionFor, type Pattern } from "../search.js";
import type { Label } from "./labels.js";
import { besideScrollbar, dividedParts, ownSpans, type Pane, panesIn } from "./panes.js";
import { type Place, placeOf, runsOn, trimBlanks, wrappedText } from "./place.js";
import { Rows } from "./rows.js";
import { within } from "./spans.js";

/** Stands where something covers a row. No space matches it, and neither does `.`. */
const GAP = "\u2028";

const BLANK = `[${SPACES}]`;
const BLANKS = new RegExp(`^[\\t${SPACES}]+$`);

/** A space matches a run of blanks with one line break at most, and a newline with any number. */
export function textExpression(pattern: Pattern): RegExp {
  if (typeof pattern !== "string") return expressionFor(asShown(pattern, true));
  const source = escapeRegExp(pattern).replace(/\s+/g, (space, offset: number, all: string) => {
    if (offset === 0) return `(?<=^|${BLANK})`;
    if (offset + space.length === all.length) return `(?=$|${BLANK})`;
    if (space.includes("\n")) return `[${SPACES}\\n]+`;
    if (!BLANKS.test(space)) return space;
    return `(?:${BLANK}+(?:\\n${BLANK}*)?|\\n${BLANK}*)`;
  });
  return expressionFor(withLookalikes(new RegExp(source), true));
}

/** Whether text is all that a string says, blanks and line breaks aside, or a RegExp is in it. */
export function textEquals(actual: string, expected: Pattern): boolean {
  const plain = (text: string): string => text.replace(/\s+/g, " ").trim();
  if (typeof expected === "string") return plain(actual) === plain(expected);
  return [actual, plain(actual)].some((text) => text.search(expected) >= 0);
}

/** Spans as one string, with where each starts in it and how much of it each holds. */
interface Reading {
  text: string;
  pieces: { span: CellSpan; start: number; length: number; wraps: boolean }[];
}

function read(rows: Rows, spans: readonly CellSpan[], left: number, right: number): Reading {
  const pieces: Reading["pieces"] = [];
  let text = "";
  spans.forEach((span, index) => {
    const next = spans[index + 1];
    const wraps = runsOn(rows.grid, span, next);
    const own = wraps
      ? wrappedText(rows, span)
      : trimBlanks(rows.text(span.row, span.from, span.to));
    pieces.push({ span, start: text.length, length: own.length, wraps });
    text += own;
    if (!next || wraps) return;
    // Words may be missing where a row's end or start is covered, so no sentence runs on there.
    text += next.row === span.row + 1 && span.to >= right && next.from <= left ? "\n" : GAP;
  });
  return { text, pieces };
}

function search(rows: Rows, { text, pieces }: Reading, expression: RegExp): CellSpan[][] {
  const found: CellSpan[][] = [];
  let first = 0;
  for (const { 0: match, index } of text.matchAll(expression)) {
    if (match.includes(GAP)) continue;
    while ((pieces[first + 1]?.start ?? Infinity) <= index) first++;
    const spans: CellSpan[] = [];
    const end = index + match.length;
    for (let at = first; (pieces[at]?.start ?? Infinity) < end; at++) {
      const { span, start, length, wraps } = pieces[at] as Reading["pieces"][number];
      const [head, tail] = [Math.max(0, index - start), Math.min(length, end - start)];
      if (head >= tail) continue;
      const { row } = span;
      const { from } = rows.characterAt(row, span.from, head);
      const { to } = rows.characterAt(row, span.from, tail - 1);
      spans.push({ row, from, to: wraps && end > start + length ? span.to : to });
    }
    if (spans.length > 0) found.push(spans);
  }
  return found;
}

/** Text that a program wrapped inside one of the place's panes, which no whole row of it shows. */
function wrappedInPanes(rows: Rows, place: Place, expression: RegExp): CellSpan[][] {
  const { grid } = rows;
  const panes = [...(place.kind === "pane" ? [place as Pane] : []), ...panesIn(grid, place)];
  return panes
    .flatMap((pane) => {
      const own = ownSpans(grid, pane);
      const parts = [besideScrollbar(rows, pane), ...dividedParts(grid, pane)];
      // The plain search of the place has already read this text.
      if (parts[0] === place.bounds) parts.shift();
      return parts.flatMap((part) => {
        const reading = read(rows, within(own, part), part.column, part.column + part.columns);
        return search(rows, reading, expression);
      });
    })
    .filter((spans) => spans.length > 1);
}

const touch = (a: readonly CellSpan[], b: readonly CellSpan[]): boolean =>
  a.some((x) => b.some((y) => x.row === y.row && x.from < y.to && y.from < x.to));

/** Each match in the place's own text, in reading order. */
export function findText(grid: Grid, place: Place, pattern: Pattern): Place[] {
  const rows = Rows.of(grid);
  const expression = textExpression(pattern);
  const { column, columns } = place.bounds;
  // The rows of matched text start and end where its words do, with nothing missing between.
  const [left, right] = place.kind === "text" ? [Infinity, 0] : [column, column + columns];
  const found = search(rows, read(rows, place.spans, left, right), expression);
  const mayBreak =
    typeof pattern === "string" ? /\S\s+\S/.test(pattern) : /\\[sn]/.test(pattern.source);
  if (mayBreak && place.bounds.rows > 1) {
    for (const spans of wrappedInPanes(rows, place, expression)) {
      if (!found.some((other) => touch(other, spans))) found.push(spans);
    }
  }
  return found.map((spans) => placeOf("text", spans, place));
}

/** Each match in labels that are read as one text, as those of a title are. */
export function findInLabels(grid: Grid, labels: readonly Label[], pattern: Pattern): CellSpan[][] {
  let text = "";
  const pieces = labels.map((span) => {
    const start = text.length;
    text += `${span.text} `;
    return { span, start, length: span.text.length, wraps: false };
  });
  return search(Rows.of(grid), { text: text.trimEnd(), pieces }, textExpression(pattern));
}

/** Each run of cells that link to the address. A run goes on from one row's end to the next. */
export function findLinks(grid: Grid, place: Place, url: Pattern): Place[] {
  const rows = Rows.of(grid);
  const found: CellSpan[][] = [];
  const isBlank = (row: number, from: number, to: number): boolean =>
    rows.text(row, from, to).trim() === "";
  let last: { link: string; span: CellSpan; endsRow: boolean } | undefined;
  for (const { row, from, to } of place.spans) {
    for (let column = from; column < to; ) {
      const start = column;
      const link = rows.cell(row, column).hyperlink;
      while (column < to && rows.cell(row, column).hyperlink === link) column++;
      if (link === null || (typeof url === "string" ? link !== url : link.search(url) < 0))
        continue;
      const span = { row, from: start, to: column };
      const goesOn =
        last?.link === link &&
        last.endsRow &&
        last.span.row === row - 1 &&
        isBlank(row, from, start);
      if (goesOn) found.at(-1)?.push(span);
      else found.push([span]);
      last = { link, span, endsRow: isBlank(row, column, to) };
    }
  }
  return found.map((spans) => placeOf("text", spans, place));
}
