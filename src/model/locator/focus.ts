import { quote } from "../escape.js";
import type { CellSpan, Grid } from "../grid.js";
import { backdropOf, commonest, type Look, lookOfWords, looksIn, standsOut } from "./looks.js";
import { type Pane, paneAround, panesIn, panesOf } from "./panes.js";
import { isArea, type Place } from "./place.js";
import { Rows } from "./rows.js";
import { encloses, holdsCell, spansOf, without } from "./spans.js";

const LINE = /[\u2500-\u259f+|=-]/;

/** The pane that has the focus, or why that cannot be told. */
export type Focus = { pane: Pane; doubt?: undefined } | { pane?: undefined; doubt: string };

/** Panes that look like their peers unless they have the focus: those with the same pane around them. */
function peerGroups(grid: Grid): Pane[][] {
  const parents = new Map<Pane, Pane>();
  // A pane comes after those around it, so the nearest is set last.
  for (const outer of panesOf(grid)) {
    for (const inner of panesIn(grid, outer)) parents.set(inner, outer);
  }
  const groups = new Map<Pane | undefined, Pane[]>();
  for (const pane of panesOf(grid)) {
    const group = groups.get(parents.get(pane)) ?? [];
    groups.set(parents.get(pane), group);
    group.push(pane);
  }
  return [...groups.values()];
}

function borderOf({ grid }: Rows, { outline, bounds, covers }: Pane): CellSpan[] {
  return [bounds, ...covers]
    .reduce(without, spansOf(outline))
    .filter(({ row }) => row >= 0 && row < grid.rows);
}

function frameLook(rows: Rows, pane: Pane): Look | undefined {
  // The line between two splits belongs to both.
  if (!pane.framed) return undefined;
  return commonest(looksIn(rows, borderOf(rows, pane), LINE), ({ key }) => key);
}

function titleLook(rows: Rows, pane: Pane): Look | undefined {
  const corner = pane.framed ? borderOf(rows, pane)[0] : undefined;
  const ground = corner && backdropOf(rows, rows.cell(corner.row, corner.from));
  return lookOfWords(rows, pane.labels, ground);
}

function prominentAmong(rows: Rows, peers: readonly Pane[]): Pane[] {
  const titled = peers.filter(({ labels }) => labels.length > 0);
  const pane =
    peers[standsOut(peers.map((peer) => frameLook(rows, peer)))] ??
    titled[standsOut(titled.map((peer) => titleLook(rows, peer)))];
  return pane ? [pane] : [];
}

function findFocus(rows: Rows): Focus {
  const { grid } = rows;
  const holder = grid.cursorVisible && paneAround(grid, grid.cursor.row, grid.cursor.column);
  const prominent = peerGroups(grid).flatMap((peers) => prominentAmong(rows, peers));
  const signs = [...new Set(holder ? [...prominent, holder] : prominent)];
  // Signs that lie inside one another agree on the innermost.
  const [pane, other] = signs.filter(
    (outer) => !signs.some((inner) => inner !== outer && encloses(outer.bounds, inner.bounds)),
  );
  if (!pane) return { doubt: "no frame or title stands out, and no pane holds the cursor" };
  if (!other) return { pane };
  const describe = (one: Pane): string =>
    `${one.title ? quote(one.title) : `the pane at row ${one.bounds.row}`} ${
      one === holder ? "holds the cursor" : "stands out"
    }`;
  return { doubt: `${describe(pane)}, but ${describe(other)}` };
}

export const focusOf = (grid: Grid): Focus => Rows.of(grid).once(findFocus);

/** A pane if it has the focus, text if it lies in that pane, and of any other area that pane. */
export function withFocus(grid: Grid, place: Place): Place[] {
  const { pane } = focusOf(grid);
  if (!pane) return [];
  if (place.kind !== "pane" && isArea(place) && panesIn(grid, place).includes(pane)) return [pane];
  const isInside =
    place.kind === "pane"
      ? place.bounds === pane.bounds
      : place.spans.every(
          ({ row, from, to }) =>
            holdsCell(pane.spans, row, from) && holdsCell(pane.spans, row, to - 1),
        );
  return isInside ? [place] : [];
}
