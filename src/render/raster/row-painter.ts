import { CELL_HEIGHT, CELL_WIDTH, PADDING } from "../layout/metrics.js";
import type { RowLayout } from "../layout/row.js";
import { placed, tag } from "../markup.js";
import { marksMarkup } from "../row-markup.js";
import type { Canvas } from "./canvas.js";
import { PixelCache } from "./pixel-cache.js";
import type { DrawnGlyph, Rasteriser } from "./rasteriser.js";

/** Room on both sides of a glyph for what leans out of its cell. */
const OVERHANG = CELL_WIDTH;

/** The pixels that a glyph touches: for each, its offset in a row's pixels and its coverage. */
type Stencil = Int32Array;

/** Rounds as resvg does, so that a GIF has the pixels of a PNG. */
const blend = (under: number, over: number, coverage: number): number =>
  (under * (255 - coverage) + over * coverage + 255) >> 8;

function stamp(pixels: Uint32Array, stencil: Stencil, left: number, color: string): void {
  const rgb = Number.parseInt(color.slice(1), 16);
  const [red, green, blue] = [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
  for (let index = 0; index < stencil.length; index += 2) {
    const at = left + (stencil[index] as number);
    const coverage = stencil[index + 1] as number;
    const under = pixels[at] as number;
    pixels[at] =
      blend(under & 255, red, coverage) |
      (blend((under >> 8) & 255, green, coverage) << 8) |
      (blend((under >> 16) & 255, blue, coverage) << 16) |
      (255 << 24);
  }
}

/** Draws rows. Tracing outlines is most of the cost, so each glyph is traced once and stamped. */
export class RowPainter {
  readonly #rasteriser: Rasteriser;
  readonly #canvas: Canvas;
  readonly #stencils = new Map<DrawnGlyph, Stencil>();
  readonly #grounds = new PixelCache();

  /** `width` is the picture's, with its margins. */
  constructor(rasteriser: Rasteriser, width: number, scale: number) {
    this.#rasteriser = rasteriser;
    this.#canvas = { width, height: CELL_HEIGHT, scale };
  }

  paint(layout: RowLayout, paper: string): Uint32Array {
    const rasteriser = this.#rasteriser;
    const { width, height, scale } = this.#canvas;
    const draw = (content: string): Uint32Array => {
      const ground = tag("rect", { width, height, fill: paper });
      return rasteriser.pixels(ground + placed(PADDING, 0, content), this.#canvas);
    };
    const shapes = marksMarkup([...layout.backgrounds, ...layout.marks]);
    const pixels = this.#grounds.get(paper + shapes, () => draw(shapes)).slice();
    for (const { glyphs, color, style } of layout.runs) {
      for (const cell of glyphs) {
        const glyph = rasteriser.glyph(cell, style);
        if (glyph?.colored) return draw(shapes + rasteriser.textOf(layout));
        const left = (PADDING + cell.column * CELL_WIDTH - OVERHANG) * scale;
        if (glyph) stamp(pixels, this.#stencil(glyph, cell.width), left, color);
      }
    }
    return pixels;
  }

  #stencil(glyph: DrawnGlyph, cells: number): Stencil {
    const known = this.#stencils.get(glyph);
    if (known) return known;
    const { width: stride, height, scale } = this.#canvas;
    const width = cells * CELL_WIDTH + 2 * OVERHANG;
    const markup = placed(OVERHANG, 0, glyph.markup);
    const touched: number[] = [];
    this.#rasteriser.pixels(markup, { width, height, scale }).forEach((pixel, index) => {
      const [x, y] = [index % (width * scale), Math.floor(index / (width * scale))];
      if (pixel >>> 24) touched.push(y * stride * scale + x, pixel >>> 24);
    });
    const stencil = Int32Array.from(touched);
    this.#stencils.set(glyph, stencil);
    return stencil;
  }
}
