import type { Bounds } from "../../grid.js";
import type { Rows } from "../rows.js";
import { armsAt, DOWN, joins, RIGHT } from "./arms.js";
import { type Start, type Turn, turnsAcross, turnsAlong, type View } from "./edges.js";
import { labelsOn } from "./labels.js";

/**
 * Whether a tee is the top left corner of a pane of its own, which it is when a title follows it.
 * Any other tee starts a divider. So does one with a reading on it, as in `├─Used:──598 MiB─┤`.
 */
export function startsPane(rows: Rows, row: number, column: number): boolean {
  if (!(armsAt(rows, row, column) & RIGHT) || !joins(rows, row, column, 1)) return false;
  const start = { row, column, down: 1, right: 1 };
  const shapes = rows.shapes(row);
  let end = turnsAcross({ rows }, start)[0]?.at;
  if (end === undefined) {
    // The edge is cut short by a cover. What is left of it ends at the cover's side or margin.
    const rest = shapes
      .slice(column + 1)
      .search(/ {2}|[|\u2502\u2503\u250c-\u254b\u2551-\u2570]|$/);
    end = column + 1 + rest;
  }
  const labels = labelsOn(rows, row, column, end);
  return labels.length > 0 && !isReading(rows, row, column, end, labels);
}

function isReading(
  rows: Rows,
  row: number,
  left: number,
  right: number,
  labels: string[],
): boolean {
  const endsInNumber = /\d[─ ]?\p{L}{0,4}─?$/u.test(rows.text(row, left, right));
  return (
    labels.length > 1 &&
    (labels[0]?.endsWith(":") ||
      (endsInNumber && labels.length < 4 && /B$/.test(labels.at(-1) ?? "")))
  );
}

/** The turns up to the first at which another pane begins, which is then this one's corner. */
function untilNextPane(turns: Turn[], begins: (at: number) => boolean): Turn[] {
  const last = turns.findIndex(({ at, kind }) => kind === "tee" && begins(at));
  if (last < 0) return turns;
  return [...turns.slice(0, last), { at: (turns[last] as Turn).at, kind: "corner" }];
}

/** A corner is better evidence than a cover, and a tee is worse: the frame should go on past it. */
const EVIDENCE = { corner: 2, hidden: 0, tee: -1 };

export interface Traced {
  /** The frame with its border. */
  outline: Bounds;
  /** How many of its corners are out of sight. */
  hiddenCorners: number;
  /** Whether an edge went on past one of its corners. */
  endsAtTee: boolean;
}

/** The frame that has a corner at `start`: of all that the edges allow, the best attested. */
export function traceFrame(view: View, start: Start): Traced | undefined {
  const { rows } = view;
  const { row, column, down, right } = start;
  const sideTurns = turnsAlong(view, start);
  if (sideTurns.length === 0) return undefined;
  const ys = untilNextPane(
    sideTurns,
    (at) => down > 0 && right > 0 && startsPane(rows, at, column),
  );
  const xs = untilNextPane(
    turnsAcross(view, start),
    (at) => down > 0 && right > 0 && startsPane(rows, row, at),
  );
  const kinds = (turns: Turn[]): Map<number, Turn["kind"]> =>
    new Map(turns.map(({ at, kind }) => [at, kind]));
  const farSides: Map<number, Turn["kind"]>[] = [];
  let best: Traced | undefined;
  let bestScore = -Infinity;
  for (const y of ys) {
    if (Math.abs(y.at - row) < 2) continue;
    const farEdge = kinds(turnsAcross(view, { ...start, row: y.at, down: -down }));
    for (const [index, x] of xs.entries()) {
      const far = farEdge.get(x.at);
      if (!far || Math.abs(x.at - column) < 2) continue;
      const score =
        EVIDENCE[x.kind] + EVIDENCE[y.kind] + (far === "corner" ? 1.5 : far === "tee" ? 1 : 0);
      // Among equals, a hidden edge is taken to be near, and a line of tees to be the last.
      if (score < bestScore || (score === bestScore && x.kind !== "tee" && y.kind !== "tee"))
        continue;
      farSides[index] ??= kinds(turnsAlong(view, { ...start, column: x.at, right: -right }));
      if (!farSides[index].has(y.at)) continue;
      bestScore = score;
      best = {
        outline: {
          row: Math.min(row, y.at),
          column: Math.min(column, x.at),
          rows: Math.abs(y.at - row) + 1,
          columns: Math.abs(x.at - column) + 1,
        },
        hiddenCorners: [x.kind, y.kind, far].filter((kind) => kind === "hidden").length,
        endsAtTee: x.kind === "tee" || y.kind === "tee",
      };
    }
  }
  return best;
}

/** The directions in which a frame would lie from a corner with these arms. */
export function startAt(row: number, column: number, arms: number): Start {
  return { row, column, down: arms & DOWN ? 1 : -1, right: arms & RIGHT ? 1 : -1 };
}
