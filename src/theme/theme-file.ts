import { readLimited } from "../files/byte-source.js";
import { FileError } from "../files/errors.js";
import { generatePalette, parseColor, parsePaletteEntry } from "../ghostty/index.js";
import { baseColors, hexOf, quote, resolveColor, rgbOf, type ThemeColors } from "../model/index.js";

const MAX_BYTES = 256 * 1024;
const COLOR_KEYS = new Map<string, "foreground" | "background" | "cursor">([
  ["foreground", "foreground"],
  ["background", "background"],
  ["cursor-color", "cursor"],
]);
/** The cursor takes the colours of the cell under it. The nearest that we have is the default. */
const CURSOR_FOLLOWS = ["cell-foreground", "cell-background"];

/** Returns what is wrong with the setting, if anything. An empty value restores the default. */
function apply(colors: ThemeColors, key: string, value: string): string | undefined {
  const field = key === "palette" ? key : COLOR_KEYS.get(key);
  if (!field) return;
  if (value === "" || (field === "cursor" && CURSOR_FOLLOWS.includes(value))) {
    delete colors[field];
  } else if (field === "palette") {
    const entry = parsePaletteEntry(value);
    if (!entry) return "an index from 0 to 255 and a colour, such as 1=#cc6666";
    colors.palette = Object.assign(colors.palette ?? {}, { [entry.index]: hexOf(entry.rgb) });
  } else {
    const rgb = parseColor(value);
    if (rgb === null) return "a colour, such as #282c34 or an X11 name";
    colors[field] = hexOf(rgb);
  }
}

const SWITCHES = ["palette-generate", "palette-harmonious"];

/** Entries that the theme sets stay. As in the app, a theme that sets none keeps the default palette. */
function withGenerated(colors: ThemeColors, harmonious: boolean): ThemeColors {
  if (!colors.palette) return colors;
  const { foreground, background } = baseColors(colors);
  const generated = generatePalette({
    base: Array.from({ length: 256 }, (_, index) => rgbOf(resolveColor(index, colors))),
    background: rgbOf(background),
    foreground: rgbOf(foreground),
    harmonious,
  });
  return { ...colors, palette: { ...generated.map(hexOf), ...colors.palette } };
}

/** The colours that a Ghostty theme sets. A theme may hold any setting, so others are passed over. */
export function readThemeFile(path: string): ThemeColors {
  const colors: ThemeColors = {};
  const switches = new Map<string, boolean>();
  const lines = new TextDecoder().decode(readLimited(path, MAX_BYTES)).split(/\r\n?|\n/);
  for (const [index, line] of lines.map((text) => text.trim()).entries()) {
    if (line === "" || line.startsWith("#")) continue;
    const fail = (cause: string): Error => new FileError(`${path}:${index + 1}`, cause);
    const [, key, given] = /^([a-z][a-z\d-]*)\s*=(.*)$/s.exec(line) ?? [];
    if (key === undefined || given === undefined) {
      const example = 'a Ghostty theme is UTF-8 text with lines such as "background = #282c34"';
      throw fail(`${example}, not ${quote(line.slice(0, 40))}`);
    }
    const value = given.trim().replace(/^"(.*)"$/s, "$1");
    if (SWITCHES.includes(key)) switches.set(key, value === "true");
    const isBadSwitch = SWITCHES.includes(key) && !["true", "false", ""].includes(value);
    const wanted = isBadSwitch ? "true or false" : apply(colors, key, value);
    if (wanted) throw fail(`${key} takes ${wanted}, not ${quote(value.slice(0, 40))}`);
  }
  if (Object.keys(colors).length === 0)
    throw new FileError(path, "it sets no foreground, background, cursor-color or palette");
  const harmonious = switches.get("palette-harmonious") ?? false;
  return switches.get("palette-generate") ? withGenerated(colors, harmonious) : colors;
}
