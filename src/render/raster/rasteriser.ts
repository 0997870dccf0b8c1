import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { RunStyle } from "../../model/index.js";
import { CELL_WIDTH } from "../layout/metrics.js";
import type { PlacedGlyph } from "../layout/row.js";
import { tag } from "../markup.js";
import type { TextMarkup } from "../row-markup.js";
import type { Canvas } from "./canvas.js";
import { fontWarnings } from "./font-warnings.js";
import { Fonts } from "./fonts.js";
import { type GlyphArt, glyphArt } from "./glyph-art.js";

type Image = ReturnType<InstanceType<typeof Resvg>["render"]>;

let loading: Promise<void> | undefined;

async function loadEngine(): Promise<void> {
  const path = createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm");
  await initWasm(readFileSync(path)).catch((error: unknown) => {
    // The program may use resvg too, and it starts only once.
    if (!/already initialized/i.test(String(error))) throw error;
  });
}

/** One character in one style. */
export interface DrawnGlyph extends GlyphArt {
  id: string;
  text: string;
}

/** Turns markup into pixels. Text becomes outlines first, so each character gets its own font. */
export class Rasteriser {
  readonly #fonts: Fonts;
  readonly #glyphs = new Map<string, DrawnGlyph>();
  /** The glyphs that the picture in progress refers to. */
  readonly #used = new Set<DrawnGlyph>();

  private constructor(fonts: Fonts) {
    this.#fonts = fonts;
  }

  static async create(font: string | undefined): Promise<Rasteriser> {
    loading ??= loadEngine();
    await loading;
    return new Rasteriser(await Fonts.load(font));
  }

  /** `null` for a cell in which no font has anything to draw. */
  glyph({ text, width, silent }: PlacedGlyph, style: RunStyle): DrawnGlyph | null {
    if (silent || text === " ") return null;
    const key = `${width}${style.b ? "b" : "-"}${style.i ? "i" : "-"}${text}`;
    let glyph = this.#glyphs.get(key);
    if (!glyph) {
      const art = glyphArt(this.#fonts, text, width, { bold: !!style.b, italic: !!style.i });
      glyph = { ...art, id: `g${this.#glyphs.size}`, text };
      this.#glyphs.set(key, glyph);
    }
    return glyph;
  }

  /** The markup of a row's text, valid in the next picture. */
  readonly textOf: TextMarkup = ({ runs }) => {
    let markup = "";
    for (const { glyphs, color, style } of runs) {
      let uses = "";
      for (const cell of glyphs) {
        const glyph = this.glyph(cell, style);
        if (!glyph) continue;
        this.#used.add(glyph);
        uses += `<use href="#${glyph.id}" x="${cell.column * CELL_WIDTH}"/>`;
      }
      if (uses) markup += tag("g", { fill: color, color }, uses);
    }
    return markup;
  };

  /** Names the characters so far that no font had. */
  warn(onWarning = (message: string): void => process.emitWarning(message)): void {
    for (const warning of fontWarnings([...this.#glyphs.values()])) onWarning(warning);
  }

  png(markup: string, canvas: Canvas): Uint8Array {
    return this.#render(markup, canvas, (image) => image.asPng());
  }

  /** One number for each pixel, whose bytes in memory are red, green, blue and alpha. */
  pixels(markup: string, canvas: Canvas): Uint32Array {
    return this.#render(markup, canvas, (image) => new Uint32Array(image.pixels.buffer));
  }

  #render<Result>(markup: string, canvas: Canvas, read: (image: Image) => Result): Result {
    const definitions = Array.from(this.#used, (glyph) =>
      tag("g", { id: glyph.id }, glyph.markup),
    ).join("");
    this.#used.clear();
    const { width, height, scale } = canvas;
    const attributes = {
      xmlns: "http://www.w3.org/2000/svg",
      width: width * scale,
      height: height * scale,
      viewBox: `0 0 ${width} ${height}`,
    };
    const svg = new Resvg(tag("svg", attributes, tag("defs", {}, definitions) + markup));
    let image: Image | undefined;
    try {
      image = svg.render();
      return read(image);
    } finally {
      image?.free();
      svg.free();
    }
  }
}
