import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import {
  describeCursor,
  gridOf,
  type Line,
  lineAt,
  richTextToPlainText,
  type Snapshot,
  sameLine,
  screenTopOf,
} from "../model/index.js";

export interface DiffLine extends Line {
  kind: "same" | "removed" | "added";
  /** The absolute index: in the earlier snapshot for a removed line, else in the later. */
  line: number;
  text: string;
}

export interface SnapshotDiff {
  /** What changed besides the lines. */
  changes: { what: string; from: string; to: string }[];
  hunks: DiffLine[][];
}

/** Past this many edits the search is quadratic, and the lines are shown as all replaced. */
const MAX_EDITS = 1000;

const PROPERTIES: Record<string, (snapshot: Snapshot) => string> = {
  size: ({ cols, rows }) => `${cols}x${rows}`,
  screen: ({ alternate }) => (alternate ? "alternate" : "primary"),
  cursor(snapshot) {
    const grid = gridOf(snapshot);
    const place = describeCursor({ ...grid, cursorVisible: true }).replace("cursor at ", "");
    return grid.cursorVisible ? place : `${place} (hidden)`;
  },
  "top line": (snapshot) => String((snapshot.linesOffset ?? 0) + screenTopOf(snapshot)),
  offset: ({ linesOffset }) => String(linesOffset),
  title: ({ title }) => JSON.stringify(title ?? ""),
  colours: ({ colors }) => JSON.stringify(colors ?? {}),
};

export function sameLines(a: Snapshot, b: Snapshot): boolean {
  return (
    a.lines.length === b.lines.length &&
    a.lines.every((_, index) => sameLine(lineAt(a, index), lineAt(b, index)))
  );
}

/** Equal in everything but time. */
export function sameSnapshot(a: Snapshot, b: Snapshot): boolean {
  const rest = (snapshot: Snapshot): unknown[] => {
    const { cursor, cols, rows, alternate, linesOffset, colors, title } = snapshot;
    return [cursor, cols, rows, alternate, linesOffset, screenTopOf(snapshot), colors, title];
  };
  return sameLines(a, b) && isDeepStrictEqual(rest(a), rest(b));
}

function linesOf(snapshot: Snapshot): DiffLine[] {
  return snapshot.lines.map((content, index) => ({
    kind: "same",
    line: (snapshot.linesOffset ?? 0) + index,
    text: richTextToPlainText(content),
    ...lineAt(snapshot, index),
  }));
}

function editScript(before: DiffLine[], after: DiffLine[]): DiffLine[] {
  const parts = diffArrays(before, after, { comparator: sameLine, maxEditLength: MAX_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return parts.flatMap(({ value, added, removed }) =>
    value.map((line): DiffLine => {
      return { ...line, kind: added ? "added" : removed ? "removed" : "same" };
    }),
  );
}

function hunksOf(script: DiffLine[], context: number): DiffLine[][] {
  const ranges: [number, number][] = [];
  for (const [index, { kind }] of script.entries()) {
    if (kind === "same") continue;
    const last = ranges.at(-1);
    if (last && index - context <= last[1]) last[1] = index + context + 1;
    else ranges.push([Math.max(0, index - context), index + context + 1]);
  }
  return ranges.map(([from, to]) => script.slice(from, to));
}

/**
 * With `successive`, the snapshots are of one terminal, and lines that only left the scrollback
 * between them are not shown as removed.
 */
export function diffSnapshots(
  before: Snapshot,
  after: Snapshot,
  { context = 3, successive = false } = {},
): SnapshotDiff {
  const changes = Object.entries(PROPERTIES)
    .map(([what, describe]) => ({ what, from: describe(before), to: describe(after) }))
    .filter(({ from, to }) => from !== to);
  const shift = successive ? (after.linesOffset ?? 0) - (before.linesOffset ?? 0) : 0;
  const kept = linesOf(before).slice(Math.max(0, Math.min(shift, screenTopOf(before))));
  return { changes, hunks: hunksOf(editScript(kept, linesOf(after)), context) };
}
