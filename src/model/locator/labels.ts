import type { CellSpan } from "../grid.js";
import type { Rows } from "./rows.js";

const DRAWING = " \\u2500-\\u259f";
const CONTENT = new RegExp(`[^${DRAWING}](?:.*[^${DRAWING}])?`, "g");
const ASCII_RULE = /^[-=+]{4,}$/;
const SCROLL_MARK = / +[↑↓▮]$/;
const BRACKETED = /[<[(]+ *[^ <>[\]()][^<>[\]()]*[>\])]+/g;
const SPACED = /[^ \u2500-\u259f]+(?: [^ \u2500-\u259f]+)*/g;
const INNER = /[^ <>[\]()](?:[^<>[\]()]*[^ <>[\]()])?/g;
const MAX_LABEL_LENGTH = 24;

/** Text on one row, without the blanks and drawing around it. */
export interface Label extends CellSpan {
  text: string;
}

/** What lies between the separators in a span, without blanks at either end. */
export function splitLabel(rows: Rows, span: CellSpan, separator: RegExp): Label[] {
  const shapes = rows.shapesIn(span);
  const cuts = [...shapes.matchAll(new RegExp(separator, "g")), { 0: "", index: shapes.length }];
  let start = 0;
  return cuts.flatMap(({ 0: cut, index }) => {
    const piece = shapes.slice(start, index);
    const from = span.from + index - piece.trimStart().length;
    const to = from + piece.trim().length;
    start = index + cut.length;
    return from < to ? [{ row: span.row, from, to, text: rows.text(span.row, from, to) }] : [];
  });
}

export const sentenceOf = (labels: readonly Label[]): string =>
  labels.map(({ text }) => text).join(" ");

/** Each match of a pattern in a span. */
function labelsIn(rows: Rows, span: CellSpan, pattern: RegExp): Label[] {
  const { row, from } = span;
  return Array.from(rows.shapesIn(span).matchAll(pattern), ({ 0: match, index }) => {
    const [start, end] = [from + index, from + index + match.replace(SCROLL_MARK, "").length];
    return { row, from: start, to: end, text: rows.text(row, start, end) };
  });
}

/** The rows that have text, from the top. */
export function linesIn(rows: Rows, spans: readonly CellSpan[]): Label[] {
  return spans
    .flatMap((span) => labelsIn(rows, span, CONTENT))
    .filter(({ text }) => !ASCII_RULE.test(text));
}

/** The labels on the rows next to the one at `index`, up to a row without any. */
export function blockAround(labels: readonly Label[], index: number): Label[] {
  const follows = (at: number): boolean => labels[at]?.row === (labels[at - 1]?.row ?? -2) + 1;
  let [first, last] = [index, index];
  while (follows(first)) first--;
  while (follows(last + 1)) last++;
  return labels.slice(first, last + 1);
}

export interface Buttons {
  labels: Label[];
  bracketed: boolean;
}

/** The buttons that fill a line: labels in brackets, or several short ones set far apart. */
export function buttonsOn(rows: Rows, line: Label): Buttons | null {
  const bracketed = line.text.replace(BRACKETED, "").trim() === "";
  const labels = bracketed
    ? labelsIn(rows, line, BRACKETED).flatMap((button) => labelsIn(rows, button, INNER))
    : labelsIn(rows, line, SPACED);
  const named = labels.every(({ text }) => /\p{L}/u.test(text) && text.length <= MAX_LABEL_LENGTH);
  return named && labels.length > (bracketed ? 0 : 1) ? { labels, bracketed } : null;
}
