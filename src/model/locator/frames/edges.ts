import type { Rows } from "../rows.js";
import { armsAt, boxArms, DOWN, HORIZONTAL, joins, LEFT, RIGHT, SCROLLBAR, UP } from "./arms.js";

/** A cell on an edge at which a frame could turn. */
export interface Turn {
  /** The column on a horizontal edge, and the row on a vertical one. */
  at: number;
  /** The edge ends at a `corner`, and goes on past a `tee`. */
  kind: "corner" | "tee" | "hidden";
}

export interface View {
  rows: Rows;
  /** Whether something lies over the cell, so that an edge may pass under it or end there. */
  hidden?: (row: number, column: number) => boolean;
  /** Lets a side go on through whatever was drawn over it. */
  lenient?: boolean;
}

/** Where a walk starts, and in which directions (1 or -1) the frame lies from there. */
export interface Start {
  row: number;
  column: number;
  down: number;
  right: number;
}

/**
 * The column of the hook that closes a title, as in `─┐cpu┌─` and `─┤ Name ├─`, if the cell opens
 * one. The same characters with sides below both are two frames.
 */
function closingHook(rows: Rows, { row, down, right }: Start, column: number): number | undefined {
  const shapes = rows.shapes(row);
  let end = column + right;
  while (shapes[end] !== undefined && boxArms(shapes[end] as string) === 0) end += right;
  const mirrored = boxArms(shapes[column] as string) ^ HORIZONTAL;
  if (boxArms(shapes[end] ?? " ") !== mirrored) return undefined;
  if (shapes.slice(Math.min(column, end) + 1, Math.max(column, end)).trim() === "")
    return undefined;
  const joined = (at: number): boolean => joins(rows, row, at, down);
  return joined(column) && joined(end) ? undefined : end;
}

/**
 * The turns along a top or bottom edge. Any text may lie on it, but no other frame's side.
 * `nearest` stops at the first in sight: in a lattice, a whole walk from each joint is quadratic.
 */
export function turnsAcross(view: View, start: Start, nearest = false): Turn[] {
  const { rows, hidden, lenient } = view;
  const { row, down, right } = start;
  const [forward, back] = right > 0 ? [RIGHT, LEFT] : [LEFT, RIGHT];
  const inward = down > 0 ? DOWN : UP;
  const shapes = rows.shapes(row);
  const end = hidden ? rows.grid.columns : shapes.length;
  const turns: Turn[] = [];
  let blanks = 0;
  for (let column = start.column + right; column >= 0 && column < end; column += right) {
    if (hidden?.(row, column)) {
      // A row of text that happens to reach the cover is no edge.
      if (blanks > 2) break;
      turns.push({ at: column, kind: "hidden" });
      continue;
    }
    const shape = shapes[column] ?? " ";
    blanks = shape === " " ? blanks + 1 : 0;
    if (shape === "─" || shape === " ") continue;
    const arms = armsAt(rows, row, column);
    if (arms === 0 || arms === HORIZONTAL) continue;
    const ends = !(arms & forward);
    const hook =
      ends && arms & back && shape !== "+" ? closingHook(rows, start, column) : undefined;
    if (hook !== undefined) {
      column = hook;
      continue;
    }
    const mayTurn = lenient || hidden?.(row + down, column);
    if (
      arms & back &&
      (joins(rows, row, column, down) || (mayTurn && (arms & inward || shape === "+")))
    ) {
      turns.push({ at: column, kind: ends ? "corner" : "tee" });
      if (ends || nearest) break;
    } else if ((arms & HORIZONTAL) !== HORIZONTAL) {
      if (joins(rows, row, column, 1) || joins(rows, row, column, -1)) break;
    }
  }
  return turns;
}

/** The turns along a side, which may hold a scrollbar. */
export function turnsAlong({ rows, hidden, lenient }: View, start: Start): Turn[] {
  const { column, down, right } = start;
  const [forward, back] = down > 0 ? [DOWN, UP] : [UP, DOWN];
  const inward = right > 0 ? RIGHT : LEFT;
  const turns: Turn[] = [];
  // One row past each end of the grid, for a frame that runs off the screen.
  for (let row = start.row + down; row >= -1 && row <= rows.grid.rows; row += down) {
    if (hidden?.(row, column)) {
      turns.push({ at: row, kind: "hidden" });
      continue;
    }
    const shape = rows.shape(row, column);
    if (shape === "│") continue;
    let arms = armsAt(rows, row, column);
    if (shape === "+" && hidden?.(row - down, column)) arms |= back;
    if (shape === "+" && hidden?.(row, column + right)) arms |= inward;
    if (!(arms & back)) {
      if (SCROLLBAR.test(shape) || (lenient && !(arms & forward))) continue;
      break;
    }
    if (arms & inward) turns.push({ at: row, kind: arms & forward ? "tee" : "corner" });
    if (!(arms & forward)) break;
  }
  return turns;
}
