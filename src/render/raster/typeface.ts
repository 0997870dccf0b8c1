import { readFileSync } from "node:fs";
import { basename } from "node:path";
import * as harfbuzz from "harfbuzzjs";
import { extractFont, type FontExtract } from "./system-fonts.js";

export interface Variant {
  bold: boolean;
  italic: boolean;
}

/** A font, and the variant that its outlines already are. */
export interface Typeface extends Variant {
  font: harfbuzz.Font;
  colored: boolean;
}

/** In a font's `name` table: the family of four variants, and that of all its weights. */
const FAMILY_NAME_IDS = [1, 16];
const NERD_FONT = /[Nn]erd|NF[MP]?\b/;
const ICON_FONT = /powerline|awesome|icon|material/i;
const POWERLINE_BRANCH = 0xe0a0;
const LETTER_A = 0x61;

export function fontOf(bytes: Uint8Array): harfbuzz.Font {
  return new harfbuzz.Font(new harfbuzz.Face(new harfbuzz.Blob(bytes)));
}

/** The narrower name first. */
function familiesOf({ face }: harfbuzz.Font): string[] {
  const names = face.listNames();
  return FAMILY_NAME_IDS.flatMap((id) =>
    names.filter(({ nameId }) => nameId === id).map(({ language }) => face.getName(id, language)),
  );
}

/**
 * How surely a font's private-use characters are a terminal program's icons: 2, 1, or 0 for not at
 * all. A text font keeps its own things there, as DejaVu Sans does a Georgian alphabet.
 */
export function iconRank(font: harfbuzz.Font, fileName = ""): number {
  const names = [fileName, ...familiesOf(font)].join("/");
  if (NERD_FONT.test(names)) return 2;
  const lettered = !!font.nominalGlyph(LETTER_A);
  return Number(ICON_FONT.test(names) || !!font.nominalGlyph(POWERLINE_BRANCH) || !lettered);
}

/** A font file on this system. It is read whole only when something is drawn with it. */
export class InstalledFont {
  readonly #path: string;
  #extract: (FontExtract & { font: harfbuzz.Font }) | null | undefined;
  #typeface: Typeface | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  get #summary() {
    if (this.#extract === undefined) {
      const extract = extractFont(this.#path);
      this.#extract = extract && { ...extract, font: fontOf(extract.bytes) };
    }
    return this.#extract;
  }

  get colored(): boolean {
    return !!this.#summary?.colored;
  }

  get families(): string[] {
    return this.#summary ? familiesOf(this.#summary.font) : [];
  }

  get iconRank(): number {
    return this.#summary ? iconRank(this.#summary.font, basename(this.#path)) : 0;
  }

  has(code: number): boolean {
    return !!this.#summary?.font.nominalGlyph(code);
  }

  is({ bold, italic }: Variant): boolean {
    return this.#summary?.bold === bold && this.#summary.italic === italic;
  }

  get typeface(): Typeface {
    const { bold = false, italic = false, colored = false } = this.#summary ?? {};
    this.#typeface ??= { bold, italic, colored, font: fontOf(readFileSync(this.#path)) };
    return this.#typeface;
  }
}
