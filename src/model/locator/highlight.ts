import type { CellSpan, Grid } from "../grid.js";
import { standingOut, WRITING } from "./backgrounds.js";
import { withoutBars } from "./bars.js";
import { chosenInMenu } from "./menus.js";
import { ownSpans, type Pane, paneAround } from "./panes.js";
import { type Place, placePositions, screenPlace } from "./place.js";
import { pointedAt } from "./pointers.js";
import { Rows } from "./rows.js";
import { holdsCell, spansOf, without } from "./spans.js";

/** What is drawn as selected in one pane, or outside all panes. */
interface Selection {
  /** By row. */
  cells: CellSpan[][];
  /** The rows that count as selected as a whole. */
  lines: CellSpan[];
}

function indexByRow(spans: readonly CellSpan[], rows: number): CellSpan[][] {
  const index = Array.from({ length: rows }, (): CellSpan[] => []);
  for (const span of spans) index[span.row]?.push(span);
  return index;
}

function selectionIn(rows: Rows, pane: Pane | undefined): Selection {
  const { grid } = rows;
  const own = ownSpans(grid, pane ?? screenPlace(grid));
  // The border counts, since the selection may fill most of a small pane.
  const border = pane?.framed ? without(spansOf(pane.outline), pane.bounds) : [];
  const inSight = border.filter(({ row }) => row >= 0 && row < grid.rows);
  const colored = withoutBars(rows, own, standingOut(rows, own, inSight), pane?.isTerminal ?? true);
  const coloredRows = indexByRow(colored, grid.rows);
  const written = (span: CellSpan): number =>
    [...rows.shapesIn(span)].filter((shape) => WRITING.test(shape)).length;
  const marked = (line: CellSpan): number =>
    (coloredRows[line.row] as CellSpan[])
      .filter(({ row, from }) => holdsCell([line], row, from))
      .reduce((sum, run) => sum + written(run), 0);

  // One marked character among others is the cursor of a text field, or a shortcut.
  const partly = own.filter((line) => marked(line) > (written(line) > 1 ? 1 : 0));
  const mostly = partly.filter((line) => 2 * marked(line) >= written(line));
  const usual = pointedAt(rows, own, !!pane && mostly.length > 0);
  const pointed = usual.length + mostly.length > 0 ? usual : chosenInMenu(rows, own);
  const withPointer = own.filter((line) =>
    pointed.some(({ row, from }) => holdsCell([line], row, from)),
  );
  const lines = [...mostly, ...withPointer];
  return {
    cells: indexByRow([...colored, ...pointed], grid.rows),
    // A cursor may cover one cell of a table, or one of several buttons. Badges come in numbers.
    lines: lines.length === 0 && partly.length === 1 ? partly : lines,
  };
}

const noSelections = (): Map<Pane | undefined, Selection> => new Map();

function selectionAround(grid: Grid, row: number, column: number): Selection {
  const selections = Rows.of(grid).once(noSelections);
  const pane = paneAround(grid, row, column);
  const selection = selections.get(pane) ?? selectionIn(Rows.of(grid), pane);
  selections.set(pane, selection);
  return selection;
}

/** Whether all of some text, or a line as a whole, is drawn as selected. */
export function isHighlighted(grid: Grid, place: Place): boolean {
  const rows = Rows.of(grid);
  if (place.kind !== "text") {
    return place.spans.some(({ row, from, to }) => {
      const { cells, lines } = selectionAround(grid, row, from);
      const overlaps = (span: CellSpan): boolean =>
        span.row === row && span.from < to && from < span.to;
      return lines.some(overlaps) && !!cells[row]?.some(overlaps);
    });
  }
  const positions = placePositions(grid, place);
  const written = positions.filter(({ row, column }) => WRITING.test(rows.shape(row, column)));
  return (written.length > 0 ? written : positions).every(({ row, column }) =>
    holdsCell(selectionAround(grid, row, column).cells[row] ?? [], row, column),
  );
}
