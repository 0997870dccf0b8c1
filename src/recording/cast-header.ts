import * as v from "valibot";
import { DEFAULT_COLUMNS, DEFAULT_ROWS, DEFAULT_SCROLLBACK } from "../emulator/index.js";
import { Color, type ThemeColors } from "../model/index.js";
import * as shapes from "./shapes.js";
import { roundTime } from "./time.js";
import type { RecordingHeader } from "./types.js";

const text = v.nullish(v.string());
const THEME = v.nullish(v.object({ fg: text, bg: text, palette: text }));
const common = {
  timestamp: v.nullish(v.number()),
  command: text,
  title: text,
  idle_time_limit: v.nullish(v.number()),
  env: v.nullish(v.record(v.string(), text)),
};
const VERSION = v.object({
  version: v.picklist([1, 2, 3], (issue) => `ghostspec reads 1, 2 and 3, not ${issue.received}`),
});
// asciinema writes 0 when it has no terminal to take a size from.
const orZero = (shape: typeof shapes.rows) => v.lazy((size) => (size === 0 ? v.number() : shape));
const [columns, rows] = [orZero(shapes.columns), orZero(shapes.rows)];
const FLAT = v.object({ ...common, width: columns, height: rows, theme: THEME });
const NESTED = v.object({
  ...common,
  term: v.object({ cols: columns, rows, type: text, theme: THEME }),
});

function themeOf({ fg, bg, palette }: NonNullable<v.InferOutput<typeof THEME>>): ThemeColors {
  const theme: ThemeColors = {};
  if (fg) theme.foreground = Color.parse(fg).hex;
  if (bg) theme.background = Color.parse(bg).hex;
  if (palette) {
    const given = palette.split(":", 256).map((color) => Color.parse(color).hex);
    // Eight colours serve for the bright ones too.
    theme.palette = { ...(given.length === 8 ? [...given, ...given] : given) };
  }
  return theme;
}

export interface CastHeader {
  header: RecordingHeader;
  /** It gave a size of 0, for which the default stands in. */
  sizeless: boolean;
}

export function castHeader(value: unknown, fail: (cause: string) => Error): CastHeader {
  const { version } = shapes.checked(VERSION, value, fail);
  const given = shapes.checked(version === 3 ? NESTED : FLAT, value, fail);
  const term =
    "term" in given
      ? given.term
      : { cols: given.width, rows: given.height, theme: given.theme, type: null };
  const variables = Object.entries({ TERM: term.type, ...given.env });
  const header: RecordingHeader = {
    format: "asciicast",
    version,
    columns: term.cols || DEFAULT_COLUMNS,
    rows: term.rows || DEFAULT_ROWS,
    scrollback: DEFAULT_SCROLLBACK,
    command: given.command ? [given.command] : [],
    environment: Object.fromEntries(
      variables.filter((pair): pair is [string, string] => typeof pair[1] === "string"),
    ),
    framesOnly: false,
    redacted: false,
  };
  if (typeof given.timestamp === "number") header.startedAt = given.timestamp * 1000;
  if (given.title) header.title = given.title;
  const idleLimit = roundTime((given.idle_time_limit ?? 0) * 1000);
  if (idleLimit > 0 && idleLimit < Infinity) header.idleLimit = idleLimit;
  try {
    if (term.theme) header.theme = themeOf(term.theme);
  } catch (error) {
    throw fail(`theme: ${(error as Error).message}`.slice(0, 200));
  }
  return { header, sizeless: term.cols === 0 || term.rows === 0 };
}
