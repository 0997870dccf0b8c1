import { imageData } from "./lzw.js";
import { Quantiser, TRANSPARENT } from "./palette.js";

const MAX_DELAY = 0xffff;
// The blocks of GIF89a.
const LOOP_FOREVER = Buffer.from("\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0", "latin1");
/** A frame has a transparent colour and stays in place, so the next holds only what changed. */
const FRAME_CONTROL = [0x21, 0xf9, 4, 0b101];
const IMAGE = 0x2c;
const OWN_PALETTE = 0x80;
const TRAILER = 0x3b;

const words = (...values: number[]): number[] =>
  values.flatMap((value) => [value & 255, value >> 8]);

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
  readonly #changes: Uint32Array;
  readonly #quantiser = new Quantiser();
  readonly #pieces: Uint8Array[];

  constructor(width: number, height: number) {
    this.#width = width;
    this.#shown = new Uint32Array(width * height);
    this.#changes = new Uint32Array(width * height);
    const screen = Uint8Array.of(...words(width, height), 0, 0, 0);
    this.#pieces = [Buffer.from("GIF89a"), screen, LOOP_FOREVER];
  }

  add(pixels: Uint32Array, centiseconds: number): void {
    const shown = this.#shown;
    const { x, y, width, height } = changedBox(shown, pixels, this.#width);
    const changes = this.#changes.subarray(0, width * height);
    for (let row = 0, to = 0; row < height; row++) {
      const start = (y + row) * this.#width + x;
      for (let at = start; at < start + width; at++) {
        changes[to++] = pixels[at] === shown[at] ? 0 : (pixels[at] as number);
      }
    }
    shown.set(pixels);
    const { palette, bits, indexes } = this.#quantiser.index(changes);
    const control = [...FRAME_CONTROL, ...words(Math.min(centiseconds, MAX_DELAY)), TRANSPARENT, 0];
    const image = [IMAGE, ...words(x, y, width, height), OWN_PALETTE | (bits - 1)];
    this.#pieces.push(Uint8Array.of(...control, ...image), palette, imageData(indexes, bits));
  }

  finish(): Uint8Array {
    return Buffer.concat([...this.#pieces, Uint8Array.of(TRAILER)]);
  }
}
