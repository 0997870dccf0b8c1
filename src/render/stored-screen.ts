// Reads the text of a golden back into rows, to compare it and to draw it.
import { splitGraphemes } from "../emulator/index.js";
import { UNDERLINES } from "../model/cell-attributes.js";
import type { Sheet } from "../model/diff/difference.js";
import { type Glyph, lineFromGlyphs, type RunStyle, type ThemeColors } from "../model/index.js";
import type { Compared } from "../trace/stored-step.js";
import type { Comparison } from "./player-data.js";

const ROW = /^ *\d+ │(.*)│(↩?)$/s;
const RUN = /^row (\d+), columns? (\d+)(?:–(\d+))?(?: "(?:[^"\\]|\\.)*")?: (.*)$/s;
const ATTRIBUTE = /(\w+)(?: ("(?:[^"\\]|\\.)*"|[^,]+))?/g;
const FACT = /^(Screen|cursor|default colors:) (.*)$/;
const HEX = /^#[0-9a-f]{6}$/;

const COLOR_KEYS = { foreground: "fg", background: "bg", underlineColor: "uc" };
const FLAG_KEYS = {
  ...{ bold: "b", faint: "d", italic: "i", blink: "k" },
  ...{ inverse: "v", invisible: "h", strikethrough: "s", overline: "o" },
};

const attributesIn = (list: string): Map<string | undefined, string> =>
  new Map(Array.from(list.matchAll(ATTRIBUTE), ([, name, value = ""]) => [name, value]));

function styleFrom(list: string): RunStyle {
  const attributes = attributesIn(list);
  const style: Record<string, unknown> = {};
  for (const [name, key] of Object.entries(FLAG_KEYS)) if (attributes.has(name)) style[key] = true;
  for (const [name, key] of Object.entries(COLOR_KEYS))
    if (HEX.test(attributes.get(name) ?? "")) style[key] = attributes.get(name);
  const underline = UNDERLINES.indexOf(attributes.get("underline") ?? "none");
  if (underline > 0) style.u = true;
  if (underline > 1) style.us = underline;
  const link = attributes.get("hyperlink");
  if (link) style.link = link.slice(1, -1).replace(/\\(["\\])/g, "$1");
  return style;
}

function colorsFrom(list = ""): ThemeColors {
  const known = [...attributesIn(list)].filter(
    ([name, value]) => (name === "foreground" || name === "background") && HEX.test(value),
  );
  return Object.fromEntries(known);
}

function paint(glyphs: readonly Glyph[], first: number, last: number, style: RunStyle): void {
  let column = 0;
  for (const glyph of glyphs) {
    if (column >= first && column <= last) glyph.style = style;
    column += glyph.wide ? 2 : 1;
  }
}

/** `undefined` if the text is no screen. It may have been edited, so what is unknown is skipped. */
export function readStoredScreen(text: string): Sheet | undefined {
  const rows: { glyphs: Glyph[]; wrapped?: true }[] = [];
  const stated = new Map<string | undefined, string | undefined>();
  let columns = 1;
  for (const line of text.split("\n")) {
    const [row, run, fact] = [ROW.exec(line), RUN.exec(line), FACT.exec(line)];
    if (row) {
      const cells = splitGraphemes(row[1] ?? "");
      const glyphs = cells.map(({ text, width }) => ({ text, wide: width === 2, style: null }));
      rows.push({ glyphs, wrapped: row[2] ? true : undefined });
      columns = Math.max(columns, glyphs.length + glyphs.filter(({ wide }) => wide).length);
    } else if (run) {
      const [, index, first, last = first, list = ""] = run;
      paint(rows[Number(index)]?.glyphs ?? [], Number(first), Number(last), styleFrom(list));
    } else if (fact) stated.set(fact[1], fact[2]);
  }
  const [size, defaults] = [stated.get("Screen"), stated.get("default colors:")];
  if (size === undefined) return undefined;
  return {
    columns,
    lines: rows.map((row) => lineFromGlyphs(row.glyphs, row)),
    colors: colorsFrom(defaults),
    facts: {
      size,
      "default colors:": defaults ?? "unchanged",
      cursor: stated.get("cursor") ?? "not stored",
    },
  };
}

export function comparisonOf(compared: Compared | undefined): Comparison | undefined {
  const expected = compared && readStoredScreen(compared.expected);
  const actual = compared && readStoredScreen(compared.actual);
  return expected && actual && { expected, actual };
}
