import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as harfbuzz from "harfbuzzjs";
import { woffDecode } from "woff-lib/woff/decode";
import { characterMapFont, systemFontFiles } from "./system-fonts.js";

export interface Variant {
  bold: boolean;
  italic: boolean;
}

/** A font, and the variant that its outlines already are. */
export interface Typeface extends Variant {
  font: harfbuzz.Font;
}

const REGULAR: Variant = { bold: false, italic: false };

function fontOf(bytes: Uint8Array): harfbuzz.Font {
  return new harfbuzz.Font(new harfbuzz.Face(new harfbuzz.Blob(bytes)));
}

async function bundledTypeface(bold: boolean, italic: boolean): Promise<Typeface> {
  const name = `dejavu-mono-latin-${bold ? 700 : 400}-${italic ? "italic" : "normal"}.woff`;
  const path = createRequire(import.meta.url).resolve(`@fontsource/dejavu-mono/files/${name}`);
  return { bold, italic, font: fontOf(await woffDecode(readFileSync(path))) };
}

class SystemFont {
  readonly path: string;
  #characters: harfbuzz.Font | null | undefined;
  #typeface: Typeface | undefined;

  constructor(path: string) {
    this.path = path;
  }

  /** Reads the whole file only if it has the character. */
  typefaceWith(code: number): Typeface | null {
    if (this.#characters === undefined) {
      const bytes = characterMapFont(this.path);
      this.#characters = bytes && fontOf(bytes);
    }
    if (!this.#characters?.nominalGlyph(code)) return null;
    this.#typeface ??= { ...REGULAR, font: fontOf(readFileSync(this.path)) };
    return this.#typeface;
  }
}

/** The bundled font in its four variants, then the system's fonts. */
export class Fonts {
  readonly #bundled: Typeface[];
  #system: SystemFont[] | undefined;

  private constructor(bundled: Typeface[]) {
    this.#bundled = bundled;
  }

  static async load(): Promise<Fonts> {
    const variants = [0, 1, 2, 3].map((bits) => bundledTypeface(!!(bits & 1), !!(bits & 2)));
    return new Fonts(await Promise.all(variants));
  }

  /** The typefaces to try for a character, best first. */
  *candidates(code: number, { bold, italic }: Variant, emoji: boolean): Generator<Typeface> {
    if (emoji) yield* this.#installed(code, true);
    for (const index of new Set([Number(bold) + 2 * Number(italic), 0])) {
      yield this.#bundled[index] as Typeface;
    }
    yield* this.#installed(code, false);
    if (!emoji) yield* this.#installed(code, true);
  }

  *#installed(code: number, emoji: boolean): Generator<Typeface> {
    this.#system ??= systemFontFiles().map((path) => new SystemFont(path));
    for (const font of this.#system) {
      const typeface = /emoji[^/]*$/i.test(font.path) === emoji && font.typefaceWith(code);
      if (typeface) yield typeface;
    }
  }
}
