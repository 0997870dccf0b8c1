import type { NativeTerminal } from "../ghostty/index.js";
import {
  baseColors,
  DEFAULT_BACKGROUND,
  DEFAULT_FOREGROUND,
  defaultPaletteEntry,
  hexOf,
  resolveColor,
  rgbOf,
  type ThemeColors,
} from "../model/index.js";

/** Gives a terminal its theme, and reads back the colours that it has now. */
export class TerminalColors {
  readonly #native: NativeTerminal;
  #palette: readonly number[] | undefined;
  #changedEntries: Record<number, string> | undefined;
  #theme: ThemeColors = {};

  constructor(native: NativeTerminal, theme: ThemeColors) {
    this.#native = native;
    this.setTheme(theme);
  }

  get isDark(): boolean {
    const rgb = rgbOf(baseColors(this.#theme).background);
    return 0.299 * (rgb >> 16) + 0.587 * ((rgb >> 8) & 255) + 0.114 * (rgb & 255) < 128;
  }

  setTheme(theme: ThemeColors): void {
    const native = this.#native;
    const before = this.#theme;
    this.#theme = theme;
    const { foreground, background } = baseColors(theme);
    native.setColor("COLOR_FOREGROUND", rgbOf(foreground));
    native.setColor("COLOR_BACKGROUND", rgbOf(background));
    // Left unset, the cursor follows the foreground when a program changes that.
    if (theme.cursor || before.cursor) {
      native.setColor("COLOR_CURSOR", theme.cursor ? rgbOf(theme.cursor) : null);
    }
    if (theme.palette || before.palette) {
      native.setPalette(
        Array.from({ length: 256 }, (_, index) => rgbOf(resolveColor(index, theme))),
      );
    }
  }

  /** Only what differs from the defaults, and nothing at all when nothing does. */
  read(): ThemeColors | undefined {
    const native = this.#native;
    const foreground = native.color("COLOR_FOREGROUND") ?? rgbOf(DEFAULT_FOREGROUND);
    const background = native.color("COLOR_BACKGROUND") ?? rgbOf(DEFAULT_BACKGROUND);
    const cursor = native.color("COLOR_CURSOR") ?? foreground;
    const colors: ThemeColors = {};
    if (foreground !== rgbOf(DEFAULT_FOREGROUND)) colors.foreground = hexOf(foreground);
    if (background !== rgbOf(DEFAULT_BACKGROUND)) colors.background = hexOf(background);
    if (cursor !== foreground) colors.cursor = hexOf(cursor);
    const palette = this.#readPalette();
    if (palette) colors.palette = palette;
    return colors.foreground || colors.background || colors.cursor || palette ? colors : undefined;
  }

  #readPalette(): Record<number, string> | undefined {
    const { palette } = this.#native;
    if (palette === this.#palette) return this.#changedEntries;
    this.#palette = palette;
    this.#changedEntries = undefined;
    for (const [index, rgb] of palette.entries()) {
      if (rgb === defaultPaletteEntry(index)) continue;
      this.#changedEntries ??= {};
      this.#changedEntries[index] = hexOf(rgb);
    }
    return this.#changedEntries;
  }
}
