import { EMOJI_FAMILY, ICON_FAMILY } from "./metrics.js";
import type { PlacedGlyph } from "./row.js";

/** Whether every monospaced font has the character, one cell wide and left to right. */
export function isPlainGlyph({ text, width, silent }: PlacedGlyph): boolean {
  return !silent && width === 1 && text.length === 1 && text >= " " && text <= "~";
}

const EMOJI = /\p{Emoji_Presentation}|\ufe0f|\p{Extended_Pictographic}./u;

/** Whether it should be in colour, even where the text font has an outline for it. */
export function isEmoji(text: string): boolean {
  return EMOJI.test(text) && !text.includes("\ufe0e");
}

/** Unicode gives a private-use character no meaning, and terminal programs use them as icons. */
export function isIcon(text: string): boolean {
  // All of Apple's fonts have its logo there.
  return /^\p{Private_Use}/u.test(text) && !text.startsWith("\uf8ff");
}

/** The CSS font family for a character that the text font should not draw. */
export function fontFamilyFor(text: string): string | undefined {
  return isIcon(text) ? ICON_FAMILY : isEmoji(text) ? EMOJI_FAMILY : undefined;
}

/** Stretches of plain or of silent glyphs. Any other glyph stands alone, to stay on the grid. */
export function piecesOf(glyphs: readonly PlacedGlyph[]): [PlacedGlyph, ...PlacedGlyph[]][] {
  const pieces: [PlacedGlyph, ...PlacedGlyph[]][] = [];
  for (const glyph of glyphs) {
    const last = pieces.at(-1);
    const joins =
      last && (glyph.silent ? last[0].silent : isPlainGlyph(glyph) && isPlainGlyph(last[0]));
    if (joins) last.push(glyph);
    else pieces.push([glyph]);
  }
  return pieces;
}
