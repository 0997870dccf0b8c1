import { isDeepStrictEqual } from "node:util";
import { hunksOf } from "../model/diff/describe.js";
import {
  type Difference,
  differenceOf,
  type NumberedRow,
  type RowChange,
  type Sheet,
} from "../model/diff/difference.js";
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

/** A difference as `dump --json` prints it. */
export interface SnapshotDiff {
  /** What changed besides the lines. */
  changes: { what: string; from: string; to: string }[];
  hunks: DiffLine[][];
}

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

function sheetOf(snapshot: Snapshot, skipped = 0): Sheet {
  const facts = Object.entries(PROPERTIES).map(([what, describe]) => [what, describe(snapshot)]);
  return {
    columns: snapshot.cols,
    lines: snapshot.lines.map((_, index) => lineAt(snapshot, index)).slice(skipped),
    colors: snapshot.colors,
    firstRow: (snapshot.linesOffset ?? 0) + skipped,
    facts: Object.fromEntries(facts),
  };
}

/**
 * With `successive`, the snapshots are of one terminal, and lines that only left the scrollback
 * between them are not shown as removed.
 */
export function diffSnapshots(before: Snapshot, after: Snapshot, successive = false): Difference {
  const shift = successive ? (after.linesOffset ?? 0) - (before.linesOffset ?? 0) : 0;
  const left = Math.max(0, Math.min(shift, screenTopOf(before)));
  return differenceOf(sheetOf(before, left), sheetOf(after));
}

function diffLines(change: RowChange): DiffLine[] {
  const entry = (kind: DiffLine["kind"], { row, line }: NumberedRow): DiffLine => {
    return { kind, line: row, text: richTextToPlainText(line.content), ...line };
  };
  if (change.kind === "same") return [entry("same", change.after)];
  return [
    ...(change.kind === "added" ? [] : [entry("removed", change.before)]),
    ...(change.kind === "removed" ? [] : [entry("added", change.after)]),
  ];
}

export function asHunks({ rows, facts }: Difference, context: number): SnapshotDiff {
  const hunks = hunksOf(rows, context, ({ kind }) => kind !== "same");
  return { changes: facts, hunks: hunks.map((hunk) => hunk.flatMap(diffLines)) };
}
