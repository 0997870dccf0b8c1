import { escapeControls } from "../../model/index.js";
import { isIcon } from "../layout/glyphs.js";
import type { GlyphArt } from "./glyph-art.js";

const MAX_NAMED = 20;

const SENTENCES: Record<NonNullable<GlyphArt["standIn"]>, (names: string) => string> = {
  box: (names) => `no font has ${names}, so an empty box is drawn`,
  lookalike: (names) => `no text font has ${names}, so a similar character is drawn`,
  emoji: (names) => `no text font has ${names}, so an emoji is drawn`,
  base: (names) => `no font has all of ${names}, so only the first code point is drawn`,
};

function nameOf(text: string): string {
  const codes = Array.from(text, (character) => character.codePointAt(0)?.toString(16) ?? "");
  const name = codes.map((code) => `U+${code.toUpperCase().padStart(4, "0")}`).join(" ");
  return `${escapeControls(text)} (${name})`;
}

/** A sentence for each way in which characters were stood in for. */
export function fontWarnings(glyphs: readonly (GlyphArt & { text: string })[]): string[] {
  return Object.entries(SENTENCES).flatMap(([kind, sentence]) => {
    const texts = [
      ...new Set(glyphs.filter((one) => one.standIn === kind).map(({ text }) => text)),
    ];
    if (texts.length === 0) return [];
    const more = texts.length > MAX_NAMED ? ` and ${texts.length - MAX_NAMED} more` : "";
    const names = texts.slice(0, MAX_NAMED).map(nameOf).join(", ") + more;
    const remedy = texts.some(isIcon) ? "a Nerd Font for icons" : "a font that does";
    return `${sentence(names)}. Install ${remedy}`;
  });
}
