// What a `theme` option may be: a name, a Ghostty theme file, or colours.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { didYouMean, quote, type Theme, type ThemeColors, themeColors } from "../model/index.js";
import { readThemeFile } from "./theme-file.js";

/** `"dark"`, `"light"`, `"paper"`, the path or URL of a Ghostty theme file, or colours. */
export type ThemeSource = Theme | "paper" | (string & {}) | URL;

export const THEME_NAMES = ["dark", "light", "paper"];

/**
 * A light theme for pictures. Where "light" keeps the dark theme's palette, every colour here can
 * be read on white. The two whites are greys for that reason.
 */
const PAPER: ThemeColors = {
  foreground: "#22262c",
  background: "#ffffff",
  palette: {
    ...["#22262c", "#b8262e", "#1f7431", "#835c00", "#1d5cbf", "#8b3ba8", "#0d7079", "#70757e"],
    8: "#5c626b",
    9: "#d1343c",
    10: "#23833a",
    11: "#966b00",
    12: "#2b6fd9",
    13: "#a04cc0",
    14: "#0f7f8a",
    15: "#8b9099",
  },
};

/** A name comes before a file of that name, which `./dark` still reaches. */
export const isThemeName = (text: string): boolean => THEME_NAMES.includes(text);

export function resolveTheme(theme: ThemeSource): ThemeColors {
  if (theme instanceof URL) return readThemeFile(fileURLToPath(theme));
  if (theme === "paper") return PAPER;
  if (typeof theme !== "string" || isThemeName(theme)) return themeColors(theme as Theme);
  if (existsSync(theme)) return readThemeFile(theme);
  throw new TypeError(
    `theme must be "dark", "light", "paper", a Ghostty theme file or an object of colours, ` +
      `and there is no file ${quote(theme)}.${didYouMean(theme, THEME_NAMES)}`,
  );
}
