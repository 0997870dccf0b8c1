import { Instance } from "./instance.js";

export interface Grapheme {
  text: string;
  /** 0, 1 or 2 cells. */
  width: number;
}

/** Splits text into the clusters that Ghostty puts in cells under mode 2027. */
export function splitGraphemes(text: string): Grapheme[] {
  const characters = Array.from(text);
  const instance = Instance.acquire();
  const { heap } = instance;
  const start = heap.buffer(4 * characters.length);
  for (const [index, character] of characters.entries()) {
    heap.setU32(start + 4 * index, character.codePointAt(0) ?? 0);
  }
  const graphemes: Grapheme[] = [];
  for (let index = 0; index < characters.length; ) {
    const rest = characters.length - index;
    const count = heap.exports.ghostty_unicode_grapheme_width(start + 4 * index, rest, heap.out);
    graphemes.push({
      text: characters.slice(index, index + count).join(""),
      width: heap.bytes[heap.out] as number,
    });
    index += count;
  }
  instance.release();
  return graphemes;
}
