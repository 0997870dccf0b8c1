import { type Cell, cellsOf } from "../model/cell.js";
import type { Grid } from "../model/grid.js";
import { BLANK_LINE } from "../model/line.js";
import { findMatches, positionsOf } from "../model/search.js";
import { attributesOf } from "../render/layout/cell-attributes.js";
import type { MarkedCells } from "../trace/stored-step.js";

const lookOf = (cell: Cell): string =>
  cell.text + cell.width + (cell.styled ? JSON.stringify(attributesOf(cell)) : "");

/** Every stretch of cells that differ. */
export function changedCells(before: Grid, after: Grid): MarkedCells[] {
  const stretches: MarkedCells[] = [];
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
      stretches.push({ row, column: from, columns: to - from });
      from = changed.indexOf(true, to);
    }
  }
  return stretches;
}

/** Every match, as one stretch for each of its rows. */
export function matchedCells(grid: Grid, pattern: RegExp): MarkedCells[] {
  const stretches: MarkedCells[] = [];
  for (const match of findMatches(grid, pattern)) {
    const positions = positionsOf(grid, match);
    for (let row = match.start.row; row <= match.end.row; row++) {
      const columns = positions.filter((cell) => cell.row === row).map((cell) => cell.column);
      const last = row === match.end.row ? match.end.column : (columns.at(-1) ?? 0);
      const [column = 0] = columns;
      stretches.push({ row, column, columns: last + 1 - column });
    }
  }
  return stretches;
}
