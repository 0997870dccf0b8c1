import type { CellSpan, Grid } from "../grid.js";
import { ownSpans, paneAround, panesIn } from "./panes.js";
import { isArea, type Place, placeOf, runsOn } from "./place.js";
import { byRow, encloses } from "./spans.js";

/** The rows of an area. Those of each pane inside it are lines of their own. */
export function linesOf(grid: Grid, area: Place): Place[] {
  return [area, ...panesIn(grid, area)].flatMap((container) =>
    byRow(ownSpans(grid, container)).map((spans) => placeOf("line", spans, container)),
  );
}

/** The area in which a match was sought, or a smaller pane that holds all of the match. */
export function areaAround(grid: Grid, match: Place): Place {
  let area = match;
  while (!isArea(area) && area.container) area = area.container;
  const { row, from } = match.spans[0] as CellSpan;
  const pane = paneAround(grid, row, from);
  return pane && encloses(area.bounds, pane.bounds) && encloses(pane.bounds, match.bounds)
    ? pane
    : area;
}

/** The rows of a match within its container, with those that the terminal wrapped them into. */
export function lineAround(grid: Grid, match: Place): Place {
  const area = areaAround(grid, match);
  const { spans } = area;
  const { row, rows } = match.bounds;
  let first = spans.findIndex((span) => span.row >= row);
  let last = spans.findLastIndex((span) => span.row < row + rows);
  while (first > 0 && runsOn(grid, spans[first - 1] as CellSpan, spans[first])) first--;
  while (runsOn(grid, spans[last] as CellSpan, spans[last + 1])) last++;
  return placeOf("line", spans.slice(first, last + 1), area);
}
