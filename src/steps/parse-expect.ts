import type { MatcherName } from "../assert/index.js";
import {
  checkStyle,
  type LocatorData,
  MAX_ROWS,
  type Pattern,
  patternFrom,
  quote,
} from "../model/index.js";
import { fields, flag, isMap, list, Rule, type Values, whole, word } from "./grammar.js";
import { LOCATOR, linksOf, masks } from "./locator.js";
import {
  cell,
  column,
  exitStatus,
  milliseconds,
  pattern,
  patternOrEmpty,
  REGEX,
  someText,
  withFlags,
} from "./values.js";

/** Short enough to leave room in a file name for the spec, a size and a theme. */
const GOLDEN_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .+-]{0,59}$/u;

const color = word
  .or(({ scalar }) => typeof scalar === "number", whole(0, 255))
  .about('A name such as green, "#rrggbb" in quotes, a palette index, or default.')
  .to((given) => (given === "default" ? null : given))
  .named("color");

const style = fields("{ bold: true }", {
  ...{ foreground: color, background: color, underlineColor: color },
  ...{ bold: flag, italic: flag, faint: flag, blink: flag, inverse: flag, invisible: flag },
  ...{ strikethrough: flag, overline: flag, styled: flag, hyperlink: word },
  underline: flag.or(({ scalar }) => typeof scalar === "number", whole(0, 5)),
})
  .to(
    (given) => {
      checkStyle(given);
      return given;
    },
    { minProperties: 1 },
  )
  .named("style");

