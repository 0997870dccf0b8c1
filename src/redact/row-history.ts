import { type Line, measureRow, type Snapshot, sameLine } from "../model/index.js";

export interface RowTraits {
  /** How many of the following lines can hold a secret that only this one tells. */
  reach: number;
  inKey: "boundary" | "body" | undefined;
}

/** One state of a row. It stays the same object for as long as the row does not change. */
export interface Row {
  /** Follows the row as it scrolls. Two runs over the same frames give the same ids. */
  readonly id: number;
  readonly line: Line;
  /** Set by the masker, if it differs. */
  masked?: Line;
  /** Set once it has been read as context for another row. */
  traits?: RowTraits;
  /** A wrapped row has its trailing blanks, so that it joins the next as it is. */
  readonly text: string;
  /** How many cells the text takes. */
  readonly width: number;
  /** The frame since which each character has stood there, or one frame for them all. */
  readonly since: number | Uint32Array;
}

/** When text is written over other text, a shorter run that is unchanged is chance. */
const SURVIVING_RUN = 4;

export function standsSince(row: Row, offset: number): number {
  return typeof row.since === "number" ? row.since : (row.since[offset] ?? 0);
}

function carryOver(old: Row, text: string, frame: number): Row["since"] {
  if (old.text === text) return old.since;
  const shared = Math.min(old.text.length, text.length);
  const since = new Uint32Array(text.length).fill(frame);
  let overwritten = false;
  for (let offset = 0; offset < shared && !overwritten; offset++) {
    const [before, after] = [old.text[offset], text[offset]];
    overwritten = before !== after && before !== " " && after !== " ";
  }
  let run: number[] = [];
  for (let offset = 0; offset <= shared; offset++) {
    if (offset < shared && old.text[offset] === text[offset]) {
      if (text[offset] !== " ") run.push(offset);
    } else if (run.length > 0) {
      if (!overwritten || run.length >= SURVIVING_RUN) {
        for (const kept of run) since[kept] = standsSince(old, kept);
      }
      run = [];
    }
  }
  return since;
}

/** The rows at their new indexes, with holes where there was none. */
function scrolled(rows: Row[], shift: number, count: number): Row[] {
  if (shift < 0) return new Array<Row>(Math.min(-shift, count)).concat(rows);
  rows.splice(0, shift);
  return rows;
}

/** Follows rows from frame to frame, so that work is done once for each change. */
export class RowHistory {
  readonly #screens = new Map<boolean, { rows: Row[]; snapshot: Snapshot }>();
  #frame = -1;
  #nextId = 0;

  /** The snapshot's rows, which the next call overwrites, and the indexes of those that changed. */
  advance(snapshot: Snapshot): { rows: Row[]; changed: number[] } {
    const frame = ++this.#frame;
    const { lines, details, cols: columns } = snapshot;
    const side = !!snapshot.alternate;
    const { rows: oldRows, snapshot: before } = this.#screens.get(side) ?? { rows: [], snapshot };
    const shift =
      snapshot.linesOffset === null ? 0 : (snapshot.linesOffset ?? 0) - (before.linesOffset ?? 0);
    const rows = scrolled(oldRows, shift, lines.length);
    const { lines: oldLines, details: oldDetails } = before;
    const sameWidth = columns === before.cols;
    const changed: number[] = [];
    // This runs for every row of scrollback in every frame, so it reads no row that is unchanged.
    for (let index = 0; index < lines.length; index++) {
      const from = index + shift;
      const old = rows[index];
      const content = lines[index] as Line["content"];
      const detail = details?.[index] ?? null;
      if (
        old &&
        sameWidth &&
        ((oldLines[from] === content && (oldDetails?.[from] ?? null) === detail) ||
          sameLine(old.line, { content, detail }))
      )
        continue;
      changed.push(index);
      const line = { content, detail };
      const { text, width } = measureRow(line, columns);
      rows[index] = {
        id: old?.id ?? this.#nextId++,
        line,
        masked: undefined,
        traits: undefined,
        text,
        width,
        since: old ? carryOver(old, text, frame) : frame,
      };
    }
    rows.length = lines.length;
    this.#screens.set(side, { rows, snapshot });
    return { rows, changed };
  }
}
