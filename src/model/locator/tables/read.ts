import type { CellSpan, Grid } from "../../grid.js";
import { areaAround } from "../lines.js";
import { contentSpans, type Pane, panesIn } from "../panes.js";
import { isArea, type Place } from "../place.js";
import { Rows } from "../rows.js";
import { byRow } from "../spans.js";
import { alignedTable } from "./aligned.js";
import { ruledTable, type Table } from "./ruled.js";

/** A row of data that is taken for a header may seem to have more columns than the real one. */
const MIN_SHARE_OF_COLUMNS = 0.6;

const filledCells = ({ cells }: Table): number => cells.flat().filter(Boolean).length;
const width = ({ cells }: Table): number => cells[0]?.length ?? 0;

/** The table with the most text, from the highest line that could be its header. */
function largest(tables: readonly Table[]): Table | undefined {
  const best = tables.toSorted((a, b) => filledCells(b) - filledCells(a))[0];
  if (!best) return undefined;
  const holdsIt = (table: Table): boolean => table.lines.at(-1) === best.lines.at(-1);
  return tables.find(
    (table) => holdsIt(table) && width(table) >= MIN_SHARE_OF_COLUMNS * width(best),
  );
}

/** Whether rows that were drawn too wide have pushed the frame's side past its corners. */
function isSkewed(rows: Rows, { outline, spans, framed }: Pane): boolean {
  if (!framed) return false;
  const end = outline.column + outline.columns;
  const sticksOut = (row: number): boolean => rows.shapes(row).length > end;
  const atCorners = sticksOut(outline.row) || sticksOut(outline.row + outline.rows - 1);
  return !atCorners && spans.some(({ row }) => sticksOut(row) && /[|│┃║]$/.test(rows.shapes(row)));
}

function linesIn(rows: Rows, container: Place): CellSpan[] {
  const { grid } = rows;
  const spans = contentSpans(grid, container);
  if (container.kind === "pane" && isSkewed(rows, container as Pane)) {
    return spans.map(({ row, from }) => ({ row, from: from - 1, to: grid.columns }));
  }
  // A row that something covers in the middle has no cells to tell, so a table ends there.
  return byRow(spans).map(([span, other]) =>
    other ? { ...other, to: other.from } : (span as CellSpan),
  );
}

/** The largest table in an area, or the largest that holds a match. Its header comes first. */
export function readTable(grid: Grid, place: Place): string[][] | undefined {
  const rows = Rows.of(grid);
  const isMatch = !isArea(place);
  const containers = isMatch ? [areaAround(grid, place)] : [place, ...panesIn(grid, place)];
  const areas = containers.map((container) => linesIn(rows, container));
  const all = (read: typeof ruledTable): Table[] =>
    areas
      .flatMap((lines) => lines.flatMap((_, start) => read(rows, lines, start) ?? []))
      .filter(({ lines }) => !isMatch || lines.some(({ row }) => row === place.bounds.row));
  return (largest(all(ruledTable)) ?? largest(all(alignedTable)))?.cells;
}
