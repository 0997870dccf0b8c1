import { baseColors, resolveColor, type ThemeColors } from "../model/index.js";

/**
 * A screen's colours under another theme. What differs from the `original` theme was set by the
 * program, and stays.
 */
export function recolor(
  colors: ThemeColors | undefined,
  original: ThemeColors | undefined,
  theme: ThemeColors,
): ThemeColors {
  const [now, before] = [baseColors(colors), baseColors(original)];
  const result = { ...theme, palette: { ...theme.palette } };
  for (const key of ["foreground", "background"] as const) {
    if (now[key] !== before[key]) result[key] = now[key];
  }
  if (colors?.cursor && colors.cursor !== before.cursor) result.cursor = colors.cursor;
  for (const index of Object.keys({ ...colors?.palette, ...original?.palette }).map(Number)) {
    const color = resolveColor(index, colors);
    if (color !== resolveColor(index, original)) result.palette[index] = color;
  }
  return result;
}
