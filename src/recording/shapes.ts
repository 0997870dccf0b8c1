// What the values in a recording may be. Every format's reader checks against these.
import * as v from "valibot";
import { MAX_COLUMNS, MAX_ROWS, MAX_SCROLLBACK, MIN_COLUMNS, MIN_ROWS } from "../model/index.js";

export const MAX_LINES = MAX_SCROLLBACK + MAX_ROWS;

export function wholeNumber(min = 0, max = Number.MAX_SAFE_INTEGER) {
  return v.custom<number>(
    (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max,
    (issue) => `expected a whole number from ${min} to ${max}, not ${issue.received}`,
  );
}

export const columns = wholeNumber(MIN_COLUMNS, MAX_COLUMNS);
export const rows = wholeNumber(MIN_ROWS, MAX_ROWS);
export const lineIndex = wholeNumber(0, MAX_LINES);
export const cursor = v.object({
  x: wholeNumber(0, MAX_COLUMNS),
  y: lineIndex,
  visible: v.boolean(),
});

const text = v.string();
const hex = v.pipe(text, v.regex(/^#[0-9a-f]{6}$/i, "expected a colour as #rrggbb"));
const paletteIndex = wholeNumber(0, 255);
// Chosen by type and not by `union`, which builds an issue for each option that it passes over.
const color = v.optional(v.lazy((value) => (typeof value === "string" ? hex : paletteIndex)));
const flag = v.optional(v.literal(true));

const styledRun = v.object({
  t: text,
  fg: color,
  bg: color,
  b: flag,
  d: flag,
  i: flag,
  u: flag,
  s: flag,
  v: flag,
  o: flag,
  k: flag,
  h: flag,
  us: v.optional(wholeNumber(1, 5)),
  uc: color,
  link: v.optional(text),
});
const runs = v.array(v.lazy((value) => (typeof value === "string" ? text : styledRun)));
export const richText = v.lazy((value) => (typeof value === "string" ? text : runs));

export const lineDetail = v.object({
  wrapped: flag,
  padded: flag,
  cells: v.optional(v.array(wholeNumber(-65_535, 65_535))),
  tail: v.optional(runs),
});

export const themeColors = v.object({
  foreground: v.optional(hex),
  background: v.optional(hex),
  cursor: v.optional(hex),
  palette: v.optional(v.record(v.pipe(text, v.regex(/^(1?\d?\d|2[0-4]\d|25[0-5])$/)), hex)),
});

/** The value as the shape reads it. Otherwise throws what `fail` makes of the first fault. */
export function checked<Shape extends v.GenericSchema>(
  shape: Shape,
  value: unknown,
  fail: (cause: string) => Error,
): v.InferOutput<Shape> {
  const result = v.safeParse(shape, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  if (path && issue.input === undefined) throw fail(`${path} is missing`);
  const cause = issue.message.replace(
    /^Invalid \w+: Expected (.*) but received/,
    "expected $1, not",
  );
  throw fail(`${path ? `${path}: ` : ""}${cause}`.slice(0, 200));
}
