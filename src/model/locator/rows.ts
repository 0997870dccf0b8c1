import { type Cell, cellsOf } from "../cell.js";
import type { Grid } from "../grid.js";
import { cellSizes } from "../line.js";

/** A character that may not be one UTF-16 unit in one cell. Reading widths costs more than text. */
const UNCERTAIN_WIDTH =
  /[^ -\u00ac\u00ae-\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u2070-\u209f\u2190-\u22ff\u2500-\u25fc\u2713\u276f\u2800-\u28ff]/;

/** Stands for a cell that holds a character of several units, or a half of a wide one. */
const OTHER = "\ufffd";

interface Row {
  /** One unit for each cell, without trailing blanks. */
  shapes: string;
  /** Where each cell starts in the row's text, and then its length. `null` if at its column. */
  offsets: number[] | null;
}

function readRow(grid: Grid, row: number): Row {
  const text = grid.texts[row] ?? "";
  const sizes = UNCERTAIN_WIDTH.test(text) ? cellSizes(text, grid.line(row).detail) : undefined;
  if (!sizes) return { shapes: text, offsets: null };
  const offsets: number[] = [];
  let shapes = "";
  let offset = 0;
  for (const size of sizes) {
    offsets.push(offset);
    shapes += size === 1 ? text[offset] : size < 0 ? OTHER + OTHER : OTHER;
    offset += Math.abs(size);
    // The second half has no text, so a character belongs to the span that holds its first cell.
    if (size < 0) offsets.push(offset);
  }
  offsets.push(offset);
  return { shapes, offsets };
}

/** A grid's rows, addressed by column. Each is read when it is first asked for. */
export class Rows {
  static readonly #known = new WeakMap<Grid, Rows>();
  readonly grid: Grid;
  readonly #rows: (Row | undefined)[] = [];
  readonly #cells: (Cell[] | undefined)[] = [];

  private constructor(grid: Grid) {
    this.grid = grid;
  }

  static of(grid: Grid): Rows {
    const rows = Rows.#known.get(grid) ?? new Rows(grid);
    Rows.#known.set(grid, rows);
    return rows;
  }

  /** The row with one UTF-16 unit for each cell, so that an index is a column. */
  shapes(row: number): string {
    return row >= 0 && row < this.grid.rows ? this.#row(row).shapes : "";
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
    let column = from + offset;
    if (this.#row(row).offsets) {
      const target = this.#offset(row, from) + offset;
      for (column = from; this.#offset(row, column + 1) <= target; ) column++;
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
    const { offsets } = this.#row(row);
    if (!offsets) return column;
    return offsets[column] ?? (offsets.at(-1) as number) + column - (offsets.length - 1);
  }

  #row(row: number): Row {
    this.#rows[row] ??= readRow(this.grid, row);
    return this.#rows[row];
  }
}
