import {
  currentGrid,
  type Grid,
  isHighlighted,
  isRegExp,
  type Locator,
  type Pattern,
  type Place,
  placeOf,
  placeText,
  quote,
  type Screen,
  screenPlace,
  textEquals,
  wrongArgument,
} from "../model/index.js";
import { isArea } from "../model/locator/place.js";
import { type Claim, to } from "./claims.js";
import { findings, matchesOf } from "./locator-claims.js";
import type { ReadOptions } from "./read-screen.js";
import type { Reader } from "./reader.js";

/** A text or a RegExp for each row, or one text whose lines are the rows with their exact spacing. */
export type Lines = readonly Pattern[] | string;

export interface LinesOptions extends ReadOptions {
  /** The index of the line that is highlighted, or of each. No other line may be. */
  selected?: number | readonly number[];
}

interface Row {
  text: string;
  place: Place | undefined;
  isSelected(): boolean;
}

/** It says which row is selected, and is no part of that row's text. */
const POINTER = /^\s*[>*›»❯▶►▸→➜]\s/;

/** Without the blank ones at both ends. */
function trimmed<Item>(items: readonly Item[], isBlank: (item: Item) => boolean): Item[] {
  const first = items.findIndex((item) => !isBlank(item));
  return first < 0 ? [] : items.slice(first, items.findLastIndex((item) => !isBlank(item)) + 1);
}

function rowsOfArea(grid: Grid, area: Place): Row[] {
  return placeText(grid, area)
    .split("\n")
    .map((text, index) => {
      const spans = area.spans.filter(({ row }) => row === area.bounds.row + index);
      const place = spans.length > 0 ? placeOf("line", spans, area) : undefined;
      return { text, place, isSelected: () => !!place && isHighlighted(grid, place) };
    });
}

/** The rows of one area, or a row for each match of text. Anything else has no one reading. */
function rowsOf(screen: Screen, locator: Locator | undefined, reader: Reader): Row[] | undefined {
  const grid = currentGrid(screen);
  const places = locator ? matchesOf(screen, locator, reader) : [screenPlace(grid)];
  const [first] = places;
  if (!first || (places.length > 1 && places.some(isArea))) return undefined;
  const rows = isArea(first)
    ? rowsOfArea(grid, first)
    : places.map((place) => ({
        text: placeText(grid, place),
        place,
        isSelected: () => isHighlighted(grid, place),
      }));
  return trimmed(rows, ({ text }) => text.trim() === "");
}

function wantedLines(lines: Lines): Pattern[] {
  const isBlank = (line: Pattern): boolean => typeof line === "string" && line.trim() === "";
  if (typeof lines === "string") {
    const rows = lines.split("\n").map((line) => line.trimEnd());
    return trimmed(rows, isBlank);
  }
  if (!Array.isArray(lines))
    throw wrongArgument("The lines", 'a list such as ["tea", /^coffee/]', lines);
  for (const [index, line] of lines.entries()) {
    if (typeof line !== "string" && !isRegExp(line))
      throw wrongArgument(`Line ${index}`, "text or a RegExp", line);
  }
  return trimmed(lines, isBlank);
}

/** As indexes of the lines that are left once the blank ones at the start are dropped. */
function wantedSelection(lines: Lines, count: number, selected: number | readonly number[]) {
  const given = typeof lines === "string" ? lines.split("\n") : lines;
  const first = Math.max(
    0,
    given.findIndex((line) => String(line).trim() !== ""),
  );
  return [selected].flat().map((index) => {
    if (Number.isInteger(index) && index >= first && index < first + count) return index - first;
    throw wrongArgument("selected", "the index of one of the lines, counted from 0", index);
  });
}

export function havingLines(
  reader: Reader,
  locator: Locator | undefined,
  lines: Lines,
  selected: LinesOptions["selected"],
): Claim {
  const wanted = wantedLines(lines);
  const selection =
    selected === undefined ? undefined : wantedSelection(lines, wanted.length, selected);
  const reads = ({ text, isSelected }: Row, line: Pattern): boolean => {
    if (typeof lines === "string") return text === line;
    if (textEquals(text, line)) return true;
    return POINTER.test(text) && textEquals(text.replace(POINTER, ""), line) && isSelected();
  };
  const difference = (grid: Grid, rows: Row[]): string | undefined => {
    for (const [index, line] of wanted.entries()) {
      const row = rows[index];
      if (!row) return `Line ${index} is missing`;
      if (!reads(row, line)) return `Line ${index} reads ${quote(row.text)}, not ${quote(line)}`;
    }
    if (rows.length > wanted.length) return `Line ${wanted.length} is one too many`;
    const evidence = rows.flatMap(({ place }, index) =>
      place ? reader.evidence(grid, place, wanted[index] as Pattern) : [],
    );
    const objection = reader.objection(grid, evidence);
    if (objection || !selection) return objection;
    const wrong = rows.findIndex((row, index) => row.isSelected() !== selection.includes(index));
    if (wrong < 0) return undefined;
    return `Line ${wrong} is ${selection.includes(wrong) ? "not " : ""}selected`;
  };
  const item = (line: Pattern, isSelected = false): string =>
    `\n  ${quote(line)}${isSelected ? " (selected)" : ""}`;
  return {
    ...(locator && findings(locator, reader)),
    expected: (negated) => `${locator ?? "the screen"} ${to(negated)} have the lines`,
    holds(screen) {
      const rows = rowsOf(screen, locator, reader);
      return rows ? difference(currentGrid(screen), rows) === undefined : null;
    },
    found(screen, negated) {
      const rows = rowsOf(screen, locator, reader);
      if (!rows) return locator ? findings(locator, reader).found(screen, negated) : "";
      const expected = wanted.map((line, index) => item(line, selection?.includes(index)));
      const actual = rows.map((row) => item(row.text, selection && row.isSelected()));
      return [
        difference(currentGrid(screen), rows) ?? "It has them",
        `Wanted:${expected.join("") || " none"}`,
        `Found:${actual.join("") || " none"}`,
      ].join("\n");
    },
  };
}
