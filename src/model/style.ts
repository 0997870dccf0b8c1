import { checkOptionNames, isRecord, wrongArgument } from "./arguments.js";
import type { Cell } from "./cell.js";
import { Color } from "./color.js";
import { quote } from "./escape.js";
import { didYouMean } from "./suggest.js";
import { resolveColor, type ThemeColors } from "./theme.js";

/** A `Color`, `#rrggbb`, a palette index or its name, or `null` for the terminal's default. */
export type ExpectedColor = Color | string | number | null;

const COLOR_KEYS = ["foreground", "background", "underlineColor"] as const;
const FLAG_KEYS = [
  "bold",
  "italic",
  "faint",
  "blink",
  "inverse",
  "invisible",
  "strikethrough",
  "overline",
  "styled",
] as const;

export type ExpectedStyle = Partial<
  Pick<Cell, (typeof FLAG_KEYS)[number] | "hyperlink"> &
    Record<(typeof COLOR_KEYS)[number], ExpectedColor> & {
      /** A style from 0 to 5, or whether there is any underline. */
      underline: number | boolean;
    }
>;

const HUES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/** The first 16 palette entries, by index. */
export const COLOR_NAMES: readonly string[] = [
  ...HUES,
  ...HUES.map((hue) => `bright${hue.charAt(0).toUpperCase()}${hue.slice(1)}`),
];

/** Also takes the spellings of chalk and of configuration files: `redBright`, `bright-red`. */
function paletteIndex(name: string): number | undefined {
  const plain = name.toLowerCase().replace(/[-_ ]/, "");
  if (plain === "gray" || plain === "grey") return 8;
  const hue = plain.replace(/^bright|bright$/, "");
  const index = HUES.indexOf(hue);
  return index < 0 ? undefined : index + (hue === plain ? 0 : 8);
}

function hexFor(color: ExpectedColor | undefined, colors?: ThemeColors): string | null {
  if (color === null || color === undefined) return null;
  if (typeof color === "number") {
    if (Number.isInteger(color) && color >= 0 && color <= 255) return resolveColor(color, colors);
    throw new RangeError(`A palette index is a whole number from 0 to 255, not ${color}`);
  }
  if (typeof color !== "string") {
    if (typeof color.hex === "string") return color.hex;
    throw wrongArgument("A colour", "a name, #rrggbb, a palette index or null", color);
  }
  const index = paletteIndex(color);
  if (index !== undefined) return resolveColor(index, colors);
  if (color.startsWith("#") || !/[g-z]/i.test(color)) return Color.parse(color).hex;
  throw new TypeError(
    `${quote(color)} is not a colour: give #rrggbb, or a palette index such as 1 for red, ` +
      `or a name such as "green" or "brightGreen".${didYouMean(color, COLOR_NAMES)}`,
  );
}

export function checkStyle(style: unknown): asserts style is ExpectedStyle {
  if (!isRecord(style) || Object.keys(style).length === 0) {
    throw new TypeError("Give a style to look for, such as { bold: true }");
  }
  checkOptionNames("A style", style, [...COLOR_KEYS, ...FLAG_KEYS, "hyperlink", "underline"]);
  for (const key of COLOR_KEYS) hexFor(style[key] as ExpectedColor);
  for (const key of FLAG_KEYS) {
    if (key in style && typeof style[key] !== "boolean") {
      throw wrongArgument(`A style's ${key}`, "true or false", style[key]);
    }
  }
  const { underline = false, hyperlink = null } = style;
  if (typeof underline !== "boolean" && ![0, 1, 2, 3, 4, 5].includes(underline as number)) {
    throw wrongArgument("A style's underline", "true, false or a number from 0 to 5", underline);
  }
  if (hyperlink !== null && typeof hyperlink !== "string") {
    throw wrongArgument("A style's hyperlink", "an address or null", hyperlink);
  }
}

function describeValue(key: string, value: unknown): string {
  if (key === "hyperlink" && typeof value === "string") return `${key} ${quote(value)}`;
  return `${key} ${value === null && key !== "hyperlink" ? "default" : value}`;
}

/** As in "bold true, foreground green". */
export function describeStyle(style: ExpectedStyle): string {
  return Object.entries(style)
    .map(([key, value]) => describeValue(key, value))
    .join(", ");
}

/** What the cell has in place of each part of the style that it lacks. */
export function styleDifferences(cell: Cell, style: ExpectedStyle, colors?: ThemeColors): string[] {
  return (Object.keys(style) as (keyof ExpectedStyle)[]).flatMap((key) => {
    const found = describeValue(key, cell[key]);
    const colorKey = COLOR_KEYS.find((name) => name === key);
    if (!colorKey) {
      const wanted = style[key];
      const actual =
        key === "underline" && typeof wanted === "boolean" ? cell.underline > 0 : cell[key];
      return wanted === actual ? [] : [found];
    }
    const wanted = style[colorKey];
    const hex = hexFor(wanted, colors);
    if (hex === hexFor(cell[colorKey])) return [];
    const fromPalette =
      typeof wanted === "number" ||
      (typeof wanted === "string" && paletteIndex(wanted) !== undefined);
    return [fromPalette ? `${found} (${wanted} is ${hex})` : found];
  });
}
