import { splitGraphemes } from "../ghostty/index.js";
import {
  BLANK_GLYPH,
  CONTROLS,
  type Glyph,
  type Grid,
  glyphsOf,
  type RunStyle,
  sameStyle,
  sgrFor,
  type ThemeColors,
} from "../model/index.js";

const CLUSTERS_ON = "\x1b[?2027h";
const CLUSTERS_OFF = "\x1b[?2027l";
const TEXT_STYLE = "\ufe0e";
const EMOJI_STYLE = "\ufe0f";

/** Tracks the pen, so that only changes of style and link are sent. */
class Painter {
  output = "";
  #style: RunStyle | null = null;
  readonly #keepControls: boolean;

  constructor(keepControls: boolean) {
    this.#keepControls = keepControls;
  }

  pen(style: RunStyle | null): void {
    if (sameStyle(style, this.#style)) return;
    if (style?.link !== this.#style?.link) {
      this.output += `\x1b]8;;${(style?.link ?? "").replace(CONTROLS, encodeURIComponent)}\x1b\\`;
    }
    this.output += sgrFor(style);
    this.#style = style;
  }

  glyph(glyph: Glyph, before: Glyph | undefined): void {
    this.pen(glyph.style);
    const text = this.#keepControls ? glyph.text : glyph.text.replace(CONTROLS, "\ufffd");
    this.output += printed(text, glyph.wide, before);
  }
}

const widthOf = (text: string): number | undefined => splitGraphemes(text).at(-1)?.width;

function joins(before: string, character: string): boolean {
  return splitGraphemes(before + character).at(-1)?.text !== character;
}

/** Whether clustering would add this code point to the glyph, and leave it the right width. */
function clusters(start: string[], character: string, wide: boolean): boolean {
  if (character !== TEXT_STYLE && character !== EMOJI_STYLE) {
    return joins(start.join(""), character) && (wide || widthOf(start.join("") + character) !== 2);
  }
  const base = start.at(-1) ?? "";
  const hasVariants = widthOf(base + TEXT_STYLE) !== widthOf(base + EMOJI_STYLE);
  return hasVariants && wide === (character === EMOJI_STYLE);
}

/** Prints a glyph into exactly its own cells, even if it was first printed with clustering off. */
function printed(text: string, wide: boolean, before: Glyph | undefined): string {
  if (text.length === 1 && text <= "\xff") return text;
  const characters = Array.from(text);
  const parts = characters.map((character, index) => {
    const natural =
      index === 0
        ? !before || !joins(before.text, character)
        : clusters(characters.slice(0, index), character, wide);
    return natural ? character : CLUSTERS_OFF + character + CLUSTERS_ON;
  });
  return parts.join("");
}

function colorSequences({ foreground, background, cursor, palette }: ThemeColors = {}): string {
  const settings = [
    ...Object.entries(palette ?? {}).map(([index, color]) => `4;${index};${color}`),
    foreground && `10;${foreground}`,
    background && `11;${background}`,
    cursor && `12;${cursor}`,
  ];
  return settings.map((setting) => (setting ? `\x1b]${setting}\x1b\\` : "")).join("");
}

/**
 * The sequences that paint a grid on a terminal of its size: cells, wraps, colours and cursor.
 * Ghostty's own formatter loses backgrounds, wraps and links, and can shift the screen.
 * Ghostty keeps some control characters in cells, as text. Another terminal might obey them, so
 * `keepControls` is only for a grid that Ghostty made and will get back.
 */
export function paintGrid(grid: Grid, { keepControls = false } = {}): string {
  const painter = new Painter(keepControls);
  painter.output = `${colorSequences(grid.colors)}\x1b[0m\x1b[H\x1b[2J`;
  let continued = false;
  for (let row = 0; row < grid.rows; row++) {
    const line = grid.line(row);
    const glyphs = glyphsOf(line);
    const wraps = grid.wrapped(row) && row < grid.rows - 1;
    const width = glyphs.reduce((sum, glyph) => sum + (glyph.wide ? 2 : 1), 0);
    const painted = wraps ? grid.columns : continued ? 2 : 0;
    for (let column = width; column < painted; column++) glyphs.push(BLANK_GLYPH);
    const padding =
      wraps && line.detail?.padded && glyphs.at(-1)?.text === " " ? glyphs.pop() : undefined;

    if (continued) painter.output += "\r";
    else if (glyphs.length > 0) painter.output += `\x1b[${row + 1}H`;

    for (const [index, glyph] of glyphs.entries()) painter.glyph(glyph, glyphs[index - 1]);
    // Only printing past the edge sets the wrap. The next row paints over what that leaves.
    if (padding) {
      painter.pen(padding.style);
      painter.output += "\u3000";
    } else if (wraps) painter.output += " ";
    continued = wraps;
  }
  painter.pen(null);
  const { row, column } = grid.cursor;
  return `${painter.output}\x1b[${row + 1};${column + 1}H\x1b[?25${grid.cursorVisible ? "h" : "l"}`;
}
