import type { Bounds } from "../../grid.js";
import { sentenceOf } from "../labels.js";
import type { Rows } from "../rows.js";
import { armsAt, DOWN, joins, RIGHT } from "./arms.js";
import { type Start, type Turn, turnsAcross, turnsAlong, type View } from "./edges.js";
import { labelsOn } from "./labels.js";

const CUT = / {2}|[|\u2502\u2503\u250c-\u254b\u2551-\u2570]|$/;
const SIZE = /^(?:.* )?[\d.,]+ ?(?:[KMGTP]i?B?|B|Bytes?|%)$/;

/**
 * Whether a tee is the top left corner of a pane of its own, which it is when a title follows it.
 * Any other tee starts a divider. So does one with a size on it, as in `├─Used:──598 MiB─┤`.
 */
export function startsPane({ rows, hidden }: View, row: number, column: number): boolean {
  if (!(armsAt(rows, row, column) & RIGHT)) return false;
  if (!joins(rows, row, column, 1) && !hidden?.(row + 1, column)) return false;
  const turns = turnsAcross({ rows, hidden }, { row, column, down: 1, right: 1 }, true);
  const labels = stretchesOf(rows, row, column, turns)
    .filter((stretch) => stretch[0] === column || ruleIn(rows, row, stretch))
    .flatMap(([from, to]) => labelsOn(rows, row, from, to));
  if (turns.length === 0) {
    // A cover that is not yet known cuts the edge short, at its side or at its margin.
    const length = rows
      .shapes(row)
      .slice(column + 1)
      .search(CUT);
    labels.push(...labelsOn(rows, row, column, column + 1 + length));
  }
  return labels.length > 0 && !SIZE.test(sentenceOf(labels.slice(1)));
}

/** The turns up to the first at which another pane begins, which is then this one's corner. */
function untilNextPane(turns: Turn[], begins: (at: number) => boolean): Turn[] {
  const last = turns.findIndex(({ at, kind }) => kind === "tee" && begins(at));
  if (last < 0) return turns;
  return [...turns.slice(0, last), { at: (turns[last] as Turn).at, kind: "corner" }];
}

/** A corner is better evidence than a cover, and a tee is worse: the frame should go on past it. */
const EVIDENCE = { corner: 2, hidden: 0, tee: -1 };
/** At the far corner, a tee may be where a neighbour joins. */
const FAR_EVIDENCE = { corner: 1.5, tee: 1, hidden: 0 };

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
  const ys = turnsAlong(view, start);
  if (ys.length === 0) return undefined;
  const xs = turnsAcross(view, start);
  if (down < 0 || right < 0) return bestFrame(view, start, xs, ys);
  const ownYs = untilNextPane(ys, (at) => startsPane(view, at, column));
  const ownXs = untilNextPane(xs, (at) => isSideOfPane(view, row, at));
  const nearXs = untilNeighbour(rows, start, ownXs);
  return (
    bestFrame(view, start, nearXs, ownYs) ??
    (nearXs === ownXs ? undefined : bestFrame(view, start, ownXs, ownYs)) ??
    // No frame closes at the next pane, so that one hangs on this one's border from the inside.
    (view.lenient ? bestFrame(view, start, xs, ys) : undefined)
  );
}

/** The stretches of an edge that are in sight, up to its first turn: each between two columns. */
function stretchesOf(rows: Rows, row: number, column: number, turns: Turn[]): [number, number][] {
  const stretches: [number, number][] = [];
  let from = column;
  for (const { at, kind } of turns) {
    // A blank near a cover may be its margin, or just a space in the title.
    if (kind === "hidden" && rows.shape(row, at) === " " && rows.shape(row, at + 1) !== " ")
      continue;
    if (at > from + 1) stretches.push([from, at]);
    if (kind !== "hidden") break;
    from = at;
  }
  return stretches;
}

const ruleIn = (rows: Rows, row: number, [from, to]: [number, number]): string | undefined =>
  /[─━═]|--/.exec(rows.shapes(row).slice(from + 1, to))?.[0];

/** An edge that comes out from under a cover with a title or another kind of line is a neighbour's. */
function untilNeighbour(rows: Rows, { row, column }: Start, turns: Turn[]): Turn[] {
  const [own, ...later] = stretchesOf(rows, row, column, turns);
  if (!own) return turns;
  const titled = ([from, to]: [number, number]): boolean =>
    labelsOn(rows, row, from, to).length > 0;
  const other = later.find((stretch) => {
    const rule = ruleIn(rows, row, stretch);
    return (titled(own) && titled(stretch)) || (rule && rule !== (ruleIn(rows, row, own) ?? rule));
  });
  return other ? turns.filter(({ at }) => at <= other[0]) : turns;
}

/** Whether a pane starts at the tee, or further up the line that runs through it. */
function isSideOfPane(view: View, row: number, column: number): boolean {
  if (startsPane(view, row, column)) return true;
  const { rows } = view;
  if (!joins(rows, row, column, -1)) return false;
  const above = turnsAlong({ rows }, { row, column, down: -1, right: 1 });
  return above.some(({ at }) => startsPane(view, at, column));
}

function bestFrame(view: View, start: Start, xs: Turn[], ys: Turn[]): Traced | undefined {
  const { row, column, down, right } = start;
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
      const near = EVIDENCE[x.kind] + EVIDENCE[y.kind];
      if (near + FAR_EVIDENCE.corner < bestScore) continue;
      farSides[index] ??= kinds(turnsAlong(view, { ...start, column: x.at, right: -right }));
      const farSide = farSides[index].get(y.at);
      if (!farSide) continue;
      const score = near + Math.min(FAR_EVIDENCE[far], FAR_EVIDENCE[farSide]);
      // Among equals, a hidden edge is taken to be near, and a line of tees to be the last.
      if (score < bestScore || (score === bestScore && x.kind !== "tee" && y.kind !== "tee"))
        continue;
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
