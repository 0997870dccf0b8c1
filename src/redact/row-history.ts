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
  line: Line;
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

/** Follows rows from frame to frame, so that work is done once for each change. */
export class RowHistory {
  readonly #screens = [0, 1].map(() => ({ rows: [] as Row[], offset: 0, columns: 0 }));
  #frame = -1;
  #nextId = 0;

  /** The snapshot's rows, and the indexes of those that changed. */
  advance(snapshot: Snapshot): { rows: Row[]; changed: number[] } {
    const frame = ++this.#frame;
    const { lines, details, cols: columns } = snapshot;
    const side = snapshot.alternate ? 1 : 0;
    const before = this.#screens[side];
    const offset = snapshot.linesOffset ?? 0;
    const shift = snapshot.linesOffset === null ? 0 : offset - (before?.offset ?? 0);
    const changed: number[] = [];
    const rows = lines.map((content, index): Row => {
      const old = before?.rows[index + shift];
      const detail = details?.[index] ?? null;
      const known = columns === before?.columns ? old : undefined;
      if (known?.line.content === content && known.line.detail === detail) return known;
      const line = { content, detail };
      if (known && sameLine(known.line, line)) {
        // Later frames share this copy, so the next comparison is by identity again.
        known.line = line;
        return known;
      }
      changed.push(index);
      const { text, width } = measureRow(line, columns);
      const since = old ? carryOver(old, text, frame) : frame;
      return {
        id: old?.id ?? this.#nextId++,
        line,
        masked: undefined,
        traits: undefined,
        text,
        width,
        since,
      };
    });
    this.#screens[side] = { rows, offset, columns };
    return { rows, changed };
  }
}
