import type { Cell } from "../cell.js";
import { Color } from "../color.js";
import type { CellSpan, Grid } from "../grid.js";
import { baseColors } from "../theme.js";
import { ownSpans, type Pane, paneAround } from "./panes.js";
import { type Place, placePositions, screenPlace } from "./place.js";
import { pointedAt } from "./pointers.js";
import { Rows } from "./rows.js";
import { holdsCell, spansOf } from "./spans.js";

/** A patch of colour this tall is a surface, such as a button's face, unless it is all text. */
const SURFACE_ROWS = 3;
/** Backgrounds nearer than this in RGB are shades of one colour: stripes, or a table's head. */
const FAINT_DISTANCE = 48;

/** Cells of one background in one row. */
interface Run extends CellSpan {
  color: Color;
  inverse: boolean;
  written: boolean;
}

const distance = (a: Color, b: Color): number => Math.hypot(a.r - b.r, a.g - b.g, a.b - b.b);
const TEXT = /[^ \u2500-\u259f]/;

function runsOf(rows: Rows, spans: readonly CellSpan[]): Run[] {
  const base = baseColors(rows.grid.colors);
  const [foreground, background] = [Color.parse(base.foreground), Color.parse(base.background)];
  const backdrop = (cell: Cell): Color =>
    cell.inverse ? (cell.foreground ?? foreground) : (cell.background ?? background);
  const runs: Run[] = [];
  for (const { row, from, to } of spans) {
    let run: Run | undefined;
    for (let column = from; column < to; column++) {
      const cell = rows.cell(row, column);
      const color = backdrop(cell);
      if (!run || run.inverse !== cell.inverse || distance(run.color, color) > 0) {
        run = { row, from: column, to: column, color, inverse: cell.inverse, written: false };
        runs.push(run);
      }
      run.to++;
      run.written ||= TEXT.test(cell.text);
    }
  }
  return runs;
}

/** The run whose background fills most cells. */
function commonest(runs: readonly Run[]): Run | undefined {
  const cells = new Map<string, number>();
  for (const { color, from, to } of runs)
    cells.set(color.hex, (cells.get(color.hex) ?? 0) + to - from);
  const most = Math.max(...cells.values());
  return runs.find(({ color }) => cells.get(color.hex) === most);
}

/** The runs of one background that touch each other from row to row. */
function patchesOf(runs: readonly Run[]): Run[][] {
  const patches: Run[][] = [];
  const open = new Map<string, Run[][]>();
  for (const run of runs) {
    const touches = ({ row, from, to }: Run): boolean =>
      row === run.row - 1 && from < run.to && run.from < to;
    const same = open.get(run.color.hex) ?? [];
    open.set(run.color.hex, same);
    const patch = same.find((other) => other.some(touches));
    if (patch) patch.push(run);
    else {
      same.push([run]);
      patches.push(same.at(-1) as Run[]);
    }
  }
  return patches;
}

const rowCount = (runs: readonly Run[]): number => new Set(runs.map(({ row }) => row)).size;

/** The runs with text that stand out from the background of their container. */
function standingOut(rows: Rows, own: readonly CellSpan[], around: readonly CellSpan[]): Run[] {
  const ground = commonest(runsOf(rows, around));
  if (!ground) return [];
  const runs = runsOf(rows, own);
  const textRows = rowCount(runs.filter(({ written }) => written));
  const marked = patchesOf(runs.filter(({ color }) => distance(color, ground.color) > 0))
    .filter((patch) => {
      const height = rowCount(patch);
      if (height < SURFACE_ROWS) return true;
      const allText = rowCount(patch.filter(({ written }) => written)) === height;
      return allText && (height < textRows || patch.every(({ inverse }) => inverse));
    })
    .flat()
    .filter(({ written }) => written);
  const isFaint = ({ color, inverse }: Run): boolean =>
    !inverse && distance(color, ground.color) < FAINT_DISTANCE;
  const [faint, strong] = [marked.filter(isFaint), marked.filter((run) => !isFaint(run))];
  // A faint shade is a selection only when one row has it, and no wide run beside it is stronger.
  const lone = faint.filter(
    (run) =>
      rowCount(faint.filter(({ color }) => distance(color, run.color) === 0)) === 1 &&
      !strong.some(
        ({ row, from, to }) =>
          row !== run.row &&
          2 * (to - from) > run.to - run.from &&
          from < run.to &&
          run.from < to &&
          inOneBlock(runs, row, run.row),
      ),
  );
  return [...strong, ...lone];
}

