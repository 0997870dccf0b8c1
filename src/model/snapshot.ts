import { describeGiven, wrongArgument } from "./arguments.js";
import { BLANK_LINE, type Line, type LineDetail } from "./line.js";
import { type RichText, richTextToPlainText } from "./rich-text.js";
import type { ThemeColors } from "./theme.js";

export interface CursorState {
  /** The column. */
  x: number;
  /** The row, counted back from the end of `lines`: 0 is the last line. */
  y: number;
  visible: boolean;
}

/** A terminal at one moment, as plain data. Snapshots share unchanged lines: do not edit them. */
export interface Snapshot {
  /** Scrollback, then the screen, without trailing blanks or blank rows below the cursor. */
  lines: RichText[];
  cursor: CursorState;
  cols: number;
  rows: number;
  alternate: boolean;
  /** The absolute index of `lines[0]`, or `null` when it cannot be compared with earlier ones. */
  linesOffset: number | null;
  /** Milliseconds. */
  timestamp: number;
  /** Wraps, cell widths and trailing colour, by index into `lines`. Absent if no line has any. */
  details?: (LineDetail | null)[];
  /** The index in `lines` of the screen's top row. Absent when it is `max(0, lines.length - rows)`. */
  screenTop?: number;
  /** The terminal's colours, where they differ from Ghostty's defaults. */
  colors?: ThemeColors;
  /** The window title, if one is set. */
  title?: string;
  /** How the terminal takes input. Only live scenes get it, and only at a line that may be a prompt. */
  lineMode?: {
    canonical: boolean;
    echo: boolean;
    /** The program has stopped to read, and nobody has typed on the cursor's line. */
    awaitsLine?: boolean;
  };
}

/** Refuses what is plainly no snapshot, such as a screen, a session or a recording's frame. */
export function checkSnapshot(owner: string, snapshot: Snapshot): void {
  if (Array.isArray(snapshot?.lines) && typeof snapshot.cursor?.y === "number") return;
  throw new TypeError(
    `${owner} takes a snapshot, as session.snapshot() gives, not ${describeGiven(snapshot)}`,
  );
}

function checkNumber(name: string, value: number): void {
  if (typeof value !== "number" || Number.isNaN(value))
    throw wrongArgument(name, "a number", value);
}

/** The absolute index of the cursor's line. */
export function cursorLineIndex(snapshot: Snapshot): number {
  checkSnapshot("cursorLineIndex", snapshot);
  return (snapshot.linesOffset ?? 0) + snapshot.lines.length - 1 - snapshot.cursor.y;
}

/** The line at an absolute index, if the snapshot holds it. */
export function getLine(snapshot: Snapshot, index: number): RichText | undefined {
  checkSnapshot("getLine", snapshot);
  checkNumber("getLine's index", index);
  return snapshot.lines[index - (snapshot.linesOffset ?? 0)];
}

/** The lines in the absolute range [from, to), without leading and trailing blank ones. */
export function collectLines(snapshot: Snapshot, from: number, to: number): RichText[] {
  checkSnapshot("collectLines", snapshot);
  checkNumber("collectLines's from", from);
  checkNumber("collectLines's to", to);
  const offset = snapshot.linesOffset ?? 0;
  const lines = snapshot.lines.slice(Math.max(0, from - offset), Math.max(0, to - offset));
  const hasText = (line: RichText): boolean => richTextToPlainText(line).trim() !== "";
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}

/**
 * Searches upward over at most `maxLines` lines, starting with the absolute index `from` itself.
 * Returns the absolute index of the first match, or -1.
 */
export function findLineAbove(
  snapshot: Snapshot,
  from: number,
  maxLines: number,
  predicate: (text: string) => boolean,
): number {
  checkSnapshot("findLineAbove", snapshot);
  checkNumber("findLineAbove's from", from);
  checkNumber("findLineAbove's maxLines", maxLines);
  if (typeof predicate !== "function")
    throw wrongArgument("findLineAbove's predicate", "a function", predicate);
  const offset = snapshot.linesOffset ?? 0;
  const first = Math.max(offset, from - maxLines + 1);
  for (let index = Math.min(from, offset + snapshot.lines.length - 1); index >= first; index--) {
    if (predicate(richTextToPlainText(snapshot.lines[index - offset] ?? ""))) return index;
  }
  return -1;
}

/** The index in `lines` of the screen's top row. */
export function screenTopOf(snapshot: Snapshot): number {
  return snapshot.screenTop ?? Math.max(0, snapshot.lines.length - snapshot.rows);
}

/** A line with its detail, by index into `lines`. Rows past the end are blank. */
export function lineAt(snapshot: Snapshot, index: number): Line {
  const content = snapshot.lines[index];
  if (content === undefined) return BLANK_LINE;
  return { content, detail: snapshot.details?.[index] ?? null };
}
