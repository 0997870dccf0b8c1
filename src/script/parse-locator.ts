import { MAX_COLUMNS, MAX_ROWS, type Pattern, type Position } from "../model/index.js";
import { fields, flag, isMap, Rule, several, type Values, whole } from "./grammar.js";
import { column, pattern, REGEX, row, someText, withFlags } from "./values.js";

const extent = { rows: whole(1, MAX_ROWS), columns: whole(1, MAX_COLUMNS) };
export const region = fields(
  "{ row: 0, column: 0, rows: 2, columns: 20 }",
  { row, column, ...extent },
  ["row"],
).named("region");

const anyPane = new Rule({ const: true }, () => undefined);

/** The links of a locator, in the order in which they apply. */
export const LOCATOR = {
  region: region.about("Only these cells."),
  pane: several(
    pattern.or(({ scalar }) => scalar === true, anyPane),
    "a title",
  )
    .about("Inside the frame with this title, or with true any frame. A list goes inwards.")
    .named("pane"),
  text: pattern.about("This text."),
  ...REGEX,
  link: pattern.about("The text of a link to this address."),
  line: flag.about("The whole row of each match."),
  hasText: pattern.about("Only the matches that hold this text."),
  hasNotText: pattern.about("Only the matches that do not hold this text."),
  highlighted: flag
    .about("Only what is drawn as selected.", { const: true })
    .to((on, yaml) => on || yaml.fail("highlighted can only be true. For the opposite, use not")),
  nth: whole(-1, 1_000_000).about("One of several matches, counted from 0. The last is -1."),
};

type Written = Values<typeof LOCATOR>;

/** A locator as a file gives it. With no keys, it is the whole screen. */
export type Where = Omit<Written, "regex" | "flags">;

export function whereOf({ regex, flags, ...where }: Written): Where {
  const expression = withFlags({ regex, flags });
  if ([where.text, expression, where.link].filter(Boolean).length > 1) {
    throw new Error("give only one of text, regex and link");
  }
  if (expression) where.text = expression;
  const [narrowing] = Object.keys(where);
  if (narrowing && !(where.region || where.pane || where.text || where.link)) {
    throw new Error(`${narrowing} narrows a text, regex, link, pane or region. Give one of those`);
  }
  return where;
}

export type Target = Pattern | Position | { where: Where };

export const TARGET = { ...LOCATOR, row, column };

export function targetOf({ row, column, ...written }: Written & Partial<Position>): Target {
  const where = whereOf(written);
  const located = Object.keys(where).length > 0;
  if (located && row === undefined && column === undefined) return { where };
  if (!located && row !== undefined && column !== undefined) return { row, column };
  throw new Error("give either a locator such as { text: OK }, or both row and column");
}

export const target: Rule<Target> = someText
  .or(isMap, fields("{ text: OK, pane: Confirm }", TARGET).to(targetOf))
  .named("target");

const maskMap = fields("{ regex: '\\d+ ms' }", { ...TARGET, ...extent }).to(
  ({ row, column, rows, columns, ...written }) => {
    const where = whereOf(written);
    const located = Object.keys(where).length > 0;
    if (!located && row !== undefined) return { row, column, rows, columns };
    if (located && (row ?? column ?? rows ?? columns) === undefined) return { where };
    throw new Error("a mask is either a locator, or a region that starts with row");
  },
);

export const masks = several(someText.or(isMap, maskMap), "a mask").named("masks");
