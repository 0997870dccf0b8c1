import { wrongArgument } from "./arguments.js";

/** How a run of text looks. Flags are true or absent; a colour is a palette index or `#rrggbb`. */
export interface RunStyle {
  fg?: number | string;
  bg?: number | string;
  /** Bold. */
  b?: true;
  /** Dim. */
  d?: true;
  /** Italic. */
  i?: true;
  /** Underlined, in any style. */
  u?: true;
  /** Struck through. */
  s?: true;
  /** Inverse. */
  v?: true;
  /** Overlined. */
  o?: true;
  /** Blinking. */
  k?: true;
  /** Hidden. */
  h?: true;
  /** Underline style, unless single: 2 double, 3 curly, 4 dotted, 5 dashed. */
  us?: number;
  /** Underline colour. */
  uc?: number | string;
  /** The target of an OSC 8 hyperlink. */
  link?: string;
}

export interface StyledRun extends RunStyle {
  /** The text. */
  t: string;
}

export type Run = string | StyledRun;

/** One line: a bare string when it has no styles, else its runs. */
export type RichText = string | Run[];

const STYLE_KEYS = [
  "fg",
  "bg",
  "b",
  "d",
  "i",
  "u",
  "s",
  "v",
  "o",
  "k",
  "h",
  "us",
  "uc",
  "link",
] as const satisfies (keyof RunStyle)[];

export function runText(run: Run): string {
  return typeof run === "string" ? run : run.t;
}

export function runsOf(text: RichText): readonly Run[] {
  if (typeof text !== "string") return text;
  return text === "" ? [] : [text];
}

export function richTextToPlainText(text: RichText): string {
  if (typeof text === "string") return text;
  if (!Array.isArray(text)) throw wrongArgument("Rich text", "a string or an array of runs", text);
  let plain = "";
  for (const run of text) plain += runText(run);
  return plain;
}

/** `null` is the default style. */
export function sameStyle(a: RunStyle | null, b: RunStyle | null): boolean {
  return a === b || STYLE_KEYS.every((key) => a?.[key] === b?.[key]);
}

export function styleOf(run: Run): RunStyle | null {
  return typeof run === "string" ? null : run;
}

export function sameRichText(a: RichText, b: RichText): boolean {
  if (a === b) return true;
  if (typeof a === "string" || typeof b === "string" || a.length !== b.length) return false;
  return a.every((run, index) => {
    const other = b[index] as Run;
    return runText(run) === runText(other) && sameStyle(styleOf(run), styleOf(other));
  });
}