/** An expression that matches the empty text, and has no anchor or lookaround, matches any text. */
function failable(pattern: Pattern): Pattern {
  if (typeof pattern === "string" || /[$^]|\\B|\(\?<?[=!]/.test(pattern.source)) return pattern;
  if (!pattern.test("")) return pattern;
  throw new Error(`${quote(pattern)} matches any text, even none. Look for a "*" or a stray "|"`);
}

/** What a whole text must be: that of a file, or the output of a command. */
export type Content = { equals: string } | { contains: Pattern };

const CONTENT = { equals: word, contains: someText, ...REGEX };

function contentOf(given: Values<typeof CONTENT> | Written): Content | undefined {
  const [first, second] = [given.equals, given.contains, withFlags(given)].filter(
    (one) => one !== undefined,
  );
  if (second !== undefined) throw new Error("give only one of equals, contains and regex");
  if (typeof given.equals === "string") return { equals: given.equals };
  return first === undefined ? undefined : { contains: failable(first) };
}

export const content: Rule<Content> = word
  .to((equals): Content => ({ equals }))
  .or(
    isMap,
    fields("{ contains: done }", CONTENT).to(
      (given, yaml) => contentOf(given) ?? yaml.fail("give one of equals, contains and regex"),
    ),
  );

const KEYS = {
  ...LOCATOR,
  style: style.about("How the text, or the cell at row and column, is drawn."),
  count: whole(0, 1_000_000).about("How many matches there are."),
  equals: patternOrEmpty.about("The whole text of the match, the row or the file."),
  table: list(list(word, "a cell", "[NAME, AGE]"), "a row", "[[NAME, AGE], [Ada, 36]]")
    .nonEmpty("table needs a row")
    .about("The cells of the table in a pane or region, the header first."),
  row: whole(-MAX_ROWS, MAX_ROWS - 1).about("A row counted from 0, or from the end with -1."),
  column,
  cursor: cell.about("Where the cursor shows."),
  printed: pattern.about("Text that the program printed, even if it has scrolled away."),
  stderr: pattern.about("Text on standard error. It needs the option stderr: pipe."),
  exit: exitStatus
    .or(({ scalar }) => scalar === "clean", new Rule({ const: "clean" }, () => "clean" as const))
    .about("The program ends: with this code, by this signal, cleanly, or with true in any way."),
  screen: word
    .about("The name of a golden: a text file beside this one, which the screen must match.")
    .to((name, yaml) =>
      GOLDEN_NAME.test(name)
        ? name
        : yaml.wrongType("a name of up to 60 letters, digits, spaces, dots and dashes"),
    ),
  mask: masks.about("What the golden leaves out, such as a clock."),
  styles: flag.about("With false, the golden has no colours or attributes."),
  file: someText.about("A file in the program's directory."),
  contains: someText.about("Text in the file."),
};

type Written = Values<typeof KEYS>;

const PLACES = Object.keys(LOCATOR);
/** The keys that choose what is checked, and the others that may go with each. */
const COMPANIONS: Record<string, string[]> = {
  exit: [],
  printed: [],
  stderr: [],
  cursor: [],
  file: Object.keys(CONTENT),
  screen: [...PLACES, "mask", "styles"],
  column: ["row", "style"],
  row: ["equals"],
  table: PLACES,
  style: PLACES,
  count: PLACES,
  equals: PLACES,
};

/** The key that chooses what is checked, once every other key is known to go with it. */
function kindOf(given: Written): string {
  const [kind, companions = PLACES] =
    Object.entries(COMPANIONS).find(([key]) => key in given) ?? [];
  const stray = Object.keys(given).find((key) => key !== kind && !companions.includes(key));
  if (!stray) return kind ?? "expect";
  if (kind)
    throw new Error(`${stray} cannot go with ${kind}. Give each check an expect of its own`);
  const owner = stray === "contains" ? "a file. For the screen, use text" : "a screen";
  throw new Error(`${stray} needs ${owner}`);
}

/** The call that a spec in JavaScript would make. With no links, `where` is the session. */
const matcher = (name: MatcherName, where: LocatorData, ...args: unknown[]) =>
  ({ is: "matcher", name, where, args }) as const;

function claimOf(given: Written) {
  const kind = kindOf(given);
  const { exit, printed, stderr, cursor, file, row, column, style, equals } = given;
  if (exit !== undefined) return { is: "exit", status: exit } as const;
  if (printed) return matcher("toHavePrinted", [], failable(printed));
  if (stderr) return { is: "stderr", pattern: failable(stderr) } as const;
  if (cursor) return matcher("toHaveCursorAt", [], cursor.row, cursor.column);
  if (file) return { is: "file", file, content: contentOf(given) } as const;
  if (column !== undefined) {
    if (row === undefined || row < 0 || !style)
      throw new Error("a cell needs a row from 0, a column and a style");
    return matcher("toHaveStyle", [], { row, column }, style);
  }
  if (row !== undefined) {
    if (equals === undefined) throw new Error("row needs equals, as in { row: 0, equals: Title }");
    return matcher("toShowLine", [], row, failable(equals));
  }
  const where = linksOf(given);
  const { screen, mask = [], styles = true, table, count } = given;
  if (screen) return { is: "screen", name: screen, where, mask, styles } as const;
  const last = where.at(-1);
  if (!last) throw new Error(`${kind} needs something to look at, such as { text: Ready }`);
  if (table) return { is: "table", where, table } as const;
  if (count !== undefined) return matcher("toHaveCount", where, count);
  if (equals !== undefined) return matcher("toHaveText", where, equals);
  if (last.type === "region" && !style)
    throw new Error("a region is always there. Add the text that it should show, or equals");
  if (last.type !== "text")
    return style ? matcher("toHaveStyle", where, style) : matcher("toBeVisible", where);
  // Of some text that nothing narrows, any one match in its container will do.
  const [container, text] = [where.slice(0, -1), patternFrom(last.text)];
  return style
    ? matcher("toHaveStyle", container, text, style)
    : matcher("toShow", container, failable(text));
}

export function checkOf(given: Written, negated: boolean, timeout?: number) {
  /** Whether it holds on a screen that the program has not yet got round to painting. */
  const ofAbsence = negated || given.count === 0 || !!given.hasNotText;
  return { kind: "expect", claim: claimOf(given), negated, ofAbsence, timeout } as const;
}

export type Check = ReturnType<typeof checkOf>;

/** A negated check of text that was meant as a regular expression would always pass. */
const unwanted = someText.to((text, yaml): Written => {
  if (!/^\/.*[\\*+?|[\]()^$].*\/[a-z]*$|^\/[^/]+\/i?$/.test(text)) return { text };
  return yaml.fail(`${quote(text)} would be taken as it is. Write { regex: … } or { text: … }`);
});

export const PATIENCE = {
  timeout: milliseconds.about("Milliseconds before the step fails. The default is the deadline."),
  deadline: milliseconds.about("The same as timeout."),
};

const full = fields("{ text: Ready }", {
  ...KEYS,
  not: unwanted
    .or(isMap, fields("{ text: Error }", KEYS))
    .about("Text, or any check, that must not hold."),
  ...PATIENCE,
}).to(({ not, deadline, timeout = deadline, ...given }, yaml) => {
  // Beside `not`, only a container has one reading: `{ text: A, not: B }` would have two.
  const beside =
    not && Object.keys(given).find((key) => key in not || !["pane", "region"].includes(key));
  if (beside)
    yaml.fail(`${beside} cannot go beside not. Put it inside, or in an expect of its own`);
  if (not?.screen) yaml.fail("screen cannot be used with not");
  return checkOf({ ...given, ...not }, !!not, timeout);
});

export const check: Rule<Check> = someText
  .to((text) => checkOf({ text }, false))
  .or(isMap, full)
  .named("expect");

/** Words that are a step only inside an `expect`. */
export const CHECK_WORDS = [
  "text",
  "regex",
  "not",
  "pane",
  "printed",
  "stderr",
  "exit",
  "screen",
  "file",
  "cursor",
];
