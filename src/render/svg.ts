import { isEmoji, isPlainGlyph, piecesOf } from "./layout/glyphs.js";
import { clickableLink } from "./layout/links.js";
import {
  BASELINE,
  CELL_WIDTH,
  EMOJI_FAMILY,
  FONT_FAMILY,
  FONT_SIZE,
  pictureSize,
} from "./layout/metrics.js";
import type { TextRun } from "./layout/row.js";
import { escapeMarkup, screenMarkup, tag } from "./markup.js";
import { type Still, stillGrid, titleOf } from "./source.js";

// Scoped, since the rules of an SVG that is pasted into a page apply to the whole page.
const STYLE =
  ".ghostspec text{white-space:pre;font-variant-ligatures:none}" +
  "@media(prefers-reduced-motion:no-preference){" +
  ".ghostspec .blink{animation:ghostspec-blink 1s step-end infinite}}" +
  "@keyframes ghostspec-blink{50%{opacity:0}}";

/** A line thinner than a pixel would vanish if it were snapped to pixels. */
const shrunkStyle = (width: number): string =>
  `@media(max-width:${width - 1}px){.ghostspec .front path{shape-rendering:auto}}`;

function runMarkup({ glyphs, color, style }: TextRun): string {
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
    const font = { "font-family": isEmoji(text) && EMOJI_FAMILY };
    markup += tag("text", { ...place, ...look, ...font }, escapeMarkup(text));
  }
  const href = clickableLink(style.link);
  return href && markup ? tag("a", { href, rel: "noreferrer" }, markup) : markup;
}

/** A standalone SVG document. Its text stays text, in the viewer's monospaced font. */
export function renderSvg(still: Still): string {
  const grid = stillGrid("renderSvg", still);
  const { width, height } = pictureSize(grid.columns, grid.rows);
  const title = titleOf(still);
  const content = [
    title ? tag("title", {}, escapeMarkup(title)) : "",
    tag("style", {}, STYLE + shrunkStyle(width)),
    screenMarkup(grid, (row) => row.runs.map(runMarkup).join("")),
  ];
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    class: "ghostspec",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": FONT_FAMILY,
    "font-size": FONT_SIZE,
    "xml:space": "preserve",
  };
  return `${tag("svg", attributes, `${content.join("\n")}\n`)}\n`;
}
