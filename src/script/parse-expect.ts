import { checkStyle, MAX_ROWS, type Pattern, quote } from "../model/index.js";
import {
  fields,
  flag,
  isMap,
  list,
  Rule,
  type ValueOf,
  type Values,
  whole,
  word,
} from "./grammar.js";
import { LOCATOR, masks, whereOf } from "./parse-locator.js";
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

/** What a whole text must be: that of a file, or the output of a command. */
export type Content = { equals: string } | { contains: Pattern };

const CONTENT = { equals: word, contains: someText, ...REGEX };

function contentOf(given: {
  equals?: Pattern;
  contains?: string;
  regex?: RegExp;
  flags?: string;
}): Content | undefined {
  const [first, second] = [given.equals, given.contains, withFlags(given)].filter(
    (one) => one !== undefined,
  );
  if (second !== undefined) throw new Error("give only one of equals, contains and regex");
  if (typeof given.equals === "string") return { equals: given.equals };
  return first === undefined ? undefined : { contains: first };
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

function claimOf(given: Written) {
  const keys = Object.keys(given);
  const [kind, companions] = Object.entries(COMPANIONS).find(([key]) => key in given) ?? [
    undefined,
    PLACES,
  ];
  const stray = keys.find((key) => key !== kind && !companions.includes(key));
  if (stray && kind)
    throw new Error(`${stray} cannot go with ${kind}. Give each check an expect of its own`);
  if (stray)
    throw new Error(
      `${stray} needs ${stray === "contains" ? "a file. For the screen, use text" : "a screen"}`,
    );

  const {
    exit,
    printed,
    stderr,
    cursor,
    file,
    screen,
    mask = [],
    styles = true,
    contains,
    ...rest
  } = given;
  const { row, column, table, style, count, equals, ...written } = rest;
  if (exit !== undefined) return { is: "exit", status: exit } as const;
  if (printed) return { is: "printed", pattern: printed } as const;
  if (stderr) return { is: "stderr", pattern: stderr } as const;
  if (cursor) return { is: "cursor", ...cursor } as const;
  if (file) return { is: "file", file, content: contentOf(given) } as const;
  if (column !== undefined) {
    if (row === undefined || row < 0 || !style)
      throw new Error("a cell needs a row from 0, a column and a style");
    return { is: "cell", row, column, style } as const;
  }
  if (row !== undefined) {
    if (equals === undefined) throw new Error("row needs equals, as in { row: 0, equals: Title }");
    return { is: "row", row, equals } as const;
  }
  const where = whereOf(written);
  if (screen) return { is: "screen", name: screen, where, mask, styles } as const;
  if (Object.keys(where).length === 0) {
    throw new Error(`${kind ?? "expect"} needs something to look at, such as { text: Ready }`);
  }
  if (table) return { is: "table", where, table } as const;
  if (style) return { is: "styled", where, style } as const;
  if (count !== undefined) return { is: "count", where, count } as const;
  if (equals !== undefined) return { is: "text", where, equals } as const;
  return { is: "shown", where } as const;
}

export type Claim = ReturnType<typeof claimOf>;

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
  const claim = claimOf({ ...given, ...not });
  if (not && claim.is === "screen") yaml.fail("screen cannot be used with not");
  return { claim, negated: !!not, timeout };
});

export type Check = ValueOf<typeof full>;

export const check: Rule<Check> = someText
  .to((text): Check => ({ claim: claimOf({ text }), negated: false, timeout: undefined }))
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
