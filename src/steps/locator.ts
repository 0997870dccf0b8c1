import {
  checkLocatorData,
  type LocatorData,
  type LocatorLink,
  MAX_COLUMNS,
  MAX_ROWS,
  type Pattern,
  type Position,
  patternData,
} from "../model/index.js";
import { fields, flag, isMap, Rule, several, type Values, whole } from "./grammar.js";
import { column, pattern, REGEX, row, someText, withFlags } from "./values.js";

const extent = { rows: whole(1, MAX_ROWS), columns: whole(1, MAX_COLUMNS) };
const region = fields("{ row: 0, column: 0, rows: 2, columns: 20 }", { row, column, ...extent }, [
  "row",
]).named("region");

const anyPane = new Rule({ const: true }, () => undefined);

const onlyTrue = (description: string) =>
  flag
    .about(description, { const: true })
    .to((on, yaml) => on || yaml.fail(`${yaml.name} can only be true. For the opposite, use not`));

/** The links of a locator, in the order in which they apply. */
export const LOCATOR = {
  region: region.about("Only these cells, such as { row: 0, rows: 2 }."),
  pane: several(
    pattern.or(({ scalar }) => scalar === true, anyPane),
    "a title",
  )
    .about("Inside the frame with this title.")
    .named("pane"),
  focused: onlyTrue("The pane that has the focus."),
  text: pattern.about("This text."),
  ...REGEX,
  link: pattern.about("The text of a link to this address."),
  line: flag.about("The whole row of each match."),
  hasText: pattern.about("Only the matches that hold this text."),
  hasNotText: pattern.about("Only the matches that do not hold this text."),
  highlighted: onlyTrue("Only what is drawn as selected."),
  nth: whole(-1, 1_000_000).about("One of several matches, counted from 0. The last is -1."),
};

export type WrittenLocator = Values<typeof LOCATOR>;

/** The locator among these keys, as a session takes it. With no links, it is the whole screen. */
export function linksOf(given: WrittenLocator): LocatorData {
  const { region, pane = [], text, link, line, hasText, hasNotText, highlighted, nth } = given;
  const [sought, another] = [text, withFlags(given), link].filter((one) => one !== undefined);
  if (another) throw new Error("give only one of text, regex and link");
  const narrowing = Object.keys(given).find((key) => key in LOCATOR);
  if (narrowing && !(region || given.pane || given.focused || sought)) {
    throw new Error(`${narrowing} narrows a text, regex, link, pane or region. Give one of those`);
  }
  const links: LocatorLink[] = region ? [{ type: "region", ...region }] : [];
  for (const title of pane) links.push({ type: "pane", title: title && patternData(title) });
  if (given.focused && pane.length === 0) links.push({ type: "pane" });
  if (given.focused) links.push({ type: "focused" });
  if (link) links.push({ type: "link", url: patternData(link) });
  else if (sought) links.push({ type: "text", text: patternData(sought) });
  if (line) links.push({ type: "line" });
  if (hasText) links.push({ type: "filter", hasText: patternData(hasText) });
  if (hasNotText) links.push({ type: "filter", hasNotText: patternData(hasNotText) });
  if (highlighted) links.push({ type: "highlighted" });
  if (nth !== undefined) links.push({ type: "nth", index: nth });
  checkLocatorData(links);
  return links;
}

type Target = Pattern | Position | LocatorData;

export const TARGET = { ...LOCATOR, row, column };

export function targetOf({ row, column, ...written }: WrittenLocator & Partial<Position>): Target {
  const links = linksOf(written);
  if (links.length > 0 && row === undefined && column === undefined) return links;
  if (links.length === 0 && row !== undefined && column !== undefined) return { row, column };
  throw new Error("give either a locator such as { text: OK }, or both row and column");
}

export const targetMap = fields("{ text: OK, pane: Confirm }", TARGET).to(targetOf);
export const target: Rule<Target> = someText.or(isMap, targetMap).named("target");

const maskMap = fields("{ regex: '\\d+ ms' }", { ...TARGET, ...extent }).to(
  ({ row, column, rows, columns, ...written }) => {
    const links = linksOf(written);
    if (links.length === 0 && row !== undefined) return { row, column, rows, columns };
    if (links.length > 0 && (row ?? column ?? rows ?? columns) === undefined) return links;
    throw new Error("a mask is either a locator, or a region that starts with row");
  },
);

export const masks = several(someText.or(isMap, maskMap), "a mask").named("masks");
