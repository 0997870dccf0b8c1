import { Color } from "../../model/color.js";
import { glyphsOf, type Line } from "../../model/line.js";
import type { RunStyle } from "../../model/rich-text.js";
import { baseColors, resolveColor, type ThemeColors } from "../../model/theme.js";
import { cellShape } from "./cell-shapes.js";
import { overline, strikethrough, underline } from "./decorations.js";
import { CELL_HEIGHT, CELL_WIDTH } from "./metrics.js";
import { type Ink, rectangle, type Shape, solid } from "./shape.js";

export interface PlacedGlyph {
  text: string;
  column: number;
  /** 1 or 2 cells. */
  width: number;
  /** Hidden or drawn as a shape, so no font must show it. */
  silent: boolean;
}

/** Neighbouring characters that look alike. */
export interface TextRun {
  glyphs: PlacedGlyph[];
  color: string;
  style: RunStyle;
}

/** All the shapes of a row that share a colour and an ink. */
export interface Mark {
  ink: Ink;
  path: string;
  color: string;
  blink: boolean;
}

/** A row as every renderer draws it: backgrounds, then marks, then text. */
export interface RowLayout {
  backgrounds: Mark[];
  marks: Mark[];
  runs: TextRun[];
}

export interface RowContext {
  columns: number;
  colors: ThemeColors | undefined;
  /** The cursor's column, if it shows in this row. */
  cursor: number | null;
}

const PLAIN: RunStyle = {};
const FAINT = 0.5;

/** Snapshots come from files, so a colour is checked before it goes into markup. */
const checked = (color: string): string => Color.parse(color).hex;

export function backgroundOf(colors: ThemeColors | undefined): string {
  return checked(baseColors(colors).background);
}

export function mix(foreground: string, background: string, amount: number): string {
  const [front, back] = [Color.parse(foreground), Color.parse(background)];
  const channel = (name: "r" | "g" | "b"): number =>
    Math.round(front[name] * amount + back[name] * (1 - amount));
  return new Color(channel("r"), channel("g"), channel("b")).hex;
}

function paintOf(style: RunStyle, colors: ThemeColors | undefined, underCursor: boolean) {
  const base = baseColors(colors);
  const resolve = (color: number | string): string => checked(resolveColor(color, colors));
  let foreground = resolve(style.fg ?? base.foreground);
  let background = resolve(style.bg ?? base.background);
  if (style.v) [foreground, background] = [background, foreground];
  if (style.d) foreground = mix(foreground, background, FAINT);
  if (underCursor) [foreground, background] = [resolve(base.background), resolve(base.cursor)];
  return { foreground, background, line: style.uc === undefined ? foreground : resolve(style.uc) };
}

/** The row's characters in runs, with the cursor's cell as a run of its own. */
function spansOf(line: Line, { columns, cursor }: RowContext) {
  const spans: { style: RunStyle; underCursor: boolean; glyphs: PlacedGlyph[] }[] = [];
  const glyphs = glyphsOf(line);
  for (let index = 0, column = 0; column < columns; index++) {
    if (index >= glyphs.length && column > (cursor ?? -1)) break;
    const { text = " ", wide = false, style: own = null } = glyphs[index] ?? {};
    const [style, width] = [own ?? PLAIN, wide ? 2 : 1];
    const underCursor = cursor !== null && cursor >= column && cursor < column + width;
    const last = spans.at(-1);
    const glyph = { text, column, width, silent: !!style.h };
    if (last?.style === style && last.underCursor === underCursor) last.glyphs.push(glyph);
    else spans.push({ style, underCursor, glyphs: [glyph] });
    column += width;
  }
  return spans;
}

// One path for each colour, because separate shapes that touch can show a seam when scaled.
function add(marks: Map<string, Mark>, { ink, path }: Shape, color: string, blink = false): void {
  const key = `${ink}${color}${blink}`;
  const mark = marks.get(key);
  if (mark) mark.path += path;
  else marks.set(key, { ink, path, color, blink });
}

export function layoutRow(line: Line, context: RowContext): RowLayout {
  const [backgrounds, marks] = [new Map<string, Mark>(), new Map<string, Mark>()];
  const runs: TextRun[] = [];
  const paper = backgroundOf(context.colors);
  for (const { style, underCursor, glyphs } of spansOf(line, context)) {
    const paint = paintOf(style, context.colors, underCursor);
    const x = (glyphs[0]?.column ?? 0) * CELL_WIDTH;
    const width = glyphs.reduce((sum, glyph) => sum + glyph.width, 0) * CELL_WIDTH;
    if (paint.background !== paper) {
      add(backgrounds, solid(rectangle(x, 0, width, CELL_HEIGHT)), paint.background);
    }
    runs.push({ glyphs, color: paint.foreground, style });
    if (style.h) continue;

    for (const glyph of glyphs) {
      const shape = cellShape(glyph.text, glyph.column * CELL_WIDTH);
      if (!shape) continue;
      glyph.silent = true;
      const { foreground, background } = paint;
      const color = shape.shade ? mix(foreground, background, shape.shade) : foreground;
      add(marks, shape, color, style.k);
    }
    if (style.u) add(marks, underline(style.us ?? 1, x, width), paint.line, style.k);
    if (style.s) add(marks, strikethrough(x, width), paint.foreground, style.k);
    if (style.o) add(marks, overline(x, width), paint.foreground, style.k);
  }
  return { backgrounds: [...backgrounds.values()], marks: [...marks.values()], runs };
}
