import { escapeControls } from "../model/escape.js";
import { fontFamilyFor, isEmoji, isPlainGlyph, piecesOf } from "../render/layout/glyphs.js";
import { clickableLink } from "../render/layout/links.js";
import { CELL_WIDTH } from "../render/layout/metrics.js";
import type { Mark, TextRun } from "../render/layout/row.js";
import { inkAttributes } from "../render/layout/shape.js";
import { html, svg } from "./dom.js";

export function markElements(marks: readonly Mark[]): SVGElement[] {
  return marks.map(({ ink, color, path, blink }) =>
    svg("path", { ...inkAttributes(ink, color), d: path, ...(blink && { class: "blink" }) }),
  );
}

function runElements({ glyphs, color, style }: TextRun): HTMLElement[] {
  const href = clickableLink(style.link);
  return piecesOf(glyphs).map((piece) => {
    const [first] = piece;
    const text = escapeControls(piece.map((glyph) => glyph.text).join(""));
    const element = href
      ? html("a", { href, target: "_blank", rel: "noreferrer", draggable: "false" }, text)
      : html("span", {}, text);
    element.className = [
      first.silent ? "silent" : !isPlainGlyph(first) && "single",
      style.b && "bold",
      style.i && "italic",
      style.k && "blink",
    ]
      .filter(Boolean)
      .join(" ");
    // Each piece has the width of its cells, so no font can push the row off the grid.
    element.style.width = `${piece.reduce((sum, glyph) => sum + glyph.width, 0) * CELL_WIDTH}px`;
    if (!first.silent) element.style.color = color;
    const family = fontFamilyFor(first.text);
    if (family) element.style.fontFamily = family;
    if (!isPlainGlyph(first) && !isEmoji(first.text))
      element.style.setProperty("font-variant-emoji", "text");
    return element;
  });
}

/** A row as real text, so that it can be selected and copied. */
export function textElements(runs: readonly TextRun[]): HTMLElement[] {
  const elements = runs.flatMap(runElements);
  while (elements.at(-1)?.textContent?.trim() === "") elements.pop();
  const last = elements.at(-1);
  if (!last) return [html("br")];
  last.textContent = last.textContent.trimEnd();
  return elements;
}
