import type { Animation, Shot } from "../animation.js";
import { CELL_HEIGHT } from "../layout/metrics.js";
import { backgroundOf } from "../layout/row.js";
import { placed, tag } from "../markup.js";
import type { RasterOptions } from "../options.js";
import { layoutFrameRow } from "../row-markup.js";
import type { Box } from "../surround.js";
import { PixelCache } from "./pixel-cache.js";
import { Rasteriser } from "./rasteriser.js";
import { RowPainter } from "./row-painter.js";

/** A GIF's pixel is there or not. Only a window's corners are partly there. */
function withoutTranslucency(pixel: number): number {
  const alpha = pixel >>> 24;
  if (alpha === 255 || alpha < 128) return alpha === 255 ? pixel : 0;
  // resvg's channels are multiplied by alpha.
  const channel = (shift: number): number => ((((pixel >> shift) & 255) * 255) / alpha) << shift;
  return channel(0) | channel(8) | channel(16) | (255 << 24);
}

/** Paints a picture part by part, since most parts of a frame were already in the one before. */
class FramePainter {
  readonly pixels: Uint32Array;
  readonly #rasteriser: Rasteriser;
  readonly #animation: Animation;
  readonly #scale: number;
  readonly #rows: RowPainter;
  readonly #images = new PixelCache();
  readonly #backdrops = new PixelCache();

  constructor(rasteriser: Rasteriser, animation: Animation, scale: number) {
    const { width, height } = animation.surround;
    this.pixels = new Uint32Array(width * height * scale ** 2);
    this.#rasteriser = rasteriser;
    this.#animation = animation;
    this.#scale = scale;
    this.#rows = new RowPainter(rasteriser, width, scale);
  }

  paint({ frame, keys }: Shot): void {
    const { timeline, surround } = this.#animation;
    const { width, height, top, titleBox, keysBox } = surround;
    const { stage, cursor } = frame;
    const { colors } = stage;
    const { textOf } = this.#rasteriser;
    const paper = backgroundOf(colors);
    const look = JSON.stringify([stage.columns, colors]);
    const backdrop = surround.backdrop(colors);
    const canvas = { width, height, scale: this.#scale };
    this.pixels.set(
      this.#backdrops.get(backdrop, () =>
        this.#rasteriser.pixels(backdrop, canvas).map(withoutTranslucency),
      ),
    );
    frame.rows.forEach((id, row) => {
      const key = `row ${id} ${cursor?.row === row && cursor.column} ${look}`;
      const draw = (): Uint32Array => this.#rows.paint(layoutFrameRow(timeline, frame, row), paper);
      const box = { x: 0, y: top + row * CELL_HEIGHT, width, height: CELL_HEIGHT };
      // The first and last pixels of a row may be the window's edge.
      this.#copy(this.#images.get(key, draw), box, 1);
    });
    const title = surround.titleOf(stage);
    if (title) {
      const fill = surround.barColor(colors);
      this.#panel(`title ${title} ${look}`, titleBox, fill, () => surround.title(stage, textOf));
    }
    if (keys.length > 0) {
      const key = `keys ${JSON.stringify(keys)} ${look}`;
      this.#panel(key, keysBox, paper, () => surround.keys(keys, colors, textOf));
    }
  }

  #panel(key: string, box: Box, fill: string, content: () => string): void {
    const { x, y, width, height } = box;
    const draw = (): Uint32Array => {
      const markup = tag("rect", { width, height, fill }) + placed(-x, -y, content());
      return this.#rasteriser.pixels(markup, { width, height, scale: this.#scale });
    };
    this.#copy(this.#images.get(key, draw), box, 0);
  }

  /** Leaves out `inset` at the left and at the right. */
  #copy(image: Uint32Array, box: Box, inset: number): void {
    const scale = this.#scale;
    const [stride, width] = [this.#animation.surround.width * scale, box.width * scale];
    for (let y = 0; y < box.height * scale; y++) {
      const line = image.subarray(y * width + inset * scale, (y + 1) * width - inset * scale);
      this.pixels.set(line, (box.y * scale + y) * stride + (box.x + inset) * scale);
    }
  }
}

/** Each shot's pixels, which hold until the next is asked for. */
export async function* paintShots(
  animation: Animation,
  { font, scale, onWarning }: RasterOptions & { scale: number },
): AsyncGenerator<{ shot: Shot; pixels: Uint32Array }> {
  const rasteriser = await Rasteriser.create(font);
  const painter = new FramePainter(rasteriser, animation, scale);
  for (const shot of animation.shots) {
    painter.paint(shot);
    yield { shot, pixels: painter.pixels };
  }
  rasteriser.warn(onWarning);
}
