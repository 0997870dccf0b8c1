import { type RichText, richTextToPlainText, type Snapshot } from "../../model/index.js";
import type { SceneEvent } from "../contract.js";
import {
  endIndex,
  firstIndex,
  joinWrapped,
  lineEnd,
  lineStart,
  type Row,
  rowAt,
  rowsBetween,
  sameLines,
  screenStart,
  textOf,
} from "./rows.js";

/** How much of a command's output has been reported. */
export interface Progress {
  /** The first row that is not yet in a message. */
  next: number;
  /** The rows of the last message, which end at `next` and may yet be overwritten. */
  last: readonly Row[];
  /** The last line reported, by which the place is found again after a reflow. */
  anchor: string;
  /** The snapshot that was read last. */
  seen?: Snapshot;
}

/** Reports what changed in the rows before `limit`. */
export function readOutput(
  snapshot: Snapshot,
  progress: Progress,
  limit: number,
): { progress: Progress; events: SceneEvent[] } {
  const events: SceneEvent[] = [];
  let { next, last } = progress;
  const start = next - last.length;
  const changed = progress.seen ? firstChange(snapshot, progress.seen, limit) : limit;
  if (limit < start || (changed < start && changed === screenStart(snapshot))) {
    // Earlier messages were cleared or repainted. They stand, and what replaced them is new.
    next = changed;
    last = [];
  } else if (last.length > 0 && next > firstIndex(snapshot)) {
    const evicted = last.slice(0, Math.max(0, firstIndex(snapshot) - start));
    // A line that never ends is cut into messages, so that what is kept stays bounded.
    const end = evicted.length > 0 ? next : Math.max(next, lineEnd(snapshot, next - 1));
    const held = outputRows(snapshot, start + evicted.length, Math.min(limit, end));
    const rows = withoutTrailingBlanks([...evicted, ...held]);
    if (!sameLines(rows.map(contentOf), last.map(contentOf))) {
      const content = rows.length > 0 ? joinWrapped(rows) : null;
      events.push({ type: "last_message_updated", content });
    }
    next = start + rows.length;
    last = rows;
  }

  const from = Math.max(next, firstIndex(snapshot));
  const fresh = withoutTrailingBlanks(outputRows(snapshot, from, limit));
  if (fresh.length > 0) {
    next = from + fresh.length;
    last = fresh.slice(fresh.findIndex(hasText));
    events.push({ type: "message_created", content: joinWrapped(last) });
  }
  const anchor = events.length > 0 && last.length > 0 ? lastLineOf(last) : progress.anchor;
  return { progress: { next, last, anchor, seen: snapshot }, events };
}

/** The first row of the screen whose text is not what it was, or else `limit`. */
export function firstChange(snapshot: Snapshot, seen: Snapshot, limit: number): number {
  let index = Math.min(screenStart(snapshot), limit);
  while (index < limit && rowAt(seen, index).text === rowAt(snapshot, index).text) index++;
  return index;
}

/** After a resize, goes on below the last line reported, or else at `fallback`. */
export function findAgain(snapshot: Snapshot, anchor: string, fallback: number): Progress {
  for (let end = Math.min(fallback + 1, endIndex(snapshot)); end > firstIndex(snapshot); ) {
    const start = lineStart(snapshot, end - 1);
    const text = textOf(rowsBetween(snapshot, start, end)).trimEnd();
    if (text === anchor) return { next: Math.min(end, fallback + 1), last: [], anchor };
    end = start;
  }
  return { next: fallback, last: [], anchor };
}

export function lastLineOf(rows: readonly Row[]): string {
  const start = rows.findLastIndex((row, index) => !row.wrapped && index < rows.length - 1) + 1;
  return textOf(rows.slice(start)).trimEnd();
}

const contentOf = (row: Row): RichText => row.content;
const hasText = (row: Row): boolean => row.text.trim() !== "";

function withoutTrailingBlanks(rows: Row[]): Row[] {
  return rows.slice(0, rows.findLastIndex(hasText) + 1);
}

function outputRows(snapshot: Snapshot, from: number, to: number): Row[] {
  const rows = rowsBetween(snapshot, from, to);
  if (rows.length > 0) rows[rows.length - 1] = withoutEndMark(rowAt(snapshot, to - 1));
  return rows;
}

/** zsh ends output that lacks a newline with an inverse % or #, and pads it until it wraps. */
function withoutEndMark(row: Row): Row {
  if (!row.wrapped || typeof row.content === "string") return row;
  const mark = row.content.at(-1);
  if (typeof mark !== "object" || !mark.v || !/^[%#]$/.test(mark.t)) return row;
  const runs = row.content.slice(0, -1);
  const text = richTextToPlainText(runs);
  const content: RichText = runs.every((run) => typeof run === "string") ? text.trimEnd() : runs;
  return { ...row, content, text, wrapped: false };
}
