import type { Find } from "./find.js";
import { mayBelongToKey } from "./private-keys.js";
import type { Row } from "./row-history.js";

/** How many rows of a long wrapped line or key are read again on each side of a change. */
const MAX_CONTEXT = 200;
/** A key's short last lines, or the blank one after its headers. */
const KEY_GAP = 3;
const RIGHT_BORDER = /(?<=[^\s│┃║|]) ?[│┃║|]$/;
const LEFT_MARGIN = /^ *(?:[│┃║|] *)?/;

/** A stretch of one row, by its index in the snapshot and offsets into its text. */
export interface RowPart {
  index: number;
  start: number;
  end: number;
}

/** Neighbouring rows as one text, with the way back from an offset to a row. */
export class Passage {
  text = "";
  readonly #parts: (RowPart & { at: number })[] = [];

  add(row: Row, part: RowPart, separator: string): void {
    this.#parts.push({ ...part, at: this.text.length });
    this.text += row.text.slice(part.start, part.end) + separator;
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
      if (to > from) found.push({ index: part.index, start: from, end: to });
    }
    return found;
  }
}

/** Where a row's text ends, if the program may have broken it at the edge or at a box's border. */
function breakOf(row: Row, columns: number): number | null {
  if (row.line.detail?.wrapped) return null;
  const border = RIGHT_BORDER.exec(row.text.slice(-3));
  if (border) return row.text.length - border[0].length;
  return row.width >= columns - 1 && !/[│┃║|]$/.test(row.text) ? row.text.length : null;
}

function rangesAround(rows: Row[], changed: number[], columns: number): [number, number][] {
  const links = (row: Row | undefined): boolean =>
    !!row &&
    (!!row.line.detail?.wrapped || breakOf(row, columns) !== null || mayBelongToKey(row.text));
  const ranges: [number, number][] = [];
  for (const [position, index] of changed.entries()) {
    const last = ranges.at(-1);
    if (last && index <= last[1]) last[1] = Math.max(last[1], index + 1);
    else {
      const floor = Math.max(last?.[1] ?? 0, index - MAX_CONTEXT);
      let from = index;
      for (let above = index - 1; above >= floor && from - above <= KEY_GAP; above--) {
        if (links(rows[above])) from = above;
      }
      if (last && from === last[1]) last[1] = index + 1;
      else ranges.push([from, index + 1]);
    }
    const range = ranges.at(-1);
    if (!range || changed[position + 1] === index + 1) continue;
    const ceiling = Math.min(rows.length, index + MAX_CONTEXT);
    while (range[1] < ceiling && links(rows[range[1] - 1])) range[1]++;
  }
  return ranges;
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
      plain.add(row, { index, start: 0, end: row.text.length }, separator);
      const start = continues ? (LEFT_MARGIN.exec(row.text)?.[0].length ?? 0) : 0;
      const end = breakOf(row, columns);
      anyBreak ||= continues;
      continues = end !== null;
      rejoined.add(row, { index, start, end: end ?? row.text.length }, continues ? "" : separator);
    }
    yield plain;
    if (anyBreak) yield rejoined;
  }
}
