import { Instance } from "./instance.js";

interface PaletteSource {
  /** All 256 entries as 0xrrggbb, of which the first 16 stay. */
  base: readonly number[];
  background: number;
  foreground: number;
  /** Whether a light theme's cube and greys run from light to dark. */
  harmonious: boolean;
}

/** The colour cube and the greys, as Ghostty derives them from a theme's own colours. */
export function generatePalette({
  base,
  background,
  foreground,
  harmonious,
}: PaletteSource): number[] {
  const instance = Instance.acquire();
  const { heap } = instance;
  const colors = [...base, background, foreground];
  const start = heap.buffer(colors.length * heap.abi.rgb.sizeOf);
  const at = (index: number): number => start + index * heap.abi.rgb.sizeOf;
  for (const [index, rgb] of colors.entries()) heap.setRgb(at(index), rgb);
  const ends = [at(base.length), at(base.length + 1)];
  heap.exports.ghostty_color_palette_generate(start, 0, ...ends, Number(harmonious), start);
  const palette = base.map((_, index) => heap.rgb(at(index)));
  instance.release();
  return palette;
}
