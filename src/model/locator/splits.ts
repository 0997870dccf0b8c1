// Panes with no frame around them. An editor ends each of its windows with a status line, above a
// row for commands. A multiplexer draws lines from edge to edge, and has one bar for all its panes.
import type { Bounds, CellSpan } from "../grid.js";
import { boxArms, HORIZONTAL, isCorner, VERTICAL } from "./frames/arms.js";
import { labelsOn } from "./frames/labels.js";
import { type Label, splitLabel } from "./labels.js";
import { backdropOf, commonest } from "./looks.js";
import type { Rows } from "./rows.js";

/** Anything narrower is a gutter, and anything lower a heading over its underline. */
const MIN_COLUMNS = 8;
const MIN_RULED_ROWS = 3;
/** A line that parts the screen into more than this is a lattice. */
const MAX_DEPTH = 16;
const GAP = / {2,}/;

export interface Split {
  bounds: Bounds;
  /** With its status line and the lines that part it from its neighbours. */
  outline: Bounds;
  labels: Label[];
  isTerminal: boolean;
}

const bottomOf = ({ row, rows }: Bounds): number => row + rows - 1;
const across = ({ column, columns }: Bounds, row: number): CellSpan => ({
  row,
  from: column,
  to: column + columns,
});
const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
const rowsOf = (area: Bounds, from: number, to: number): Bounds => ({
  ...area,
  row: from,
  rows: to - from,
});

/** The screen, or a multiplexer's pane: all that one program draws in. */
class Canvas {
  readonly #rows: Rows;
  readonly #area: Bounds;
  #ground: string | undefined;

  constructor(rows: Rows, area: Bounds) {
    this.#rows = rows;
    this.#area = area;
  }

