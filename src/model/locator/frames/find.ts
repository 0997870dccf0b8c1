import type { Bounds, Position } from "../../grid.js";
import type { Rows } from "../rows.js";
import { encloses, overlap } from "../spans.js";
import { armsAt, DOWN, isCorner, JOINTS, joins, RIGHT } from "./arms.js";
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

/** Each round uncovers one layer of frames. A screen of stray box characters could take many. */
const MAX_ROUNDS = 12;
/** More corners than this that no whole frame explains are a picture, and are not looked into. */
const MAX_LOOSE_CORNERS = 300;

const ASCII_TOP = /^\+[^|\u2500-\u257f]*--\+/;
const ASCII_SIDE = /[|+#]/;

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

/** The cells that the borders of the known frames take. */
class Borders {
  readonly #outlines = new Map<number, Bounds[]>();

  add(outline: Bounds): void {
    for (const row of [outline.row, outline.row + outline.rows - 1]) {
      const known = this.#outlines.get(row);
      if (known) known.push(outline);
      else this.#outlines.set(row, [outline]);
    }
  }

  /** The frames whose top or bottom edge runs through the cell. */
  through(row: number, column: number): Bounds[] {
    return (this.#outlines.get(row) ?? []).filter((outline) => holds(outline, row, column));
  }
}

/** Every corner that could start a frame, and each tee with a title after it. */
function findStarts(rows: Rows): Start[] {
  const starts: Start[] = [];
  for (let row = 0; row < rows.grid.rows; row++) {
    if ((rows.grid.texts[row] as string).search(JOINTS) < 0) continue;
    for (const { 0: shape, index: column } of rows.shapes(row).matchAll(JOINTS)) {
      // A plus sign in a sum or a diff starts nothing.
      if (shape === "+" && ![row - 1, row + 1].some((y) => ASCII_SIDE.test(rows.shape(y, column))))
        continue;
      const arms = armsAt(rows, row, column);
      if (isCorner(arms)) starts.push(startAt(row, column, arms));
      else if (arms & DOWN && arms & RIGHT && startsPane({ rows }, row, column)) {
        starts.push({ row, column, down: 1, right: 1 });
      } else if (shape === "+" && arms === DOWN && ASCII_TOP.test(rows.shapes(row).slice(column))) {
        // Its rule begins after a widely padded title.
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
  const borders = new Borders();
  let starts = findStarts(rows);
  const isTopLeft = ({ down, right }: Start): boolean => down > 0 && right > 0;

  const startsKnownFrame = ({ row, column }: Position): boolean =>
    borders
      .through(row, column)
      .some((outline) => outline.row === row && outline.column === column);

  // A corner on a known border is that frame's own, or a hook of its title. A pane may start there.
  const isExplained = (start: Start): boolean => {
    const { row, column } = start;
    if (borders.through(row, column).length === 0) return false;
    if (!isTopLeft(start) || !joins(rows, row, column, 1)) return true;
    return startsKnownFrame(start);
  };

  /** Tries each corner that is left, and says whether any gave a frame. */
  function pass(trace: (start: Start) => Frame | undefined): boolean {
    const before = frames.length;
    for (const start of starts) {
      const frame = isExplained(start) ? undefined : trace(start);
      if (!frame || startsKnownFrame(frame.outline)) continue;
      frames.push(frame);
      borders.add(frame.outline);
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
    // A frame whose corners join this one's border hangs inside it, and covers nothing.
    const nested = (other: Bounds): boolean =>
      encloses(standsFree(other) ? inside : outline, other);
    const covers = others.filter((other) => overlap(other, inside) && !nested(other));
    return { outline, covers, damaged: false };
  }

  const standsFree = ({ row, column, rows: height, columns }: Bounds): boolean =>
    [row, row + height - 1].every((y) =>
      [column, column + columns - 1].every((x) => isCorner(armsAt(rows, y, x))),
    );
  const ornament = (row: number, column: number): boolean => ORNAMENT.test(rows.shape(row, column));
  const offScreen = (row: number): boolean => row < 0 || row >= rows.grid.rows;

  const fromTopLeft =
    (view: View, accepts = (_: Traced): boolean => true) =>
    (start: Start): Frame | undefined =>
      isTopLeft(start) ? whole(view, start, accepts) : undefined;

  // From the surest reading to the boldest. Each find may let a surer one succeed.
  const readings = [
    (start: Start) => covered(start, standsFree),
    (start: Start) => covered(start, () => true),
    fromTopLeft({ rows, lenient: true }, ({ endsAtTee }) => !endsAtTee),
    fromTopLeft({ rows }),
    fromTopLeft({ rows, lenient: true }),
    (start: Start) => whole({ rows, hidden: offScreen }, start, () => true),
  ];
  pass(fromTopLeft({ rows }, ({ endsAtTee }) => !endsAtTee));
  if (starts.length <= MAX_LOOSE_CORNERS) {
    pass((start) =>
      whole({ rows, hidden: ornament }, start, ({ hiddenCorners }) => hiddenCorners > 0),
    );
    for (let round = 0; round < MAX_ROUNDS && readings.some(pass); round++);
  }
  return frames.sort(({ outline: a }, { outline: b }) => a.row - b.row || a.column - b.column);
}

export function insideOf({ row, column, rows, columns }: Bounds): Bounds {
  return { row: row + 1, column: column + 1, rows: rows - 2, columns: columns - 2 };
}
