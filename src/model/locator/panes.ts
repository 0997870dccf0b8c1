import type { Bounds, CellSpan, Grid } from "../grid.js";
import { armsAt, isCorner, SCROLLBAR, VERTICAL } from "./frames/arms.js";
import { type Frame, findFrames, insideOf } from "./frames/find.js";
import { labelsOn, titleOf, withActiveTab } from "./frames/labels.js";
import type { Label } from "./labels.js";
import type { Place } from "./place.js";
import { Rows } from "./rows.js";
import { byRow, encloses, holdsCell, overlap, spansOf, within, without } from "./spans.js";
import { findSplits, type Split } from "./splits.js";

/** The inside of a frame, or a split. */
export interface Pane extends Place {
  kind: "pane";
  framed: boolean;
  /** It is a multiplexer's, and a program draws in it as on a screen. */
  isTerminal: boolean;
  title: string;
  /** The forms of the title that a pattern may match. */
  names: readonly string[];
  /** Where the title is drawn. */
  labels: readonly Label[];
  outline: Bounds;
  /** The outlines of what lies over it. */
  covers: readonly Bounds[];
}

/** The text on the top edge, or else on a bottom edge that no other pane shares. */
function labelsOf(rows: Rows, { outline, covers }: Frame): Label[] {
  const right = outline.column + outline.columns - 1;
  const on = (row: number): Label[] => {
    if (row < 0 || row >= rows.grid.rows) return [];
    const edge: CellSpan[] = [{ row, from: outline.column + 1, to: right }];
    return covers
      .reduce(without, edge)
      .flatMap(({ from, to }) => labelsOn(rows, row, from - 1, to));
  };
  const top = on(outline.row);
  const bottom = outline.row + outline.rows - 1;
  const inSight = !covers.some((cover) => overlap(cover, { ...outline, rows: 1 }));
  const isOwn = isCorner(armsAt(rows, bottom, outline.column));
  return top.length === 0 && inSight && isOwn ? on(bottom) : top;
}

/** What broke a side without having a frame: it reaches as far as its own background does. */
function framelessCovers(rows: Rows, outline: Bounds): Bounds[] {
  const backdrop = (row: number, column: number): string => {
    const { background, inverse } = rows.cell(row, column);
    return `${background} ${inverse}`;
  };
  const border = backdrop(outline.row, outline.column);
  return spansOf(insideOf(outline)).flatMap(({ row, from, to }) =>
    [from - 1, to].flatMap((side) => {
      const own = backdrop(row, side);
      const intact = armsAt(rows, row, side) & VERTICAL || SCROLLBAR.test(rows.shape(row, side));
      if (intact || own === border) return [];
      const step = side < from ? 1 : -1;
      let last = side;
      while (last + step >= from && last + step < to && backdrop(row, last + step) === own)
        last += step;
      return [{ row, column: Math.min(side, last), rows: 1, columns: Math.abs(last - side) + 1 }];
    }),
  );
}

function paneOf(rows: Rows, frame: Frame): Pane {
  const { outline, damaged } = frame;
  const bounds = insideOf(outline);
  const covers = damaged ? framelessCovers(rows, outline) : frame.covers;
  const spans = covers.reduce(without, spansOf(bounds));
  const labels = withActiveTab(rows, labelsOf(rows, frame));
  return {
    kind: "pane",
    framed: true,
    isTerminal: false,
    bounds,
    spans,
    outline,
    covers,
    labels,
    ...titleOf(labels),
  };
}

function splitPane(split: Split): Pane {
  const spans = spansOf(split.bounds);
  return { kind: "pane", framed: false, spans, covers: [], ...split, ...titleOf(split.labels) };
}

function findPanes(rows: Rows): Pane[] {
  return [...findSplits(rows).map(splitPane), ...findFrames(rows).map((one) => paneOf(rows, one))]
    .filter(({ spans }) => spans.length > 0)
    .sort(({ bounds: a }, { bounds: b }) => a.row - b.row || a.column - b.column);
}

/** Every pane of the grid that is not wholly covered, in the reading order of their top left corners. */
export function panesOf(grid: Grid): Pane[] {
  return Rows.of(grid).once(findPanes);
}

