import {
  checkOptionNames,
  describeGiven,
  isRecord,
  isRegExp,
  wrongArgument,
} from "../arguments.js";
import { checkWholeNumber, MAX_COLUMNS, MAX_ROWS } from "../limits.js";
import { checkPattern, type Pattern } from "../search.js";
import { checkStyle, type ExpectedStyle } from "../style.js";

/** Text, or a RegExp in a form that JSON can hold. */
export type PatternData = string | { regexp: string; flags?: string };

/** A rectangle within a container. A negative row or column counts back from its far edge. */
export interface RegionOptions {
  row?: number;
  column?: number;
  rows?: number;
  columns?: number;
}

export interface FilterOptions {
  /** Every character of the match has this style. */
  style?: ExpectedStyle;
  hasText?: string | RegExp;
  hasNotText?: string | RegExp;
}

export type LocatorLink =
  | { type: "text"; text: PatternData }
  | { type: "link"; url: PatternData }
  | { type: "pane"; title?: PatternData }
  | ({ type: "region" } & RegionOptions)
  | { type: "filter"; style?: ExpectedStyle; hasText?: PatternData; hasNotText?: PatternData }
  | { type: "highlighted" }
  | { type: "focused" }
  | { type: "line" }
  | { type: "nth"; index: number };

/** A locator as plain data. Each link works on what the one before it found. */
export type LocatorData = readonly LocatorLink[];

export function patternData(pattern: Pattern): PatternData {
  checkPattern(pattern);
  if (!isRegExp(pattern)) return pattern;
  return { regexp: pattern.source, ...(pattern.flags && { flags: pattern.flags }) };
}

export function patternFrom(data: PatternData): Pattern {
  return typeof data === "string" ? data : new RegExp(data.regexp, data.flags);
}

function checkPatternData(name: string, data: unknown): void {
  if (typeof data === "string") {
    if (data.trim() === "") throw wrongArgument(name, "more than blanks", data);
    return;
  }
  if (!isRecord(data) || typeof data.regexp !== "string") {
    throw wrongArgument(name, "text or { regexp, flags }", data);
  }
  checkOptionNames(name, data, ["regexp", "flags"]);
  patternFrom(data as PatternData);
}

export const REGION_OPTIONS = ["row", "column", "rows", "columns"];
export const FILTER_OPTIONS = ["style", "hasText", "hasNotText"];

const MEMBERS: Record<LocatorLink["type"], readonly string[]> = {
  text: ["text"],
  link: ["url"],
  pane: ["title"],
  region: REGION_OPTIONS,
  filter: FILTER_OPTIONS,
  highlighted: [],
  focused: [],
  line: [],
  nth: ["index"],
};

export function checkLink(link: unknown): asserts link is LocatorLink {
  if (!isRecord(link) || !Object.hasOwn(MEMBERS, String(link.type))) {
    const given = describeGiven(isRecord(link) ? link.type : link);
    const types = Object.keys(MEMBERS).join(", ");
    throw new TypeError(`A locator's link has one of the types ${types}, not ${given}`);
  }
  const type = link.type as LocatorLink["type"];
  checkOptionNames(`A ${type} link`, link, ["type", ...MEMBERS[type]]);
  if (type === "text") checkPatternData("The text to find", link.text);
  if (type === "link") checkPatternData("The address to find", link.url);
  if (type === "nth") {
    checkWholeNumber(
      "nth's index",
      link.index as number,
      -MAX_ROWS * MAX_COLUMNS,
      MAX_ROWS * MAX_COLUMNS,
    );
  }
  if (type === "filter" && FILTER_OPTIONS.every((name) => link[name] === undefined)) {
    throw new TypeError("filter needs a style, hasText or hasNotText");
  }
  for (const [name, value] of Object.entries(link)) {
    if (value === undefined) continue;
    if (name === "style") checkStyle(value);
    if (["title", "hasText", "hasNotText"].includes(name)) checkPatternData(name, value);
    if (!REGION_OPTIONS.includes(name)) continue;
    const limit = name.startsWith("row") ? MAX_ROWS : MAX_COLUMNS;
    checkWholeNumber(`A region's ${name}`, value as number, name.endsWith("s") ? 1 : -limit, limit);
  }
}

export function checkLocatorData(data: unknown): asserts data is LocatorData {
  if (!Array.isArray(data)) throw wrongArgument("A locator", "a list of links", data);
  for (const link of data) checkLink(link);
}
