import { FLAGS } from "../cell-attributes.js";
import { quote } from "../escape.js";
import type { CellSpan } from "../grid.js";
import { counted, describeRange } from "../wording.js";
import type { StyleChange } from "./cells.js";
import type { ChangedRow } from "./difference.js";

/** The cells that changed in one way. */
export interface Restyling {
  spans: CellSpan[];
  what: string;
}

function describeChange({ attribute, was, now }: StyleChange): string {
  if (FLAGS.some((flag) => flag === attribute))
    return now === undefined ? `not ${attribute}, was ${attribute}` : `${attribute}, was not`;
  const value = (set: string | undefined): string => {
    if (attribute === "hyperlink") return set === undefined ? "none" : quote(set);
    return set ?? (attribute === "underline" ? "none" : "default");
  };
  return `${attribute} ${value(now)}, was ${value(was)}`;
}

/** As in "rows 2–9, columns 0–30", with a count if the cells do not fill that rectangle. */
export function describeCells(spans: readonly CellSpan[]): string {
  let [top, bottom, left, right, cells] = [Infinity, 0, Infinity, 0, 0];
  for (const { row, from, to } of spans) {
    [top, bottom] = [Math.min(top, row), Math.max(bottom, row)];
    [left, right] = [Math.min(left, from), Math.max(right, to)];
    cells += to - from;
  }
  const place = `${describeRange("row", top, bottom)}, ${describeRange("column", left, right - 1)}`;
  return cells === (bottom + 1 - top) * (right - left)
    ? place
    : `${counted(cells, "cell")} in ${place}`;
}

/** One entry for each way in which cells changed, however many they are and wherever. */
export function restylings(rows: readonly ChangedRow[]): Restyling[] {
  const byChange = new Map<string, CellSpan[]>();
  for (const { after, styles } of rows) {
    for (const change of styles) {
      if (change.withText) continue;
      const what = describeChange(change);
      const spans = byChange.get(what) ?? [];
      spans.push({ row: after.row, from: change.from, to: change.to });
      byChange.set(what, spans);
    }
  }
  const byCells = new Map<string, Restyling>();
  for (const [what, spans] of byChange) {
    const key = JSON.stringify(spans);
    const others = byCells.get(key)?.what;
    byCells.set(key, { spans, what: others ? `${others}; ${what}` : what });
  }
  return [...byCells.values()];
}