/** For each row, the panes that reach into it. */
function indexPanes({ grid }: Rows): Pane[][] {
  const index = Array.from({ length: grid.rows }, (): Pane[] => []);
  for (const pane of panesOf(grid)) {
    const { row, rows } = pane.bounds;
    for (let at = row; at < row + rows; at++) index[at]?.push(pane);
  }
  return index;
}

/** The panes inside a place, at any depth, but not those that cover it. */
export function panesIn(grid: Grid, place: Place): Pane[] {
  if (place.kind === "screen") return panesOf(grid);
  const { row: top, rows } = place.bounds;
  const near = Rows.of(grid)
    .once(indexPanes)
    .slice(top, top + rows);
  return near
    .flatMap((panes, index) => panes.filter(({ bounds }) => bounds.row === top + index))
    .filter(
      (pane) =>
        pane.bounds !== place.bounds &&
        encloses(place.bounds, pane.bounds) &&
        pane.spans.every(({ row, from }) => holdsCell(place.spans, row, from)),
    );
}

/** The smallest pane whose own cells hold the cell. */
export function paneAround(grid: Grid, row: number, column: number): Pane | undefined {
  const area = ({ bounds }: Pane): number => bounds.rows * bounds.columns;
  return (Rows.of(grid).once(indexPanes)[row] ?? [])
    .filter(
      ({ bounds, spans }) =>
        bounds.column <= column &&
        column < bounds.column + bounds.columns &&
        holdsCell(spans, row, column),
    )
    .sort((a, b) => area(a) - area(b))[0];
}

/** The cells of a place that belong to no pane inside it, nor to such a pane's border. */
export function ownSpans(grid: Grid, place: Place): CellSpan[] {
  const inner = panesIn(grid, place);
  if (inner.length === 0) return [...place.spans];
  const lines: CellSpan[][] = [];
  for (const line of byRow(place.spans)) lines[(line[0] as CellSpan).row] = line;
  for (const { outline } of inner) {
    for (let row = outline.row; row < outline.row + outline.rows; row++) {
      const line = lines[row];
      if (line) lines[row] = without(line, outline);
    }
  }
  return lines.flat();
}

/** The parts of a pane between its vertical dividers, if it has any. */
export function dividedParts(grid: Grid, { outline, bounds, framed }: Pane): Bounds[] {
  if (!framed) return [];
  const rows = Rows.of(grid);
  const end = bounds.column + bounds.columns;
  const joinsSide = (row: number, column: number): boolean =>
    rows.shape(row, column) !== "─" && (armsAt(rows, row, column) & VERTICAL) !== 0;
  const parts: Bounds[] = [];
  let start = bounds.column;
  for (let column = start; column <= end; column++) {
    const divides =
      joinsSide(outline.row, column) || joinsSide(outline.row + outline.rows - 1, column);
    if (column < end && !divides) continue;
    parts.push({ ...bounds, column: start, columns: column - start });
    start = column + 1;
  }
  return parts.length > 1 ? parts : [];
}

const THUMB = /^[ \u2580-\u259f↑↓▲▼▮]+$/;
/** Textual's scrollbar is two cells wide. */
const MAX_SCROLLBAR_COLUMNS = 2;

/** The inside of a pane without a scrollbar that lies within its right edge. */
export function besideScrollbar(rows: Rows, { spans, bounds }: Place): Bounds {
  const end = bounds.column + bounds.columns;
  const edge = spans.filter(({ to }) => to === end);
  const isBar = (at: number): boolean => edge.every(({ row }) => THUMB.test(rows.shape(row, at)));
  let width = 0;
  while (width < MAX_SCROLLBAR_COLUMNS && width < bounds.columns - 1 && isBar(end - width - 1))
    width++;
  const drawn = edge.some(
    ({ row }) =>
      rows
        .shapes(row)
        .slice(end - width, end)
        .trim() !== "",
  );
  return drawn ? { ...bounds, columns: bounds.columns - width } : bounds;
}

/** As `ownSpans`, but without a pane's scrollbar. */
export function contentSpans(grid: Grid, place: Place): CellSpan[] {
  const spans = ownSpans(grid, place);
  return place.kind === "pane" ? within(spans, besideScrollbar(Rows.of(grid), place)) : spans;
}
