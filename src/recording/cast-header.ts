import * as v from "valibot";
import { DEFAULT_SCROLLBACK } from "../emulator/index.js";
import { Color, type ThemeColors } from "../model/index.js";
import * as shapes from "./shapes.js";
import type { RecordingHeader } from "./types.js";

const text = v.nullish(v.string());
const THEME = v.nullish(v.object({ fg: text, bg: text, palette: text }));
const common = {
  timestamp: v.nullish(v.number()),
  command: text,
  title: text,
  env: v.nullish(v.record(v.string(), text)),
};
const VERSION = v.object({
  version: v.picklist([1, 2, 3], (issue) => `ghostspec reads 1, 2 and 3, not ${issue.received}`),
});
const FLAT = v.object({ ...common, width: shapes.columns, height: shapes.rows, theme: THEME });
const NESTED = v.object({
  ...common,
  term: v.object({ cols: shapes.columns, rows: shapes.rows, type: text, theme: THEME }),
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

export function castHeader(value: unknown, fail: (cause: string) => Error): RecordingHeader {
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
    columns: term.cols,
    rows: term.rows,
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
  try {
    if (term.theme) header.theme = themeOf(term.theme);
  } catch (error) {
    throw fail(`theme: ${(error as Error).message}`.slice(0, 200));
  }
  return header;
}
