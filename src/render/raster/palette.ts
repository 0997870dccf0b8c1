const MAX_COLORS = 255;
/** So that flat areas keep the theme's exact colours, whatever else is in the picture. */
const COMMONEST = 48;

export interface IndexedImage {
  /** 0xrrggbb. Its length is a power of two, as GIF requires. */
  palette: number[];
  indexes: Uint8Array;
  /** The index that stands for 0 in the pixels. */
  transparent: number;
}

// A pixel's bytes are red, green, blue and alpha, read as one little-endian number.
const rgbOf = (pixel: number): number =>
  ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);

function distance(a: number, b: number): number {
  const gap = (shift: number): number => ((a >> shift) & 0xff) - ((b >> shift) & 0xff);
  return 2 * gap(0) ** 2 + 4 * gap(8) ** 2 + gap(16) ** 2;
}

/** The commonest colours, then each time the one that the choice so far serves worst. */
function choose(counts: Map<number, number>): number[] {
  const colors = [...counts].sort((a, b) => b[1] - a[1]);
  if (colors.length <= MAX_COLORS) return colors.map(([color]) => color);
  const errors = new Float64Array(colors.length).fill(Number.POSITIVE_INFINITY);
  const chosen: number[] = [];
  for (let next = 0; chosen.length < MAX_COLORS; ) {
    const latest = colors[next]?.[0] ?? 0;
    chosen.push(latest);
    let worst = 0;
    colors.forEach(([color, count], index) => {
      errors[index] = Math.min(errors[index] ?? 0, count * distance(color, latest));
      if ((errors[index] ?? 0) > (errors[worst] ?? 0)) worst = index;
    });
    next = chosen.length < COMMONEST ? chosen.length : worst;
  }
  return chosen;
}

function nearest(chosen: number[], color: number): number {
  let [best, least] = [0, Number.POSITIVE_INFINITY];
  chosen.forEach((candidate, index) => {
    const error = distance(candidate, color);
    if (error < least) [best, least] = [index, error];
  });
  return best;
}

/** Reduces opaque pixels to a palette, without dithering. A pixel of 0 becomes transparent. */
export function indexColors(pixels: Uint32Array): IndexedImage {
  const counts = new Map<number, number>();
  const eachStretch = (visit: (pixel: number, from: number, to: number) => void): void => {
    for (let from = 0, to = 0; from < pixels.length; from = to) {
      while (pixels[to] === pixels[from]) to++;
      if (pixels[from]) visit((pixels[from] ?? 0) & 0xffffff, from, to);
    }
  };
  eachStretch((color, from, to) => counts.set(color, (counts.get(color) ?? 0) + to - from));
  const chosen = choose(counts);
  const slots = new Map(chosen.map((color, index) => [color, index]));
  for (const color of counts.keys())
    if (!slots.has(color)) slots.set(color, nearest(chosen, color));

  const transparent = chosen.length;
  const indexes = new Uint8Array(pixels.length).fill(transparent);
  eachStretch((color, from, to) => indexes.fill(slots.get(color) ?? 0, from, to));
  const length = 2 ** Math.max(1, Math.ceil(Math.log2(chosen.length + 1)));
  const palette = Array.from({ length }, (_, index) => rgbOf(chosen[index] ?? 0));
  return { palette, indexes, transparent };
}
