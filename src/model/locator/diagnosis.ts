import { quote } from "../escape.js";
import type { CellSpan, Grid } from "../grid.js";
import { reportScreen } from "../screen-report.js";
import { styleDifferences } from "../style.js";
import { counted } from "../wording.js";
import { locatorCode } from "./code.js";
import { type LocatorData, type LocatorLink, patternFrom } from "./data.js";
import { focusOf } from "./focus.js";
import { areaAround } from "./lines.js";
import { type Pane, paneAround, panesOf } from "./panes.js";
import { isArea, type Place, placePositions, placeText } from "./place.js";
import { type Resolution, resolveLocator } from "./resolve.js";
import { Rows } from "./rows.js";
import { textExpression } from "./text-search.js";

const MAX_LISTED = 10;
const MAX_EXCERPT = 60;

/** A locator had no match, or several, where exactly one was needed. */
export class LocatorError extends Error {
  override readonly name = "LocatorError";
  /** The calls that made the locator. */
  readonly locator: string;
  readonly count: number;

  constructor(message: string, locator: string, count: number) {
    super(message);
    this.locator = locator;
    this.count = count;
  }
}

function excerpt(grid: Grid, place: Place): string {
  const text = [...placeText(grid, place).replace(/\s+/g, " ").trim()];
  return quote(text.slice(0, MAX_EXCERPT).join("") + (text.length > MAX_EXCERPT ? "…" : ""));
}

function describePlace(grid: Grid, place: Place): string {
  const { row, column, rows, columns } = place.bounds;
  if (!isArea(place)) {
    const { from } = place.spans[0] as CellSpan;
    const title = paneAround(grid, row, from)?.title;
    return `${excerpt(grid, place)} at row ${row}, column ${from}${title ? `, in the pane ${quote(title)}` : ""}`;
  }
  const area = `rows ${row}-${row + rows - 1}, columns ${column}-${column + columns - 1}`;
  return place.title
    ? `${quote(place.title)}: ${area}`
    : `no title: ${area}, with ${excerpt(grid, place)}`;
}

function list(
  grid: Grid,
  places: readonly Place[],
  note?: (place: Place, index: number) => string,
): string[] {
  const lines = places
    .slice(0, MAX_LISTED)
    .map((place, index) => `  ${describePlace(grid, place)}${note?.(place, index) ?? ""}`);
  return places.length > MAX_LISTED
    ? [...lines, `  and ${places.length - MAX_LISTED} more`]
    : lines;
}

function listPanes(grid: Grid): string[] {
  const panes = panesOf(grid);
  return panes.length === 0
    ? ["The screen has no panes."]
    : ["The panes are:", ...list(grid, panes)];
}

/** A locator for the match alone. Each idea is tried, so the advice is sure to work here. */
function narrowed(grid: Grid, { links, places }: Resolution, index: number): LocatorData {
  const place = places[index] as Place;
  const ideas: LocatorData[] = [];
  if (place.kind === "pane") {
    const line = placeText(grid, place).match(/[^\s\u2500-\u259f]+(?: [^\s\u2500-\u259f]+){0,3}/);
    if (place.title) ideas.push([...links.slice(0, -1), { type: "pane", title: place.title }]);
    if (line) ideas.push([...links, { type: "filter", hasText: line[0] }]);
  } else if (place.spans.length > 0) {
    const { names = [] } = areaAround(grid, place) as Partial<Pane>;
    const words = names.filter((name) => /\p{L}{2}/u.test(name));
    for (const title of words.sort((a, b) => a.length - b.length)) {
      ideas.push([{ type: "pane", title }, ...links]);
    }
    ideas.push([...links, { type: "highlighted" }]);
  }
  const findsIt = (idea: LocatorData): boolean => {
    const found = resolveLocator(grid, idea).places;
    return found.length === 1 && JSON.stringify(found[0]?.spans) === JSON.stringify(place.spans);
  };
  return ideas.find(findsIt) ?? [...links, { type: "nth", index }];
}

