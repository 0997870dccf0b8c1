import type { Bounds } from "../../grid.js";
import type { Rows } from "../rows.js";
import { encloses, overlap } from "../spans.js";
import { armsAt, DOWN, isCorner, JOINTS, RIGHT, UP } from "./arms.js";
import type { Start, View } from "./edges.js";
import { startAt, startsPane, type Traced, traceFrame } from "./trace.js";

export interface Frame {
  /** With the border. A side that is out of sight is put where its cover begins. */
  outline: Bounds;
  /** The outlines of the frames that lie over it. */
  covers: Bounds[];
  /** Whether something without a frame was drawn over a side. */
  damaged: boolean;
}

/** How far the blank margin and the shadow of a dialog reach past its frame. */
const MARGIN_ROWS = 2;
const MARGIN_COLUMNS = 4;
const MARGIN = /[ ░▒▓]/;

/** What may stand in for a corner: a scrollbar's arrow, or the mark of a prompt's step. */
const ORNAMENT = /[▲▼◄►◀▶↑↓←→◇◆]/;

function holds(
  { row, column, rows, columns }: Bounds,
  y: number,
  x: number,
  down = 0,
  across = 0,
): boolean {
  return (
    y >= row - down &&
    y < row + rows + down &&
    x >= column - across &&
    x < column + columns + across
  );
}

function onBorder(outline: Bounds, row: number, column: number): boolean {
  return holds(outline, row, column) && !holds(outline, row, column, -1, -1);
}

/** Every corner that could start a frame, and each tee with a title after it. */
function findStarts(rows: Rows): Start[] {
  const starts: Start[] = [];
  for (let row = 0; row < rows.grid.rows; row++) {
    if ((rows.grid.texts[row] as string).search(JOINTS) < 0) continue;
    for (const { 0: shape, index: column } of rows.shapes(row).matchAll(JOINTS)) {
      const arms = armsAt(rows, row, column);
      if (isCorner(arms)) starts.push(startAt(row, column, arms));
      else if (arms & DOWN && arms & RIGHT && startsPane(rows, row, column)) {
        starts.push({ row, column, down: 1, right: 1 });
      } else if (shape === "+" && (arms === DOWN || arms === UP)) {
        // Its rule is out of sight, or begins with a widely padded title.
        starts.push(startAt(row, column, arms | RIGHT));
      }
    }
  }
  return starts;
}

/**
 * The frames on a grid, in reading order. Whole ones are found first. They may then explain the
 * gaps in others, which may in turn explain the gaps in yet others.
 */
export function findFrames(rows: Rows): Frame[] {
  const frames: Frame[] = [];
  let starts = findStarts(rows);
  const isTopLeft = ({ down, right }: Start): boolean => down > 0 && right > 0;

  // A corner on a known border is that frame's own, or a hook of its title. A pane may start there.
  const isExplained = (start: Start): boolean =>
    frames.some(({ outline }) =>
      isTopLeft(start) && !isCorner(armsAt(rows, start.row, start.column))
        ? outline.row === start.row && outline.column === start.column
        : onBorder(outline, start.row, start.column),
    );

  /** Tries each corner that is left, and says whether any gave a frame. */
  function pass(trace: (start: Start) => Frame | undefined): boolean {
    const before = frames.length;
    for (const start of starts) {
      const frame = isExplained(start) ? undefined : trace(start);
      if (frame) frames.push(frame);
    }
    starts = starts.filter((start) => !isExplained(start));
    return frames.length > before;
  }

  function whole(
    view: View,
    start: Start,
    accepts: (traced: Traced) => boolean,
  ): Frame | undefined {
    const traced = traceFrame(view, start);
    if (!traced || !accepts(traced)) return undefined;
    return { outline: traced.outline, covers: [], damaged: !!view.lenient };
  }

  function covered(start: Start, mayCover: (outline: Bounds) => boolean): Frame | undefined {
    const others = frames
      .map(({ outline }) => outline)
      .filter((outline) => !holds(outline, start.row, start.column) && mayCover(outline));
    if (others.length === 0) return undefined;
    const hidden = (row: number, column: number): boolean =>
      others.some(
        (outline) =>
          holds(outline, row, column, MARGIN_ROWS, MARGIN_COLUMNS) &&
          (holds(outline, row, column) || MARGIN.test(rows.shape(row, column))),
      );
    const outline = traceFrame({ rows, hidden }, start)?.outline;
    if (!outline) return undefined;
    const inside = insideOf(outline);
    const covers = others.filter((other) => overlap(other, inside) && !encloses(inside, other));
    return { outline, covers, damaged: false };
  }

  const standsFree = ({ row, column, rows: height, columns }: Bounds): boolean =>
    [row, row + height - 1].every((y) =>
      [column, column + columns - 1].every((x) => isCorner(armsAt(rows, y, x))),
    );
  const ornament = (row: number, column: number): boolean => ORNAMENT.test(rows.shape(row, column));
  const offScreen = (row: number): boolean => row < 0 || row >= rows.grid.rows;

  pass((start) =>
    isTopLeft(start) ? whole({ rows }, start, (traced) => !traced.endsAtTee) : undefined,
  );
  pass((start) => whole({ rows, hidden: ornament }, start, (traced) => traced.hiddenCorners > 0));
  while (pass((start) => covered(start, standsFree)));
  while (pass((start) => covered(start, () => true)));
  pass((start) => (isTopLeft(start) ? whole({ rows }, start, () => true) : undefined));
  pass((start) =>
    isTopLeft(start) ? whole({ rows, lenient: true }, start, () => true) : undefined,
  );
  pass((start) => whole({ rows, hidden: offScreen }, start, () => true));
  return frames.sort(({ outline: a }, { outline: b }) => a.row - b.row || a.column - b.column);
}

export function insideOf({ row, column, rows, columns }: Bounds): Bounds {
  return { row: row + 1, column: column + 1, rows: rows - 2, columns: columns - 2 };
}
