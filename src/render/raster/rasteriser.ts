import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { CELL_WIDTH } from "../layout/metrics.js";
import type { RowLayout } from "../layout/row.js";
import { tag } from "../markup.js";
import type { Canvas } from "./canvas.js";
import { Fonts } from "./fonts.js";
import { glyphArt } from "./glyph-art.js";

type Image = ReturnType<InstanceType<typeof Resvg>["render"]>;

let loading: Promise<Fonts> | undefined;

async function loadEngines(): Promise<Fonts> {
  const path = createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm");
  await initWasm(readFileSync(path)).catch((error: unknown) => {
    // The program may use resvg too, and it starts only once.
    if (!/already initialized/i.test(String(error))) throw error;
  });
  return Fonts.load();
}

/** Turns markup into pixels. Text becomes outlines first, so each character gets its own font. */
export class Rasteriser {
  readonly #fonts: Fonts;
  readonly #glyphs = new Map<string, { id: string; art: string }>();
  /** The glyphs that the picture in progress refers to. */
  readonly #used = new Set<{ id: string; art: string }>();

  private constructor(fonts: Fonts) {
    this.#fonts = fonts;
  }

  static async create(): Promise<Rasteriser> {
    loading ??= loadEngines();
    return new Rasteriser(await loading);
  }

  /** The markup of a row's text, valid in the next picture. */
  text({ runs }: RowLayout): string {
    let markup = "";
    for (const { glyphs, color, style } of runs) {
      const variant = { bold: !!style.b, italic: !!style.i };
      let uses = "";
      for (const { text, column, width, silent } of glyphs) {
        if (silent || text === " ") continue;
        const key = `${width}${variant.bold}${variant.italic}${text}`;
        const glyph = this.#glyphs.get(key) ?? {
          id: `g${this.#glyphs.size}`,
          art: glyphArt(this.#fonts, text, width, variant),
        };
        this.#glyphs.set(key, glyph);
        this.#used.add(glyph);
        uses += `<use href="#${glyph.id}" x="${column * CELL_WIDTH}"/>`;
      }
      if (uses) markup += tag("g", { fill: color, color }, uses);
    }
    return markup;
  }

  png(markup: string, canvas: Canvas): Uint8Array {
    return this.#render(markup, canvas, (image) => image.asPng());
  }

  /** One number for each pixel, whose bytes in memory are red, green, blue and alpha. */
  pixels(markup: string, canvas: Canvas): Uint32Array {
    return this.#render(markup, canvas, (image) => new Uint32Array(image.pixels.buffer));
  }

  #render<Result>(markup: string, canvas: Canvas, read: (image: Image) => Result): Result {
    const definitions = Array.from(this.#used, ({ id, art }) => tag("g", { id }, art)).join("");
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
