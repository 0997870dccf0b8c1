// The small values that steps and options share.
import { constants } from "node:os";
import { dirname, resolve } from "node:path";
import type { YamlValue } from "../files/yaml-value.js";
import {
  checkSize,
  MAX_COLUMNS,
  MAX_ROWS,
  MIN_COLUMNS,
  MIN_ROWS,
  type Pattern,
} from "../model/index.js";
import { parseTime, TIME_PATTERN } from "../recording/time.js";
import { isThemeName, resolveTheme } from "../theme/index.js";
import {
  dictionary,
  fields,
  isMap,
  oneOf,
  Rule,
  text,
  type Values,
  whole,
  word,
} from "./grammar.js";

const HOUR = 3_600_000;

export const cols = whole(MIN_COLUMNS, MAX_COLUMNS);
export const rows = whole(MIN_ROWS, MAX_ROWS);
export const row = whole(0, MAX_ROWS - 1).about("A row, counted from 0.");
export const column = whole(0, MAX_COLUMNS - 1).about("A column, counted from 0.");
export const cell = fields("{ row: 0, column: 4 }", { row, column }, ["row", "column"]);

/** The newline that ends a `|` block is dropped: with it, a `not` would miss text that ends no row. */
export const someText = word.to(
  (given, yaml) =>
    (/^[|>]/.test(yaml.source) ? given.replace(/\n+$/, "") : given) ||
    yaml.fail(`${yaml.name} needs some text`),
  { minLength: 1 },
);

/** A path as written, which is relative to the file that it is written in. */
export const beside = (yaml: YamlValue, path: string): string =>
  resolve(dirname(yaml.position.file), path);
export const path = someText.to((given, yaml) => beside(yaml, given));

/** Milliseconds, or a time with its unit, as every flag takes it too. */
export const durationUpTo = (limit: number, words: string): Rule<number> =>
  whole(0, limit).or(
    ({ scalar }) => typeof scalar === "string",
    text.to(
      (given, yaml) => {
        const time = Math.round(parseTime(given)?.milliseconds ?? Infinity);
        return time <= limit
          ? time
          : yaml.wrongType(`a time up to ${words}, such as 500ms or 1.5s`);
      },
      { pattern: TIME_PATTERN },
    ),
  );
export const duration = durationUpTo(HOUR, "an hour").named("duration");
export const timeout = duration.about("How long to wait: milliseconds, or a time such as 30s.");

const SIZE = /^(\d+)x(\d+)$/;
const sizeText = new Rule({ type: "string", pattern: SIZE.source }, (yaml) => {
  const [cols = 0, rows = 0] = yaml.word().split("x").map(Number);
  yaml.attempt(() => checkSize(cols, rows));
  return { cols, rows };
});
export const size = fields("{ cols: 100, rows: 30 } or 100x30", { cols, rows }, ["cols", "rows"])
  .or(({ scalar }) => SIZE.test(String(scalar)), sizeText)
  .to(({ cols, rows }) => ({ columns: cols, rows }))
  .named("size");

// The schema names no signals, since they differ between systems.
export const signal = new Rule(
  { type: "string", pattern: "^SIG[A-Z0-9]+$" },
  oneOf("signal", Object.keys(constants.signals) as NodeJS.Signals[]).read,
);

const exitCode = whole(0, 255);
/** An exit code, the name of a signal, or `null` for any end. */
export const exitStatus = new Rule(
  { anyOf: [{ enum: [true, null] }, exitCode.schema, signal.schema] },
  (yaml) => {
    const { scalar } = yaml;
    if (scalar === null || scalar === true) return null;
    if (typeof scalar === "number") return exitCode.read(yaml);
    if (/^sig/i.test(String(scalar))) return signal.read(yaml);
    return yaml.wrongType("true, an exit code or a signal such as SIGINT");
  },
);

const ESCAPING = ". To match a special character as itself, put a backslash before it.";
export const compile = (source: string, yaml: YamlValue): RegExp =>
  source.includes("\b")
    ? yaml.fail("in double quotes, YAML turns \\b into a backspace. Use single quotes")
    : yaml.attempt(() => new RegExp(source), ESCAPING);

export const REGEX = {
  regex: someText.about("A JavaScript regular expression.").to(compile),
  flags: text
    .about("Flags for regex: any of i, m, s and u.", { pattern: "^[imsu]+$" })
    .to((flags, yaml) =>
      /^[imsu]+$/.test(flags) ? flags : yaml.wrongType("some of i, m, s and u"),
    ),
};

export function withFlags({ regex, flags }: Values<typeof REGEX>): RegExp | undefined {
  if (flags && !regex) throw new Error("flags needs a regex");
  return regex && new RegExp(regex, flags);
}

const regexMap = fields("{ regex: '\\d+' }", REGEX, ["regex"]).to(
  (given) => withFlags(given) as RegExp,
);
export const pattern: Rule<Pattern> = someText.or(isMap, regexMap).named("pattern");
export const patternOrEmpty: Rule<Pattern> = word.or(isMap, regexMap);

const COLORS = {
  foreground: word,
  background: word,
  cursor: word,
  palette: dictionary(word, '{ 1: "#cc6666" }'),
};
export const theme = someText
  .to((name, yaml) => (isThemeName(name) ? name : beside(yaml, name)))
  .or(isMap, fields('{ background: "#ffffff" }', COLORS))
  .about("dark, light, paper, the path of a Ghostty theme file, or colours.")
  .to((given) => resolveTheme(given))
  .named("theme");
