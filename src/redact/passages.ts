import type { Find } from "./find.js";
import { breakOf, rangesAround } from "./row-context.js";
import type { Row } from "./row-history.js";

const LEFT_MARGIN = /^ *(?:[│┃║|] *)?/;

const PART_SIZE = 200;

/** A stretch of one row, by its index in the snapshot and offsets into its text. */
export interface RowPart {
  row: Row;
  index: number;
  start: number;
  end: number;
}

/** Neighbouring rows as one text, with the way back from an offset to a row. */
export class Passage {
  text = "";
  readonly #parts: (RowPart & { at: number })[] = [];

  add(part: RowPart, separator: string): void {
    this.#parts.push({ ...part, at: this.text.length });
    this.text += part.row.text.slice(part.start, part.end) + separator;
  }

  /** Roughly how many bytes it keeps in memory. */
  get size(): number {
    return this.text.length * 2 + this.#parts.length * PART_SIZE;
  }

  partsOf({ start, end }: Find): RowPart[] {
    let [low, high] = [0, this.#parts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#parts[middle]?.at ?? 0) <= start) low = middle;
      else high = middle - 1;
    }
    const found: RowPart[] = [];
    for (let part = this.#parts[low]; part && part.at < end; part = this.#parts[++low]) {
      const shift = part.start - part.at;
      const [from, to] = [Math.max(part.start, start + shift), Math.min(part.end, end + shift)];
      if (to > from) found.push({ row: part.row, index: part.index, start: from, end: to });
    }
    return found;
  }
}

/**
 * The text around each change, with wrapped rows joined. Where a program may have done the
 * wrapping itself, the same rows come a second time, joined there too.
 */
export function* passagesAround(
  rows: Row[],
  changed: number[],
  columns: number,
): Iterable<Passage> {
  for (const [from, to] of rangesAround(rows, changed, columns)) {
    const [plain, rejoined] = [new Passage(), new Passage()];
    let continues = false;
    let anyBreak = false;
    for (const [position, row] of rows.slice(from, to).entries()) {
      const index = from + position;
      const separator = row.line.detail?.wrapped ? "" : "\n";
      plain.add({ row, index, start: 0, end: row.text.length }, separator);
      const start = continues ? (LEFT_MARGIN.exec(row.text)?.[0].length ?? 0) : 0;
      const end = breakOf(row, columns);
      anyBreak ||= continues;
      continues = end !== null;
      rejoined.add({ row, index, start, end: end ?? row.text.length }, continues ? "" : separator);
    }
    yield plain;
    if (anyBreak) yield rejoined;
  }
}
