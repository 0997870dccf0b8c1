import { Color } from "./color.js";
import { glyphsOf, type Line } from "./line.js";
import { type RunStyle, sameStyle } from "./rich-text.js";
import { resolveColor, type ThemeColors } from "./theme.js";

/** One position on the grid. Colours are resolved, and `null` is the terminal's default. */
export interface Cell {
  /** A whole grapheme cluster. A space when empty, and in the second half of a wide character. */
  readonly text: string;
  /** 1, or 2 for a wide character and 0 for its second half. */
  readonly width: number;
  readonly foreground: Color | null;
  readonly background: Color | null;
  readonly underlineColor: Color | null;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly faint: boolean;
  readonly blink: boolean;
  readonly inverse: boolean;
  readonly invisible: boolean;
  readonly strikethrough: boolean;
  readonly overline: boolean;
  /** 0 none, 1 single, 2 double, 3 curly, 4 dotted, 5 dashed. */
  readonly underline: number;
  readonly hyperlink: string | null;
  /** Whether it has any colour, attribute or link. */
  readonly styled: boolean;
  /** Whether it has no character of its own, whatever its style. */
  readonly blank: boolean;
}

function blankCell(style: RunStyle | null, colors: ThemeColors | undefined): Cell {
  const color = (value: number | string | undefined): Color | null =>
    value === undefined ? null : Color.parse(resolveColor(value, colors));
  return {
    text: " ",
    width: 1,
    foreground: color(style?.fg),
    background: color(style?.bg),
    underlineColor: color(style?.uc),
    bold: !!style?.b,
    italic: !!style?.i,
    faint: !!style?.d,
    blink: !!style?.k,
    inverse: !!style?.v,
    invisible: !!style?.h,
    strikethrough: !!style?.s,
    overline: !!style?.o,
    underline: style?.u ? (style.us ?? 1) : 0,
    hyperlink: style?.link ?? null,
    styled: !sameStyle(style, null),
    blank: true,
  };
}

const EMPTY_CELL = Object.freeze(blankCell(null, undefined));

/** Exactly `columns` cells. */
export function cellsOf(line: Line, columns: number, colors?: ThemeColors): Cell[] {
  const cells: Cell[] = [];
  let lastStyle: RunStyle | null = null;
  let blank: Cell = EMPTY_CELL;
  for (const { text, wide, style } of glyphsOf(line)) {
    if (style !== lastStyle) blank = blankCell(style, colors);
    lastStyle = style;
    cells.push({ ...blank, text, width: wide ? 2 : 1, blank: text === " " });
    if (wide) cells.push({ ...blank, width: 0 });
  }
  while (cells.length < columns) cells.push(EMPTY_CELL);
  cells.length = columns;
  return cells;
}
