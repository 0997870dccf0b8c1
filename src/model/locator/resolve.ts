import type { CellSpan, Grid } from "../grid.js";
import type { Pattern } from "../search.js";
import { styleDifferences } from "../style.js";
import {
  type LocatorData,
  type LocatorLink,
  type PatternData,
  patternFrom,
  type RegionOptions,
} from "./data.js";
import { focusOf, withFocus } from "./focus.js";
import { isHighlighted } from "./highlight.js";
import { lineAround, linesOf } from "./lines.js";
import { type Pane, panesIn } from "./panes.js";
import { isArea, type Place, placeOf, placePositions, screenPlace } from "./place.js";
import { Rows } from "./rows.js";
import { within } from "./spans.js";
import { findInLabels, findLinks, findText, textExpression } from "./text-search.js";

/** What a locator finds on one grid. */
export interface Resolution {
  links: LocatorData;
  /** In reading order. */
  places: Place[];
  /** The index of the first link that found nothing. */
  emptyAt: number | null;
  /** What that link had to work on. */
  searched: Place[];
  /** Whether a container is missing or the focus unknown, so that finding nothing proves nothing. */
  vacuous: boolean;
}

/**
 * Says whether a match of text, of a title or of a link counts. `pattern` is the text that found it.
 * With `excludes`, the match takes a place out of the result.
 */
export type Counts = (match: Place, pattern?: Pattern, excludes?: boolean) => boolean;

function regionOf(place: Place, { row = 0, column = 0, rows, columns }: RegionOptions): Place[] {
  const { bounds } = place;
  const spans = within(place.spans, {
    row: bounds.row + (row < 0 ? bounds.rows + row : row),
    column: bounds.column + (column < 0 ? bounds.columns + column : column),
    rows: rows ?? Infinity,
    columns: columns ?? Infinity,
  });
  return spans.length > 0 ? [placeOf("region", spans, place)] : [];
}

const ALL: Counts = () => true;

function textIn(grid: Grid, place: Place, text: PatternData, counts: Counts): Place[] {
  const pattern = patternFrom(text);
  return findText(grid, place, pattern).filter((match) => counts(match, pattern));
}

function hasTitle(grid: Grid, pane: Pane, title: Pattern, counts: Counts): boolean {
  const expression = textExpression(title);
  if (!pane.names.some((name) => name.search(expression) >= 0)) return false;
  const matches = findInLabels(grid, pane.labels, title);
  // With an anchor it may fit only a form of the title, such as that without its brackets.
  if (matches.length === 0) return counts(placeOf("text", [...pane.labels], pane));
  return matches.some((spans) => counts(placeOf("text", spans, pane), title));
}

function passes(
  grid: Grid,
  place: Place,
  link: LocatorLink & { type: "filter" },
  counts: Counts,
): boolean {
  const { style, hasText, hasNotText } = link;
  if (hasText !== undefined && textIn(grid, place, hasText, counts).length === 0) return false;
  const excludes: Counts = (match, pattern) => counts(match, pattern, true);
  if (hasNotText !== undefined && textIn(grid, place, hasNotText, excludes).length > 0)
    return false;
  if (!style) return true;
  const rows = Rows.of(grid);
  return placePositions(grid, place).every(
    ({ row, column }) => styleDifferences(rows.cell(row, column), style, grid.colors).length === 0,
  );
}

function follow(
  grid: Grid,
  place: Place,
  link: Exclude<LocatorLink, { type: "nth" }>,
  counts: Counts,
): Place[] {
  switch (link.type) {
    case "text":
      return textIn(grid, place, link.text, counts);
    case "link":
      return findLinks(grid, place, patternFrom(link.url)).filter((match) => counts(match));
    case "pane": {
      if (link.title === undefined) return panesIn(grid, place);
      const title = patternFrom(link.title);
      return panesIn(grid, place).filter((pane) => hasTitle(grid, pane, title, counts));
    }
    case "region":
      return regionOf(place, link);
    case "filter":
      return passes(grid, place, link, counts) ? [place] : [];
    case "highlighted":
      return (isArea(place) ? linesOf(grid, place) : [place]).filter((one) =>
        isHighlighted(grid, one),
      );
    case "focused":
      return withFocus(grid, place);
    case "line":
      return isArea(place) ? linesOf(grid, place) : [lineAround(grid, place)];
  }
}

/** In reading order, and once each: nested containers find the same things. */
function distinct(places: Place[]): Place[] {
  if (places.length < 2) return places;
  const start = ({ kind, spans, bounds }: Place): [number, number] =>
    kind === "text" ? [bounds.row, (spans[0] as CellSpan).from] : [bounds.row, bounds.column];
  const byCells = new Map(
    places.map((place) => [`${start(place)} ${Object.values(place.bounds)}`, place]),
  );
  return [...byCells.values()].sort(
    (a, b) => start(a)[0] - start(b)[0] || start(a)[1] - start(b)[1],
  );
}

/** Whether a later link would have looked inside what the link at `emptyAt` did not find. */
function isContainer(links: LocatorData, emptyAt: number): boolean {
  const finds = ({ type }: LocatorLink): boolean => type !== "filter" && type !== "nth";
  const missing = links.slice(0, emptyAt + 1).findLast(finds)?.type;
  const later = links.slice(emptyAt + 1).filter(finds);
  const empty = links[emptyAt];
  // To filter a named pane is to look inside it. To filter all panes is to look for one.
  const filtered = links.slice(emptyAt).some(({ type }) => type === "filter");
  if (empty?.type === "pane" && empty.title !== undefined && filtered) return true;
  if (missing === "pane" || missing === "region") return later.length > 0;
  return later.some(({ type }) => !["highlighted", "focused", "line"].includes(type));
}

export function resolveLocator(grid: Grid, links: LocatorData, counts = ALL): Resolution {
  let places = [screenPlace(grid)];
  for (const [index, link] of links.entries()) {
    const searched = places;
    if (link.type === "nth") places = [searched.at(link.index) ?? []].flat();
    else places = distinct(searched.flatMap((place) => follow(grid, place, link, counts)));
    if (places.length === 0) {
      const vacuous = isContainer(links, index) || (link.type === "focused" && !focusOf(grid).pane);
      return { links, places, emptyAt: index, searched, vacuous };
    }
  }
  return { links, places, emptyAt: null, searched: [], vacuous: false };
}
