import type { CellSpan, Grid } from "../../grid.js";
import { areaAround } from "../lines.js";
import { panesIn } from "../panes.js";
import type { Place } from "../place.js";
import { Rows } from "../rows.js";
import { byRow } from "../spans.js";
import { alignedTable } from "./aligned.js";
import { ruledTable, type Table } from "./ruled.js";

const filledCells = ({ cells }: Table): number => cells.flat().filter(Boolean).length;

/** The largest table in an area, or the largest that holds a match. Its header comes first. */
export function readTable(grid: Grid, place: Place): string[][] | undefined {
  const rows = Rows.of(grid);
  const isMatch = place.kind === "text" || place.kind === "line";
  const area = isMatch ? areaAround(grid, place) : place;
  const tables = (read: typeof ruledTable, container: Place): Table[] => {
    // A row that is partly covered has no cells to tell, so the table ends there.
    const lines = byRow(container.spans).map((spans) =>
      spans.length === 1
        ? (spans[0] as CellSpan)
        : { ...(spans[0] as CellSpan), to: spans[0]?.from ?? 0 },
    );
    return lines
      .flatMap((_, start) => read(rows, lines, start) ?? [])
      .filter((table) => !isMatch || table.lines.some(({ row }) => row === place.bounds.row));
  };
  const largest = (found: Table[]): Table | undefined =>
    found.sort((a, b) => filledCells(b) - filledCells(a))[0];
  const containers = isMatch ? [area] : [area, ...panesIn(grid, area)];
  const ruled = largest(
    containers
      .flatMap((one) => tables(ruledTable, one))
      .filter(({ cells }) => (cells[0]?.length ?? 0) > 1),
  );
  return (ruled ?? largest(containers.flatMap((one) => tables(alignedTable, one))))?.cells;
}
