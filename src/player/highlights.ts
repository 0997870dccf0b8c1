import { compareCells, joined } from "../model/diff/cells.js";
import type { Grid } from "../model/grid.js";
import { BLANK_LINE } from "../model/line.js";
import { findMatches, positionsOf } from "../model/search.js";
import type { MarkedCells } from "../trace/stored-step.js";

/** Every stretch of cells that were painted otherwise. A row that only moved counts too. */
export function changedCells(before: Grid, after: Grid): MarkedCells[] {
  const stretches: MarkedCells[] = [];
  for (let row = 0; row < after.rows; row++) {
    const earlier = row < before.rows ? before.line(row) : BLANK_LINE;
    if (earlier === after.line(row) && before.colors === after.colors) continue;
    const { text, styles } = compareCells(
      { line: earlier, columns: after.columns, colors: before.colors },
      { line: after.line(row), columns: after.columns, colors: after.colors },
    );
    for (const { from, to } of joined([...text, ...styles]))
      stretches.push({ row, column: from, columns: to - from });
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
