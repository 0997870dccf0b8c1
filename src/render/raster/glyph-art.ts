import * as harfbuzz from "harfbuzzjs";
import { Color } from "../../model/index.js";
import { isEmoji, isIcon } from "../layout/glyphs.js";
import { BASELINE, CELL_HEIGHT, CELL_WIDTH, FONT_SIZE } from "../layout/metrics.js";
import { tag } from "../markup.js";
import type { FontKind, Fonts } from "./fonts.js";
import type { Typeface, Variant } from "./typeface.js";

const INVISIBLE = /^[\s\p{Default_Ignorable_Code_Point}]+$/u;
const SLANT_DEGREES = 11;

/** A bitmap emoji, as large as its cells allow. */
function bitmapArt(png: Uint8Array, width: number): string {
  const href = `data:image/png;base64,${Buffer.from(png).toString("base64")}`;
  return tag("image", { width, height: CELL_HEIGHT, href });
}

function outlinesOf(font: harfbuzz.Font, glyph: number): string {
  const layers = font.face.hasColorLayers() ? font.face.getGlyphColorLayers(glyph) : [];
  const palette = layers.length > 0 ? font.face.getColorPalettes()[0]?.colors : undefined;
  const paths = (layers.length > 0 ? layers : [{ glyph }]).map((layer: harfbuzz.ColorLayer) => {
    const color = palette?.[layer.colorIndex ?? -1];
    const fill = color && new Color(color.red, color.green, color.blue).hex;
    const d = font.glyphToPath(layer.glyph);
    return d ? tag("path", { d, fill }) : "";
  });
  return paths.join("");
}

/** Moves an accent onto its letter, when the font would leave it in the next cell. */
function strayMarkPlace(font: harfbuzz.Font, mark: number, base: number): string | null {
  const [accent, letter] = [font.glyphExtents(mark), font.glyphExtents(base)];
  if (!accent || !letter || accent.xBearing < 0) return null;
  const bottom = accent.yBearing + accent.height;
  const clash = bottom > 0 ? Math.max(0, letter.yBearing - bottom) : 0;
  // Up and to the right of another accent, as in Vietnamese.
  return `translate(${clash} ${clash / 2})`;
}

/** Nothing if the typeface lacks a part of the text. */
function artIn(typeface: Typeface, text: string, width: number, variant: Variant): string {
  const { font } = typeface;
  const buffer = new harfbuzz.Buffer();
  buffer.addText(text);
  buffer.guessSegmentProperties();
  harfbuzz.shape(font, buffer);
  const glyphs = buffer.getGlyphInfosAndPositions();
  if (glyphs.some((glyph) => glyph.codepoint === 0)) return "";
  const png = font.face.hasColorPng() && font.getGlyphColorPng(glyphs[0]?.codepoint ?? 0);
  if (png) return bitmapArt(png, width);

  let outlines = "";
  let advance = 0;
  for (const { codepoint, xAdvance = 0, xOffset = 0, yOffset = 0 } of glyphs) {
    const paths = outlinesOf(font, codepoint);
    const unplaced = advance > 0 && xAdvance === 0 && xOffset === 0;
    const transform =
      (unplaced && strayMarkPlace(font, codepoint, glyphs[0]?.codepoint ?? 0)) ||
      `translate(${advance + xOffset} ${yOffset})`;
    if (paths) outlines += tag("g", { transform }, paths);
    advance += xAdvance;
  }
  if (outlines === "") return "";
  const scale = Math.min(FONT_SIZE / font.face.upem, width / advance);
  const slant = variant.italic && !typeface.italic ? ` skewX(${SLANT_DEGREES})` : "";
  const left = (width - advance * scale) / 2;
  const transform = `translate(${left} ${BASELINE}) scale(${scale} ${-scale})${slant}`;
  const thickened = variant.bold && !typeface.bold;
  const stroke = thickened ? { stroke: "currentColor", "stroke-width": 0.5 / scale } : {};
  return tag("g", { transform, ...stroke }, outlines);
}

/** Media controls, which programs use as bullets and few text fonts have. */
const LOOKALIKES = new Map(Array.from("⏴⏵⏶⏷⏸⏹⏺", (text, index) => [text, "◂▸▴▾‖■●"[index]]));

export interface GlyphArt {
  markup: string;
  /** It has colours of its own, and does not only take that of the text. */
  colored: boolean;
  /** What is drawn, if no font has the character as it should be. */
  standIn?: "box" | "lookalike" | "emoji" | "base";
}

/** SVG for one character, centred in cells whose corner is the origin. A box if no font has it. */
export function glyphArt(fonts: Fonts, text: string, cells: number, variant: Variant): GlyphArt {
  if (INVISIBLE.test(text)) return { markup: "", colored: false };
  const width = cells * CELL_WIDTH;
  const base = String.fromCodePoint(text.codePointAt(0) ?? 0);
  const kind = isIcon(text) ? "icon" : isEmoji(text) ? "emoji" : "text";
  const attempts: [string | undefined, FontKind, GlyphArt["standIn"]?][] = [
    [text, kind],
    // Without a font for the whole cluster, its base character says more than a box.
    [base === text ? undefined : base, kind, "base"],
    [LOOKALIKES.get(base), "text", "lookalike"],
    [kind === "text" ? base : undefined, "emoji", "emoji"],
  ];
  for (const [attempt, from, standIn] of attempts) {
    if (attempt === undefined) continue;
    for (const typeface of fonts.candidates(attempt.codePointAt(0) ?? 0, variant, from)) {
      const markup = artIn(typeface, attempt, width, variant);
      if (markup) return { markup, colored: typeface.colored, standIn };
    }
  }
  const box = { x: 1.5, y: 3.5, width: width - 3, height: BASELINE - 3 };
  const markup = tag("rect", { ...box, fill: "none", stroke: "currentColor" });
  return { markup, colored: false, standIn: "box" };
}
