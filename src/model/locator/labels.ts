import type { CellSpan } from "../grid.js";
import type { Rows } from "./rows.js";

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
