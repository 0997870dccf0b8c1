import type { Cell } from "./cell.js";
import { Color } from "./color.js";
import { baseColors, type ThemeColors } from "./theme.js";

/** Relative luminance, as WCAG 2 defines it. */
function luminance({ r, g, b }: Color): number {
  const linear = (channel: number): number =>
    channel / 255 <= 0.04045 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
}

/** WCAG 2's ratio: 1 for equal colours, and 21 for black and white. */
export function contrastRatio(a: Color, b: Color): number {
  const [first, second] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(first, second) / Math.min(first, second);
}

/** The colours in which a cell is drawn, with the defaults filled in and inverse applied. */
export function drawnColors(cell: Cell, colors?: ThemeColors): { text: Color; background: Color } {
  const base = baseColors(colors);
  const text = cell.foreground ?? Color.parse(base.foreground);
  const background = cell.background ?? Color.parse(base.background);
  return cell.inverse ? { text: background, background: text } : { text, background };
}
