// What still and animated SVG share. Text stays text, in the viewer's font or an embedded one.
import { createHash } from "node:crypto";
import { readFontFile } from "./font-file.js";
import { fontFamilyFor, isEmoji, isIcon, isPlainGlyph, piecesOf } from "./layout/glyphs.js";
import { clickableLink } from "./layout/links.js";
import { BASELINE, CELL_WIDTH, FONT_FAMILY, FONT_SIZE } from "./layout/metrics.js";
import type { TextRun } from "./layout/row.js";
import { escapeMarkup, tag } from "./markup.js";
import type { TextMarkup } from "./row-markup.js";
import type { Surround } from "./surround.js";

// Scoped, since the rules of an SVG that is pasted into a page apply to the whole page.
const STYLE =
  ".ghostspec text{white-space:pre;font-variant-ligatures:none}" +
  "@media(prefers-reduced-motion:no-preference){" +
  ".ghostspec .blink{animation:ghostspec-blink 1s step-end infinite}}" +
  "@keyframes ghostspec-blink{50%{opacity:0}}";

const AS_TEXT = "font-variant-emoji:text";

/** A line thinner than a pixel would vanish if it were snapped to pixels. */
const shrunkStyle = (width: number): string =>
  `@media(max-width:${width - 1}px){.ghostspec .front path{shape-rendering:auto}}`;

/** For a CSS name that no other picture on the same page gives another meaning. */
export const nameFor = (content: string | Buffer): string =>
  `ghostspec-${createHash("sha256").update(content).digest("hex").slice(0, 12)}`;

export class SvgDocument {
  /** The chosen font as the start of a CSS list of families, or nothing. */
  readonly #chosen: string = "";
  readonly #fontFace: string = "";

  constructor(font: string | undefined) {
    if (font === undefined) return;
    const file = readFontFile(font);
    const family = file ? nameFor(file.bytes) : font;
    this.#chosen = `'${family.replace(/['\\]/g, "\\$&")}',`;
    if (!file) return;
    const url = `data:font/${file.format};base64,${file.bytes.toString("base64")}`;
    this.#fontFace = `@font-face{font-family:${family};src:url(${url})}`;
  }

  readonly textOf: TextMarkup = ({ runs }) => runs.map((run) => this.#run(run)).join("");

  /** `body` is markup, and `style` is CSS of our own. */
  wrap({ width, height }: Surround, title: string | undefined, body: string, style = ""): string {
    const content = [
      title ? tag("title", {}, escapeMarkup(title)) : "",
      tag("style", {}, this.#fontFace + STYLE + shrunkStyle(width) + style),
      body,
    ];
    const attributes = {
      xmlns: "http://www.w3.org/2000/svg",
      class: "ghostspec",
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": this.#chosen + FONT_FAMILY,
      "font-size": FONT_SIZE,
      "xml:space": "preserve",
    };
    return `${tag("svg", attributes, `${content.join("\n")}\n`)}\n`;
  }

  #run({ glyphs, color, style }: TextRun): string {
    const look = {
      y: BASELINE,
      fill: color,
      "font-weight": style.b && "bold",
      "font-style": style.i && "italic",
      class: style.k && "blink",
    };
    let markup = "";
    for (const piece of piecesOf(glyphs)) {
      const [first] = piece;
      const whole = piece.map((glyph) => glyph.text).join("");
      const text = whole.trim();
      if (first.silent || text === "") continue;
      const left = (first.column + whole.indexOf(text)) * CELL_WIDTH;
      // Every character has its own x, so the grid holds in whichever font the viewer has.
      const place = isPlainGlyph(first)
        ? { x: Array.from(text, (_, index) => left + index * CELL_WIDTH).join(" ") }
        : { x: (first.column + first.width / 2) * CELL_WIDTH, "text-anchor": "middle" };
      const family = fontFamilyFor(text);
      const font = {
        "font-family": family && (isIcon(text) ? this.#chosen : "") + family,
        style: /\p{Extended_Pictographic}/u.test(text) && !isEmoji(text) && AS_TEXT,
      };
      markup += tag("text", { ...place, ...look, ...font }, escapeMarkup(text));
    }
    const href = clickableLink(style.link);
    return href && markup ? tag("a", { href, rel: "noreferrer" }, markup) : markup;
  }
}
