import { type Cell, cellsOf } from "../../model/cell.js";
import type { Grid } from "../../model/grid.js";
import { BLANK_LINE } from "../../model/line.js";
import { findMatches, positionsOf } from "../../model/search.js";
import { attributesOf } from "../layout/cell-attributes.js";
import { CELL_HEIGHT, CELL_WIDTH } from "../layout/metrics.js";
import { rectangle } from "../layout/shape.js";

function cellsPath(row: number, from: number, to: number): string {
  return rectangle(from * CELL_WIDTH, row * CELL_HEIGHT, (to - from) * CELL_WIDTH, CELL_HEIGHT);
}

const lookOf = (cell: Cell): string =>
  cell.text + cell.width + (cell.styled ? JSON.stringify(attributesOf(cell)) : "");

/** Path data around every stretch of cells that differ. */
export function changesPath(before: Grid, after: Grid): string {
  let path = "";
  for (let row = 0; row < after.rows; row++) {
    const earlier = row < before.rows ? before.line(row) : BLANK_LINE;
    if (earlier === after.line(row) && before.colors === after.colors) continue;
    const old = cellsOf(earlier, after.columns, before.colors).map(lookOf);
    const now = cellsOf(after.line(row), after.columns, after.colors);
    const changed = now.map((cell, column) => lookOf(cell) !== old[column]);
    now.forEach((cell, column) => {
      if (cell.width === 0 && changed[column - 1]) changed[column] = true;
    });
    for (let from = changed.indexOf(true); from >= 0; ) {
      const next = changed.indexOf(false, from);
      const to = next < 0 ? after.columns : next;
      path += cellsPath(row, from, to);
      from = changed.indexOf(true, to);
    }
  }
  return path;
}

/** Path data around every match. */
export function matchesPath(grid: Grid, pattern: RegExp): string {
  let path = "";
  for (const match of findMatches(grid, pattern)) {
    const positions = positionsOf(grid, match);
    for (let row = match.start.row; row <= match.end.row; row++) {
      const columns = positions.filter((cell) => cell.row === row).map((cell) => cell.column);
      const last = row === match.end.row ? match.end.column : (columns.at(-1) ?? 0);
      path += cellsPath(row, columns[0] ?? 0, last + 1);
    }
  }
  return path;
}
