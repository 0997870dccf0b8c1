import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { woffDecode } from "woff-lib/woff/decode";
import { FileError } from "../../files/errors.js";
import { didYouMean, quote } from "../../model/index.js";
import { type FontFile, readFontFile } from "../font-file.js";
import { systemFontFiles } from "./system-fonts.js";
import { fontOf, InstalledFont, iconRank, type Typeface, type Variant } from "./typeface.js";

export type FontKind = "text" | "emoji" | "icon";

/** A typeface for each of `VARIANTS`, where it has one. The first is always there. */
type Family = (Typeface | undefined)[];

const BUNDLED_NAME = "DejaVu Sans Mono";
const VARIANTS = [0, 1, 2, 3].map((bits): Variant => ({ bold: !!(bits & 1), italic: bits > 1 }));

let bundled: Promise<Family> | undefined;
let installed: InstalledFont[] | undefined;

async function bundledTypeface({ bold, italic }: Variant): Promise<Typeface> {
  const name = `dejavu-mono-latin-${bold ? 700 : 400}-${italic ? "italic" : "normal"}.woff`;
  const path = createRequire(import.meta.url).resolve(`@fontsource/dejavu-mono/files/${name}`);
  return { bold, italic, colored: false, font: fontOf(await woffDecode(readFileSync(path))) };
}

function installedFonts(): InstalledFont[] {
  installed ??= systemFontFiles().map((path) => new InstalledFont(path));
  return installed;
}

async function unpacked({ bytes, format }: FontFile): Promise<Uint8Array> {
  if (format === "woff2") return (await import("woff-lib/woff2/decode")).woff2Decode(bytes);
  return format === "woff" ? woffDecode(bytes) : bytes;
}

async function familyInFile(path: string, file: FontFile): Promise<Family> {
  const font = fontOf(await unpacked(file).catch(() => new Uint8Array(1)));
  const { face } = font;
  const colored = face.hasColorPng() || face.hasColorLayers();
  const drawn = colored || ["glyf", "CFF ", "CFF2"].some((table) => face.referenceTable(table));
  if (drawn && face.referenceTable("cmap")) return [{ bold: false, italic: false, colored, font }];
  throw new FileError(path, "the font is damaged or cut short");
}

function familyNamed(name: string): Family {
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  if (plain(name) === plain(BUNDLED_NAME)) return [];
  const placeOf = (font: InstalledFont): number => font.families.map(plain).indexOf(plain(name));
  const members = installedFonts()
    .filter((font) => placeOf(font) >= 0)
    .sort((a, b) => placeOf(a) - placeOf(b));
  if (members.length === 0) {
    const hint = didYouMean(name, new Set(installedFonts().flatMap((font) => font.families)));
    throw new Error(`No font ${quote(name)} is installed.${hint || " Give its file instead."}`);
  }
  const [regular, ...others] = VARIANTS.map((variant) => members.find((font) => font.is(variant)));
  return [regular ?? members[0], ...others].map((font) => font?.typeface);
}

function* inFamily(family: Family, { bold, italic }: Variant): Generator<Typeface> {
  for (const index of new Set([Number(bold) + 2 * Number(italic), 0])) {
    if (family[index]) yield family[index];
  }
}

function* installedWith(code: number, colored: boolean): Generator<Typeface> {
  for (const font of installedFonts()) {
    if (font.has(code) && font.colored === colored) yield font.typeface;
  }
}

/** The font that the user chose, then the bundled one, then the system's. */
export class Fonts {
  readonly #chosen: Family;
  readonly #bundled: Family;

  private constructor(chosen: Family, fallback: Family) {
    this.#chosen = chosen;
    this.#bundled = fallback;
  }

  /** `font` is a file or the name of a family. */
  static async load(font: string | undefined): Promise<Fonts> {
    bundled ??= Promise.all(VARIANTS.map(bundledTypeface));
    if (font === undefined) return new Fonts([], await bundled);
    const file = readFontFile(font);
    return new Fonts(file ? await familyInFile(font, file) : familyNamed(font), await bundled);
  }

  /** The typefaces to try for a character, best first. */
  *candidates(code: number, variant: Variant, kind: FontKind): Generator<Typeface> {
    if (kind === "emoji") yield* installedWith(code, true);
    const chosen = [...inFamily(this.#chosen, variant)];
    if (kind === "icon") {
      yield* chosen.filter(({ font }) => iconRank(font) > 0);
      const fonts = installedFonts().filter((font) => font.has(code) && font.iconRank > 0);
      for (const font of fonts.sort((a, b) => b.iconRank - a.iconRank)) yield font.typeface;
      return;
    }
    yield* chosen;
    yield* inFamily(this.#bundled, variant);
    yield* installedWith(code, false);
  }
}
