import {
  BLANK_LINE,
  type CursorState,
  type LineDetail,
  lineAt,
  type RichText,
  type Snapshot,
  sameLine,
  type ThemeColors,
} from "../model/index.js";

interface Fields {
  cursor?: CursorState;
  cols?: number;
  rows?: number;
  alternate?: boolean;
  linesOffset?: number | null;
  screenTop?: number | null;
  colors?: ThemeColors | null;
  title?: string | null;
}

/** What turns one snapshot into the next. A keyframe is the change from nothing. */
export interface FrameChange extends Fields {
  /** How many leading lines to drop. */
  shift?: number;
  /** How many lines there are afterwards. */
  length: number;
  lines?: [index: number, content: RichText, detail?: LineDetail][];
}

const FIELDS = [
  "cursor",
  "cols",
  "rows",
  "alternate",
  "linesOffset",
  "screenTop",
  "colors",
  "title",
] as const satisfies (keyof Fields & keyof Snapshot)[];

function shiftBetween(before: Snapshot | null, after: Snapshot): number {
  if (!before || after.linesOffset === null) return 0;
  const shift = after.linesOffset - (before.linesOffset ?? 0);
  return Math.max(0, Math.min(shift, before.lines.length));
}

export function changeBetween(before: Snapshot | null, after: Snapshot): FrameChange {
  const change: FrameChange = { length: after.lines.length };
  const shift = shiftBetween(before, after);
  if (shift > 0) change.shift = shift;
  for (const field of FIELDS) {
    const [old, value] = [before?.[field] ?? null, after[field] ?? null];
    if (old !== value && JSON.stringify(old) !== JSON.stringify(value)) {
      Object.assign(change, { [field]: value });
    }
  }
  for (let index = 0; index < after.lines.length; index++) {
    const content = after.lines[index] as RichText;
    const detail = after.details?.[index] ?? null;
    const old = index + shift;
    if (content === before?.lines[old] && detail === (before.details?.[old] ?? null)) continue;
    if (sameLine({ content, detail }, before ? lineAt(before, old) : BLANK_LINE)) continue;
    change.lines ??= [];
    change.lines.push(detail ? [index, content, detail] : [index, content]);
  }
  return change;
}

/** Applies changes in place, so that frames on the way to another cost only what changed. */
export class FrameBuilder {
  readonly #lines: RichText[] = [];
  readonly #details: (LineDetail | null)[] = [];
  readonly #fields: Fields = {};

  /** Returns what is wrong with the resulting frame, if anything. */
  apply(change: FrameChange): string | null {
    const [lines, details] = [this.#lines, this.#details];
    lines.splice(0, change.shift ?? 0);
    details.splice(0, change.shift ?? 0);
    while (lines.length < change.length) {
      lines.push("");
      details.push(null);
    }
    lines.length = details.length = change.length;
    for (const [index, content, detail] of change.lines ?? []) {
      if (index >= change.length) return `line ${index} is past the frame's ${change.length} lines`;
      lines[index] = content;
      details[index] = detail ?? null;
    }
    for (const field of FIELDS) {
      if (change[field] !== undefined) Object.assign(this.#fields, { [field]: change[field] });
    }
    const missing = FIELDS.slice(0, 4).find((field) => this.#fields[field] === undefined);
    return missing ? `the frame has no ${missing}` : null;
  }

  /** Valid once `apply` has succeeded. */
  snapshot(timestamp: number): Snapshot {
    const { cursor, cols, rows, alternate, linesOffset, screenTop, colors, title } = this
      .#fields as Required<Fields>;
    const snapshot: Snapshot = {
      lines: this.#lines.slice(),
      cursor,
      cols,
      rows,
      alternate,
      linesOffset: linesOffset ?? null,
      timestamp,
    };
    if (this.#details.some((detail) => detail)) snapshot.details = this.#details.slice();
    if (typeof screenTop === "number") snapshot.screenTop = screenTop;
    if (colors) snapshot.colors = colors;
    if (typeof title === "string") snapshot.title = title;
    return snapshot;
  }
}