/** Whether every row from one to the other has text. */
function inOneBlock(runs: readonly Run[], a: number, b: number): boolean {
  const between = runs.filter(
    ({ row, written }) => written && row >= Math.min(a, b) && row <= Math.max(a, b),
  );
  return rowCount(between) === Math.abs(a - b) + 1;
}

/** What is drawn as selected in one pane, or outside all panes. */
export interface Selection {
  cells: CellSpan[];
  /** The parts of rows that count as selected as a whole. */
  lines: CellSpan[];
}

function selectionIn(rows: Rows, container: Place): Selection {
  const own = ownSpans(rows.grid, container);
  // With the border, since the selection may fill most of a small pane.
  const border = container.kind === "pane" ? borderOf(rows.grid, container as Pane) : [];
  const colored = standingOut(rows, own, [...own, ...border]);
  const written = ({ row, from, to }: CellSpan): number =>
    rows
      .shapes(row)
      .slice(from, to)
      .replace(/[ \u2500-\u259f]/g, "").length;
  const on = (line: CellSpan): Run[] =>
    colored.filter(({ row, from }) => row === line.row && from >= line.from && from < line.to);
  const mostly = own.filter((line) => {
    const marked = on(line).reduce((sum, run) => sum + written(run), 0);
    return marked > 0 && 2 * marked >= written(line) && (marked > 1 || written(line) === 1);
  });
  const pointed = pointedAt(rows, own, container.kind === "pane" && mostly.length > 0);
  const lines = [
    ...mostly,
    ...own.filter((line) =>
      pointed.some(({ row, from }) => row === line.row && holdsCell([line], row, from)),
    ),
  ];
  // A cursor that covers one cell of a table, or one of a row of buttons. Badges come in numbers.
  const partly = own.filter((line) => on(line).some((run) => written(run) > 1));
  return {
    cells: [...colored, ...pointed],
    lines: lines.length === 0 && partly.length === 1 ? partly : lines,
  };
}

function borderOf(grid: Grid, { outline, bounds }: Pane): CellSpan[] {
  return spansOf(outline)
    .filter(({ row }) => row >= 0 && row < grid.rows)
    .flatMap(({ row, from, to }) =>
      row < bounds.row || row >= bounds.row + bounds.rows
        ? [{ row, from, to }]
        : [from, to - 1].map((column) => ({ row, from: column, to: column + 1 })),
    );
}

const known = new WeakMap<Grid, Map<Pane | undefined, Selection>>();

function selectionAround(grid: Grid, row: number, column: number): Selection {
  const selections = known.get(grid) ?? new Map<Pane | undefined, Selection>();
  known.set(grid, selections);
  const pane = paneAround(grid, row, column);
  const selection = selections.get(pane) ?? selectionIn(Rows.of(grid), pane ?? screenPlace(grid));
  selections.set(pane, selection);
  return selection;
}

/** Whether all of some text, or a line as a whole, is drawn as selected. */
export function isHighlighted(grid: Grid, place: Place): boolean {
  const rows = Rows.of(grid);
  const positions = placePositions(grid, place);
  const written = positions.filter(({ row, column }) => TEXT.test(rows.shape(row, column)));
  if (place.kind === "text") {
    return (written.length > 0 ? written : positions).every(({ row, column }) =>
      holdsCell(selectionAround(grid, row, column).cells, row, column),
    );
  }
  return written.some(({ row, column }) => {
    const { cells, lines } = selectionAround(grid, row, column);
    return holdsCell(lines, row, column) && holdsCell(cells, row, column);
  });
}
