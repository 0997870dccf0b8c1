import { GifWriter } from "omggif";
import { indexColors } from "./palette.js";

/** Leaves a frame in place, so that the next holds only what changed. */
const KEEP = 1;
const MAX_DELAY = 0xffff;
const HEADER_BYTES = 1024;

/** The box around the pixels that differ. One pixel, if none does. */
function changedBox(before: Uint32Array, after: Uint32Array, width: number) {
  const bytesOf = (pixels: Uint32Array, y: number): Buffer =>
    Buffer.from(pixels.buffer, y * width * 4, width * 4);
  let [left, right, top, bottom] = [width, 0, -1, 0];
  for (let y = 0; y * width < after.length; y++) {
    if (bytesOf(before, y).equals(bytesOf(after, y))) continue;
    const same = (x: number): boolean => before[y * width + x] === after[y * width + x];
    let [first, last] = [0, width - 1];
    while (first < left && same(first)) first++;
    while (last > right && same(last)) last--;
    [left, right, top, bottom] = [first, last, top < 0 ? y : top, y];
  }
  if (top < 0) return { x: 0, y: 0, width: 1, height: 1 };
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

export class GifEncoder {
  readonly #width: number;
  readonly #shown: Uint32Array;
  readonly #scratch: Uint8Array;
  readonly #writer: GifWriter;
  readonly #pieces: Uint8Array[] = [];

  constructor(width: number, height: number) {
    this.#width = width;
    this.#shown = new Uint32Array(width * height);
    // Room for one frame: a code has at most 12 bits, and stands for at least one pixel.
    this.#scratch = new Uint8Array(2 * width * height + HEADER_BYTES);
    this.#writer = new GifWriter(this.#scratch, width, height, { loop: 0 });
  }

  add(pixels: Uint32Array, centiseconds: number): void {
    const { x, y, width, height } = changedBox(this.#shown, pixels, this.#width);
    const changes = new Uint32Array(width * height);
    for (let row = 0; row < height; row++) {
      const start = (y + row) * this.#width + x;
      for (let column = 0; column < width; column++) {
        const pixel = pixels[start + column] ?? 0;
        if (pixel !== this.#shown[start + column]) changes[row * width + column] = pixel;
      }
    }
    this.#shown.set(pixels);
    const { palette, indexes, transparent } = indexColors(changes);
    const delay = Math.min(centiseconds, MAX_DELAY);
    // The declarations ask for an array, but the writer only indexes it.
    const frame = indexes as unknown as number[];
    this.#writer.addFrame(x, y, width, height, frame, {
      palette,
      transparent,
      delay,
      disposal: KEEP,
    });
    this.#flush();
  }

  finish(): Uint8Array {
    this.#writer.end();
    this.#flush();
    return Buffer.concat(this.#pieces);
  }

  #flush(): void {
    this.#pieces.push(this.#scratch.slice(0, this.#writer.getOutputBufferPosition()));
    this.#writer.setOutputBufferPosition(0);
  }
}