  /** An editor's windows, if it has several. */
  windows(): Split[] {
    const area = this.#area;
    const status = bottomOf(area) - 1;
    if (area.rows < 4 || !this.#isBar(area, status)) return [];
    const whole = rowsOf(area, area.row, status + 1);
    const belowTabs = rowsOf(area, area.row + 1, status + 1);
    const hasTabs = this.#isBar(area, area.row) && this.#divider(belowTabs, 1) !== undefined;
    const windows = this.#windowsIn(hasTabs ? belowTabs : whole, 0);
    // One status line for all windows has nothing where the later ones begin.
    const isOwn = ({ bounds, labels: [first] }: Split): boolean =>
      !!first && first.from - bounds.column < bounds.columns / 2;
    return windows.length > 1 && windows.every(isOwn) ? windows : [];
  }

  /** What the bars at its edge leave, and whether there are any. */
  body(): { body: Bounds; barred: boolean } {
    const area = this.#area;
    const bottom = bottomOf(area);
    const bar = [bottom - 1, bottom].find((row) => row > area.row && this.#isBar(area, row));
    if (bar !== undefined) return { body: rowsOf(area, area.row, bar), barred: true };
    const barred = area.rows > 1 && this.#isBar(area, area.row);
    return { body: barred ? rowsOf(area, area.row + 1, bottom + 1) : area, barred };
  }

  /** The parts between lines. A line across counts only beside a bar or a line down. */
  ruled(body: Bounds, barred: boolean): Split[] {
    const [above, below] = [body.row, bottomOf(body)].map((row) => this.#isRule(body, row));
    const inner = rowsOf(body, body.row + (above ? 1 : 0), bottomOf(body) + (below ? 0 : 1));
    const parts = inner.rows < MIN_RULED_ROWS ? [] : this.#partsOf(inner, barred, 0);
    return (parts.length > 1 ? parts : []).map((bounds) => {
      const row = below ? bottomOf(bounds) + 1 : bounds.row - 1;
      const bare = { bounds, outline: this.#withDivider(bounds), labels: [], isTerminal: true };
      if (row < body.row) return bare;
      const outline = { ...bounds, row: Math.min(row, bounds.row), rows: bounds.rows + 1 };
      const labels = labelsOn(this.#rows, row, bounds.column - 1, bounds.column + bounds.columns);
      return { ...bare, outline: this.#withDivider(outline), labels };
    });
  }

  #windowsIn(area: Bounds, depth: number): Split[] {
    const status = bottomOf(area);
    const parts =
      depth < MAX_DEPTH && (this.#beside(area, this.#divider(area, 1)) ?? this.#stacked(area));
    if (parts) return parts.flatMap((part) => this.#windowsIn(part, depth + 1));
    const labels = splitLabel(this.#rows, across(area, status), GAP);
    return [
      {
        bounds: rowsOf(area, area.row, status),
        outline: this.#withDivider(area),
        labels,
        isTerminal: false,
      },
    ];
  }

  #stacked(area: Bounds): Bounds[] | undefined {
    const last = bottomOf(area);
    const row = range(area.row + 1, last - 1).find((at) => this.#isStatusLine(area, at));
    if (row === undefined) return undefined;
    return [rowsOf(area, area.row, row + 1), rowsOf(area, row + 1, last + 1)];
  }

  #partsOf(area: Bounds, ruled: boolean, depth: number): Bounds[] {
    if (depth >= MAX_DEPTH) return [area];
    const sides = this.#beside(area, this.#divider(area, 0));
    if (sides) return sides.flatMap((side) => this.#partsOf(side, true, depth + 1));
    const end = bottomOf(area) + 1;
    const rule = range(area.row + MIN_RULED_ROWS, ruled ? end - MIN_RULED_ROWS : 0).find((row) =>
      this.#isRule(area, row),
    );
    if (rule === undefined) return [area];
    return [rowsOf(area, area.row, rule), rowsOf(area, rule + 1, end)].flatMap((part) =>
      this.#partsOf(part, true, depth + 1),
    );
  }

  #beside(area: Bounds, divider: number | undefined): Bounds[] | undefined {
    if (divider === undefined) return undefined;
    const columns = divider - area.column;
    return [
      { ...area, columns },
      { ...area, column: divider + 1, columns: area.columns - columns - 1 },
    ];
  }

  /** The column of a line down all of the area but its status line. Only editors use `|`. */
  #divider(area: Bounds, statusRows: 0 | 1): number | undefined {
    const own = range(area.row, bottomOf(area) + 1 - statusRows);
    const runsDown = (row: number, column: number): boolean => {
      const shape = this.#rows.shape(row, column);
      if ((boxArms(shape) & VERTICAL) === VERTICAL) return true;
      return statusRows === 1 && shape === "|";
    };
    return range(area.column + MIN_COLUMNS, area.column + area.columns - MIN_COLUMNS).find(
      (column) =>
        own.every((row) => runsDown(row, column)) &&
        // A selection that crosses the line is a row of a table.
        new Set(own.map((row) => this.#backdrop(row, column))).size === 1,
    );
  }

  #withDivider(bounds: Bounds): Bounds {
    const { column, columns } = this.#area;
    const atEdge = bounds.column + bounds.columns === column + columns;
    return atEdge ? bounds : { ...bounds, columns: bounds.columns + 1 };
  }

  #isRule(area: Bounds, row: number): boolean {
    const arms = (column: number): number => boxArms(this.#rows.shape(row, column));
    const { from, to } = across(area, row);
    if (arms(from) !== HORIZONTAL || arms(to - 1) !== HORIZONTAL) return false;
    return !range(from, to).some((column) => isCorner(arms(column)));
  }

  /** A selected row is a bar as well, so this one must be like the status line that ends the area. */
  #isStatusLine(area: Bounds, row: number): boolean {
    if (!this.#isBar(area, row)) return false;
    const { cursor, cursorVisible } = this.#rows.grid;
    const last = bottomOf(area);
    const end = area.column + area.columns;
    const endsAtRight = (at: number): boolean => {
      const labels = splitLabel(this.#rows, across(area, at), GAP);
      return labels.length > 1 && (labels.at(-1) as Label).to >= end - 2;
    };
    const inTable = [row - 1, row + 1].some(endsAtRight);
    if (endsAtRight(row) && endsAtRight(last) && !inTable) return true;
    const sameColor = this.#backdrop(row, area.column) === this.#backdrop(last, area.column);
    return sameColor && cursorVisible && cursor.row !== row;
  }

  /** Whether a row has text, and from end to end another background than the canvas. */
  #isBar(area: Bounds, row: number): boolean {
    const { from, to } = across(area, row);
    // Most screens are ruled out here, before the colours of other rows are read.
    if (!this.#rows.shapes(row) || !this.#rows.cell(row, to - 1).styled) return false;
    const { column, columns } = this.#area;
    this.#ground ??= commonest(
      range(this.#area.row, bottomOf(this.#area) + 1).flatMap((at) =>
        [1, 2, 4].map((fifth) => this.#backdrop(at, column + Math.floor((fifth * columns) / 5))),
      ),
      String,
    );
    return range(from, to).every(
      (at) => this.#backdrop(row, at) !== this.#ground || boxArms(this.#rows.shape(row, at)) !== 0,
    );
  }

  #backdrop(row: number, column: number): string {
    return backdropOf(this.#rows, this.#rows.cell(row, column)).hex;
  }
}

/** The splits of a screen. An editor's lie inside the multiplexer's pane that it runs in. */
export function findSplits(rows: Rows): Split[] {
  const { grid } = rows;
  const screen = new Canvas(rows, { row: 0, column: 0, rows: grid.rows, columns: grid.columns });
  const windows = screen.windows();
  const { body, barred } = screen.body();
  const ruled = screen.ruled(body, barred);
  if (windows.length > 0 && windows.length >= ruled.length) return windows;
  const windowsIn = (area: Bounds): Split[] => new Canvas(rows, area).windows();
  if (ruled.length > 0) return ruled.flatMap((split) => [split, ...windowsIn(split.bounds)]);
  return barred ? windowsIn(body) : [];
}
