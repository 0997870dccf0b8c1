import { checkOptionNames, isRecord, wrongArgument } from "./arguments.js";
import { Color, hexOf } from "./color.js";

/** The colours of a terminal, as `#rrggbb`. What is absent is as in Ghostty's default theme. */
export interface ThemeColors {
  foreground?: string;
  background?: string;
  /** Defaults to the foreground. */
  cursor?: string;
  /** Palette entries by index, 0 to 255. */
  palette?: Record<number, string>;
}

export type Theme = "dark" | "light" | ThemeColors;

export const DEFAULT_FOREGROUND = "#ffffff";
export const DEFAULT_BACKGROUND = "#282c34";

// The light theme keeps the palette, so that a colour assertion holds under both.
const NAMED_THEMES: Record<string, ThemeColors> = {
  dark: {},
  light: { foreground: "#282c34", background: "#ffffff" },
};

const ANSI_COLORS = [
  0x1d1f21, 0xcc6666, 0xb5bd68, 0xf0c674, 0x81a2be, 0xb294bb, 0x8abeb7, 0xc5c8c6, 0x666666,
  0xd54e53, 0xb9ca4a, 0xe7c547, 0x7aa6da, 0xc397d8, 0x70c0b1, 0xeaeaea,
];

/** Ghostty's default palette entry as 0xrrggbb: 16 ANSI colours, xterm's cube, then greys. */
export function defaultPaletteEntry(index: number): number {
  if (index >= 232) return (8 + 10 * (index - 232)) * 0x010101;
  const level = (step: number): number => (step === 0 ? 0 : 55 + 40 * step);
  const cube = index - 16;
  return (
    ANSI_COLORS[index] ??
    (level(Math.floor(cube / 36)) << 16) | (level(Math.floor(cube / 6) % 6) << 8) | level(cube % 6)
  );
}

/** A run's colour (a palette index or `#rrggbb`) as `#rrggbb`. */
export function resolveColor(color: number | string, colors?: ThemeColors): string {
  if (typeof color === "string") return color;
  return colors?.palette?.[color] ?? hexOf(defaultPaletteEntry(color));
}

/** The colours of unstyled text and of the cursor. */
export function baseColors(colors?: ThemeColors): Required<Omit<ThemeColors, "palette">> {
  const foreground = colors?.foreground ?? DEFAULT_FOREGROUND;
  return {
    foreground,
    background: colors?.background ?? DEFAULT_BACKGROUND,
    cursor: colors?.cursor ?? foreground,
  };
}

function checkedColor(name: string, color: unknown): string {
  if (typeof color !== "string") throw wrongArgument(name, "#rrggbb or #rgb", color);
  return Color.parse(color).hex;
}

/** Checks a theme, and gives its colours as lower-case `#rrggbb`. */
export function themeColors(theme: Theme): ThemeColors {
  if (typeof theme === "string" && Object.hasOwn(NAMED_THEMES, theme)) {
    return NAMED_THEMES[theme] as ThemeColors;
  }
  if (!isRecord(theme)) {
    throw wrongArgument("theme", '"dark", "light" or an object of colours', theme);
  }
  checkOptionNames("theme", theme, ["foreground", "background", "cursor", "palette"]);
  const colors: ThemeColors = {};
  for (const key of ["foreground", "background", "cursor"] as const) {
    if (theme[key] !== undefined) colors[key] = checkedColor(`theme.${key}`, theme[key]);
  }
  const { palette = {} } = theme;
  if (!isRecord(palette) && !Array.isArray(palette)) {
    throw wrongArgument("theme.palette", "an object of colours by index", palette);
  }
  for (const [index, color] of Object.entries(palette)) {
    if (!/^\d+$/.test(index) || Number(index) > 255) {
      throw new RangeError(`theme.palette has indexes from 0 to 255, not ${index}`);
    }
    colors.palette ??= {};
    colors.palette[Number(index)] = checkedColor(`theme.palette[${index}]`, color);
  }
  return colors;
}
