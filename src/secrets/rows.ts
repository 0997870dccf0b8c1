import { type Line, measureRow } from "../model/index.js";
import type { Stretch } from "./search.js";

/** Rows as one text, in which a row that wraps runs on into the next. */
export class JoinedRows {
  text = "";
  readonly #rows: Stretch[] = [];

  constructor(lines: readonly Line[], columns: number) {
    for (const line of lines) {
      const { text } = measureRow(line, columns);
      this.#rows.push({ start: this.text.length, end: this.text.length + text.length });
      this.text += line.detail?.wrapped ? text : `${text}\n`;
    }
  }

  /** Stretches of `text`, as stretches of each row's own. */
  *partsOf(stretches: readonly Stretch[]): Iterable<Stretch & { row: number }> {
    let first = 0;
    for (const { start, end } of stretches) {
      while ((this.#rows[first]?.end ?? Infinity) <= start) first++;
      for (let row = first; row < this.#rows.length; row++) {
        const own = this.#rows[row] as Stretch;
        if (own.start >= end) break;
        const [from, to] = [Math.max(start, own.start), Math.min(end, own.end)];
        if (to > from) yield { row, start: from - own.start, end: to - own.start };
      }
    }
  }
}
