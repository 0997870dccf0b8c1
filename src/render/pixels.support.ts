import { decode } from "fast-png";

// From docs/pictures.md.
const [WIDTH, HEIGHT, MARGIN] = [9, 18, 10];
export const PAPER = "#282c34";

/** An image at scale 1, read by its cells. */
export class Pixels {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly rgba: ArrayLike<number>,
  ) {}

  static ofPng(bytes: Uint8Array): Pixels {
    const { width, height, data, channels } = decode(bytes);
    const rgba = Uint8Array.from({ length: width * height * 4 }, (_, at) =>
      at % 4 < 3 ? data[(at >> 2) * channels + (at % 4)] : 255,
    );
    return new Pixels(width, height, rgba);
  }

  /** `x` and `y` count from the corner of the cell. */
  at(row: number, column: number, x = 0, y = 0): string {
    const start = 4 * ((MARGIN + row * HEIGHT + y) * this.width + MARGIN + column * WIDTH + x);
    return `#${Buffer.from([0, 1, 2].map((index) => this.rgba[start + index])).toString("hex")}`;
  }

  /** Every pixel of a cell, in reading order. */
  cell(row: number, column: number): string[] {
    return Array.from({ length: WIDTH * HEIGHT }, (_, index) =>
      this.at(row, column, index % WIDTH, Math.floor(index / WIDTH)),
    );
  }

  /** A cell's rows of pixels, with `#` for any that is not the background. */
  sketch(row: number, column: number): string[] {
    const marks = this.cell(row, column).map((color) => (color === PAPER ? "." : "#"));
    return marks.join("").match(/.{9}/g) ?? [];
  }
}
