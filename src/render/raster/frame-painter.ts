import type { Line } from "../../model/index.js";
import { CELL_HEIGHT, PADDING } from "../layout/metrics.js";
import { backgroundOf, layoutRow } from "../layout/row.js";
import { marksMarkup, tag } from "../markup.js";
import type { Frame } from "../timeline.js";
import type { Canvas } from "./canvas.js";
import type { Rasteriser } from "./rasteriser.js";

const CACHED_PIXELS = 16_000_000;

/** Paints frames row by row, since most rows of a frame were already in the one before. */
export class FramePainter {
  readonly #rasteriser: Rasteriser;
  readonly #lines: readonly Line[];
  readonly #canvas: Canvas;
  /** In order of last use. */
  readonly #strips = new Map<string, Uint32Array>();

  constructor(rasteriser: Rasteriser, lines: readonly Line[], canvas: Canvas) {
    this.#rasteriser = rasteriser;
    this.#lines = lines;
    this.#canvas = canvas;
  }

  paint(frame: Frame, pixels: Uint32Array): void {
    const { width, scale } = this.#canvas;
    const look = JSON.stringify([frame.stage.columns, frame.stage.colors]);
    frame.rows.forEach((id, row) => {
      const cursor = frame.cursor?.row === row ? frame.cursor.column : null;
      const key = `${id} ${cursor} ${look}`;
      const strip = this.#strips.get(key) ?? this.#strip(frame, id, cursor);
      this.#remember(key, strip);
      // A strip's corner is in the margin, so it has the background colour.
      if (row === 0) pixels.fill(strip[0] ?? 0);
      pixels.set(strip, (PADDING + row * CELL_HEIGHT) * scale * width * scale);
    });
  }

  #remember(key: string, strip: Uint32Array): void {
    this.#strips.delete(key);
    this.#strips.set(key, strip);
    for (const oldest of this.#strips.keys()) {
      if (this.#strips.size * strip.length <= CACHED_PIXELS) break;
      this.#strips.delete(oldest);
    }
  }

  #strip({ stage: { columns, colors } }: Frame, id: number, cursor: number | null): Uint32Array {
    const layout = layoutRow(this.#lines[id] as Line, { columns, colors, cursor });
    const size = { width: this.#canvas.width, height: CELL_HEIGHT };
    const content =
      marksMarkup([...layout.backgrounds, ...layout.marks]) + this.#rasteriser.text(layout);
    const markup =
      tag("rect", { ...size, fill: backgroundOf(colors) }) +
      tag("g", { transform: `translate(${PADDING})` }, content);
    return this.#rasteriser.pixels(markup, { ...size, scale: this.#canvas.scale });
  }
}
