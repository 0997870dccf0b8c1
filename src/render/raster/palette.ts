const MAX_COLORS = 255;
/** So that flat areas keep the theme's exact colours, whatever else is in the picture. */
const COMMONEST = 48;

export interface IndexedImage {
  /** Red, green and blue for each of 2 ** `bits` entries. */
  palette: Uint8Array;
  bits: number;
  indexes: Uint8Array;
}

/** The index that stands for 0 in the pixels. */
export const TRANSPARENT = 0;

// A pixel's bytes are red, green, blue and alpha, read as one little-endian number.
function distance(a: number, b: number): number {
  const red = (a & 0xff) - (b & 0xff);
  const green = ((a >> 8) & 0xff) - ((b >> 8) & 0xff);
  const blue = (a >> 16) - (b >> 16);
  return 2 * red * red + 4 * green * green + blue * blue;
}

/**
 * The commonest colours, then each time the one that the choice so far serves worst. `nearest`
 * gives, for each colour, its place among the chosen.
 */
function choose(colors: Int32Array, counts: Int32Array) {
  const nearest = Uint8Array.from(colors, (_, index) => index);
  if (colors.length <= MAX_COLORS) return { chosen: [...colors], nearest };
  const errors = new Float64Array(colors.length).fill(Number.POSITIVE_INFINITY);
  const chosen: number[] = [];
  for (let next = 0; chosen.length < MAX_COLORS; ) {
    const latest = colors[next] as number;
    let worst = 0;
    for (let index = 0; index < colors.length; index++) {
      const error = (counts[index] as number) * distance(colors[index] as number, latest);
      if (error < (errors[index] as number)) {
        errors[index] = error;
        nearest[index] = chosen.length;
      }
      if ((errors[index] as number) > (errors[worst] as number)) worst = index;
    }
    next = chosen.push(latest) < COMMONEST ? chosen.length : worst;
  }
  return { chosen, nearest };
}

/** Reduces opaque pixels to a palette, without dithering. A pixel of 0 becomes transparent. */
export class Quantiser {
  /**
   * By colour: first its count, then its index. All zeros between calls. A Map would take most of
   * an export's time, and only the pages that are touched take memory.
   */
  readonly #table = new Int32Array(1 << 24);

  index(pixels: Uint32Array): IndexedImage {
    const table = this.#table;
    const seen: number[] = [];
    for (let at = 0; at < pixels.length; at++) {
      if (pixels[at] === 0) continue;
      const color = (pixels[at] as number) & 0xffffff;
      if ((table[color] as number)++ === 0) seen.push(color);
    }
    const countOf = (color: number): number => table[color] as number;
    const colors = Int32Array.from(seen.sort((a, b) => countOf(b) - countOf(a)));
    const { chosen, nearest } = choose(colors, colors.map(countOf));
    colors.forEach((color, index) => {
      table[color] = 1 + (nearest[index] as number);
    });
    const indexes = new Uint8Array(pixels.length);
    for (let at = 0; at < pixels.length; at++) {
      if (pixels[at] !== 0) indexes[at] = table[(pixels[at] as number) & 0xffffff] as number;
    }
    for (const color of seen) table[color] = 0;

    const bits = Math.max(1, Math.ceil(Math.log2(chosen.length + 1)));
    const palette = Buffer.alloc(3 << bits);
    for (const [index, color] of chosen.entries()) palette.writeUIntLE(color, 3 * (index + 1), 3);
    return { palette, bits, indexes };
  }
}