function whyNothing(grid: Grid, link: LocatorLink, searched: readonly Place[]): string[] {
  const inside = searched[0]?.kind !== "screen";
  switch (link.type) {
    case "pane": {
      if (link.title === undefined) return listPanes(grid);
      const filter: LocatorData = [{ type: "pane" }, { type: "filter", hasText: link.title }];
      const isInside = resolveLocator(grid, filter).places.length > 0;
      const hint = `A title is on the border. For text inside a pane, use ${locatorCode(filter)}.`;
      return [...listPanes(grid), ...(isInside ? [hint] : [])];
    }
    case "text":
    case "link": {
      const elsewhere = inside ? resolveLocator(grid, [link]).places : [];
      const loose: LocatorData =
        link.type === "link"
          ? [{ type: "link", url: { regexp: "" } }]
          : [{ type: "text", text: ignoringCase(patternFrom(link.text)) }];
      const similar = elsewhere.length > 0 ? [] : resolveLocator(grid, loose).places;
      const address = ({ spans: [span] }: Place): string => {
        const url =
          span && link.type === "link" && Rows.of(grid).cell(span.row, span.from).hyperlink;
        return url ? `, to ${quote(url)}` : "";
      };
      return [
        ...(elsewhere.length > 0
          ? ["It is elsewhere on the screen:", ...list(grid, elsewhere)]
          : []),
        ...(similar.length > 0
          ? [
              link.type === "link" ? "The links are:" : "In another case, there is:",
              ...list(grid, similar, address),
            ]
          : []),
        ...(panesOf(grid).length > 0 ? listPanes(grid) : []),
      ];
    }
    case "highlighted": {
      const rows = resolveLocator(grid, [{ type: "highlighted" }]).places;
      return [
        "It had these to choose from:",
        ...list(grid, searched),
        ...(rows.length > 0
          ? ["The highlighted rows are:", ...list(grid, rows)]
          : ["No row is highlighted."]),
      ];
    }
    case "focused": {
      const { pane, doubt } = focusOf(grid);
      return pane
        ? ["The focus is in:", ...list(grid, [pane])]
        : [`Which pane has the focus cannot be told: ${doubt}.`, ...listPanes(grid)];
    }
    default: {
      const style = link.type === "filter" ? link.style : undefined;
      const departure = (place: Place): string => {
        const wrong = placePositions(grid, place)
          .map(({ row, column }) =>
            styleDifferences(Rows.of(grid).cell(row, column), style ?? {}, grid.colors),
          )
          .find((differences) => differences.length > 0);
        return wrong ? `, has ${wrong.join(", ")}` : "";
      };
      if (!inside) return [`The screen is ${grid.columns}x${grid.rows}.`];
      return ["It had these to choose from:", ...list(grid, searched, style && departure)];
    }
  }
}

function ignoringCase(pattern: string | RegExp): { regexp: string; flags: string } {
  const { source, flags } = textExpression(pattern);
  return { regexp: source, flags: `${flags.replace("i", "")}i` };
}

/** Which link found nothing and what there is instead, or where each match is. */
export function explainResolution(grid: Grid, resolution: Resolution): string {
  const { links, places, emptyAt, searched } = resolution;
  const code = locatorCode(links);
  if (emptyAt !== null) {
    const link = links[emptyAt] as LocatorLink;
    const before = locatorCode(links.slice(0, emptyAt));
    const count = counted(searched.length, "match", "matches");
    const heading = `${locatorCode([link])} found nothing${before ? ` in the ${count} of ${before}` : ""}.`;
    return [heading, ...whyNothing(grid, link, searched)].join("\n");
  }
  if (places.length === 1) return `${code} is ${describePlace(grid, places[0] as Place)}.`;
  const advice = (_: Place, index: number): string =>
    `\n    ${locatorCode(narrowed(grid, resolution, index))}`;
  return [
    `${code} has ${places.length} matches. Under each is a way to narrow to it:`,
    ...list(grid, places, advice),
  ].join("\n");
}

/** The cells to point at: the matches, or else what the last link had to work on. */
export function markedSpans({ places, searched }: Resolution): CellSpan[] {
  return (places.length > 0 ? places : searched).flatMap(({ kind, spans }) =>
    kind === "screen" ? [] : spans,
  );
}

/** The one match. No match, or several, is an error that shows the screen. */
export function onlyPlace(grid: Grid, resolution: Resolution): Place {
  const { links, places } = resolution;
  if (places.length === 1) return places[0] as Place;
  const screen = reportScreen(grid, markedSpans(resolution));
  const message = `${explainResolution(grid, resolution)}\n\n${screen}`;
  throw new LocatorError(message, locatorCode(links), places.length);
}
