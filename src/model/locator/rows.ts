import { type Cell, cellsOf } from "../cell.js";
import type { CellSpan, Grid } from "../grid.js";
import { cellSizes } from "../line.js";

// Reading a row's widths from a live terminal costs several times as much as its text. These
// characters are one UTF-16 unit and always as wide, which a test checks against the emulator.
export const NARROW =
  " -~\\u00a0-\\u00ac\\u00ae-\\u02ff\\u0370-\\u0482\\u2010-\\u2027\\u2030-\\u205e\\u2070-\\u209f\\u2190-\\u2319" +
  "\\u2500-\\u25fc\\u2713-\\u2727\\u276f\\u2800-\\u28ff\\ue000-\\uf8ff";
export const WIDE =
  "\\u3001-\\u3029\\u3041-\\u3096\\u30a0-\\u30ff\\u4e00-\\u9fff\\uac00-\\ud7a3\\uff01-\\uff60";
const NOT_NARROW = new RegExp(`[^${NARROW}]`);
const UNKNOWN_WIDTH = new RegExp(`[^${NARROW}${WIDE}]`);
const EACH_WIDE = new RegExp(`[${WIDE}]`, "g");

/** Stands for a cell that holds a character of several units, or the first half of a wide one. */
const OTHER = "\ufffd";
const SECOND_HALF = "\ufffc";

/** From this column on, a cell's offset in the row's text is its column plus `by`. */
interface Shift {
  column: number;
  by: number;
}

interface Row {
  /** One unit for each cell, without trailing blanks. */
  shapes: string;
  /** Whether each cell is one unit of the row's text, so that an offset is a column. */
  plain: boolean;
  /** As in `LineDetail.cells`. Without them, each character is one unit. */
  sizes?: number[];
  shifts?: Shift[];
}

function readRow(grid: Grid, row: number): Row {
  const text = grid.texts[row] ?? "";
  if (!NOT_NARROW.test(text)) return { shapes: text, plain: true };
  if (!grid.stored && !UNKNOWN_WIDTH.test(text)) {
    return { shapes: text.replace(EACH_WIDE, OTHER + SECOND_HALF), plain: false };
  }
  const sizes = cellSizes(text, grid.line(row).detail);
  if (!sizes) return { shapes: text, plain: true };
  let shapes = "";
  let offset = 0;
  for (const size of sizes) {
    shapes += size === 1 ? text[offset] : size < 0 ? OTHER + SECOND_HALF : OTHER;
    offset += Math.abs(size);
  }
  return { shapes, plain: false, sizes };
}

/** A second half has no text, so a wide character belongs to the span that holds its first cell. */
function shiftsOf({ shapes, sizes }: Row): Shift[] {
  const shifts: Shift[] = [];
  let by = 0;
  if (!sizes) {
    for (let at = shapes.indexOf(OTHER); at >= 0; at = shapes.indexOf(OTHER, at + 2)) {
      shifts.push({ column: at + 2, by: --by });
    }
    return shifts;
  }
  let column = 0;
  for (const size of sizes) {
    if (size !== 1) {
      by += Math.abs(size) - 1;
      shifts.push({ column: column + 1, by });
      if (size < 0) shifts.push({ column: column + 2, by: --by });
    }
    column += size < 0 ? 2 : 1;
  }
  return shifts;
}

// Kept on the grid: with a WeakMap, the collector holds on to each short-lived grid for longer.
const ROWS = Symbol("rows");

/** A grid's rows, addressed by column. Each is read when it is first asked for. */
export class Rows {
  readonly grid: Grid;
  readonly #rows: (Row | undefined)[] = [];
  readonly #cells: (Cell[] | undefined)[] = [];
  readonly #derived = new Map<unknown, unknown>();

  private constructor(grid: Grid) {
    this.grid = grid;
  }

  static of(grid: Grid & { [ROWS]?: Rows }): Rows {
    if (!grid[ROWS]) Object.defineProperty(grid, ROWS, { value: new Rows(grid) });
    return grid[ROWS] as Rows;
  }

  /** What `derive` makes of these rows. It runs on the first call alone. */
  once<Value>(derive: (rows: Rows) => Value): Value {
    if (!this.#derived.has(derive)) this.#derived.set(derive, derive(this));
    return this.#derived.get(derive) as Value;
  }

  /** The row with one UTF-16 unit for each cell, so that an index is a column. */
  shapes(row: number): string {
    return row >= 0 && row < this.grid.rows ? this.#row(row).shapes : "";
  }

  shapesIn({ row, from, to }: CellSpan): string {
    return this.shapes(row).slice(from, to);
  }

  /** A space for an empty cell, also off the grid. */
  shape(row: number, column: number): string {
    return this.shapes(row)[column] ?? " ";
  }

  /** The text of the cells from `from` up to `to`, blanks included. */
  text(row: number, from: number, to: number): string {
    const start = this.#offset(row, from);
    const end = this.#offset(row, to);
    return (this.grid.texts[row] ?? "").slice(start, end).padEnd(end - start);
  }

  /** The cells of the character that lies `offset` units into the text that starts at `from`. */
  characterAt(row: number, from: number, offset: number): { from: number; to: number } {
    const target = this.#offset(row, from) + offset;
    // The last column that starts at or before the target. No cell has less than half a unit.
    let [column, end] = [from, from + 2 * offset + 2];
    while (end - column > 1) {
      const middle = (column + end) >> 1;
      if (this.#offset(row, middle) <= target) column = middle;
      else end = middle;
    }
    return { from: column, to: column + (this.isSecondHalf(row, column + 1) ? 2 : 1) };
  }

  isSecondHalf(row: number, column: number): boolean {
    return this.#offset(row, column) === this.#offset(row, column + 1);
  }

  cell(row: number, column: number): Cell {
    const { grid } = this;
    this.#cells[row] ??= cellsOf(grid.line(row), grid.columns, grid.colors);
    return this.#cells[row][column] as Cell;
  }

  #offset(row: number, column: number): number {
    const read = this.#row(row);
    if (read.plain) return column;
    read.shifts ??= shiftsOf(read);
    return column + (read.shifts.findLast((shift) => shift.column <= column)?.by ?? 0);
  }

  #row(row: number): Row {
    this.#rows[row] ??= readRow(this.grid, row);
    return this.#rows[row];
  }
}
