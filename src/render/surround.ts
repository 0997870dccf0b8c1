import { splitGraphemes } from "../emulator/index.js";
import { baseColors, escapeControls, lineFromGlyphs, type ThemeColors } from "../model/index.js";
import { CELL_HEIGHT, CELL_WIDTH, PADDING, pictureSize } from "./layout/metrics.js";
import { backgroundOf, layoutRow, mix } from "./layout/row.js";
import { placed, tag } from "./markup.js";
import { marksMarkup, type TextMarkup } from "./row-markup.js";
import type { Stage } from "./timeline.js";

const BAR_HEIGHT = 30;
const CORNER = 8;
const BUTTONS = ["#f2645a", "#f4bd3f", "#4cc35a"];
/** The title keeps this far from both sides, to stay centred and clear of the buttons. */
const TITLE_INSET = 72;
const KEY_HEIGHT = 24;
const KEY_GAP = 6;

/** A part of a picture. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface SurroundOptions {
  window?: boolean;
  title?: string;
  keys?: boolean;
  /** For a format without transparency. */
  square?: boolean;
}

type Colors = ThemeColors | undefined;

const tint = (colors: Colors, amount: number): string =>
  mix(baseColors(colors).foreground, backgroundOf(colors), amount);

/** Text in at most so many cells. What does not fit goes from the start, where paths are alike. */
function label(text: string, room: number, color: string, colors: Colors, textOf: TextMarkup) {
  const style = { fg: color };
  const glyphs = splitGraphemes(escapeControls(text).slice(-2000)).map(({ text, width }) => {
    return { text, wide: width > 1, style };
  });
  let cells = glyphs.reduce((sum, { wide }) => sum + (wide ? 2 : 1), 0);
  if (cells > room) {
    for (cells++; cells > room && glyphs.length > 0; ) cells -= glyphs.shift()?.wide ? 2 : 1;
    glyphs.unshift({ text: "…", wide: false, style });
  }
  const row = layoutRow(lineFromGlyphs(glyphs), { columns: cells, colors, cursor: null });
  return { width: cells * CELL_WIDTH, draw: () => marksMarkup(row.marks) + textOf(row) };
}

/** All that a picture has around its screen: the paper, a window, and a band for the keys. */
export class Surround {
  readonly width: number;
  readonly height: number;
  /** Where the screen's first row begins. */
  readonly top: number;
  /** These two lie on flat colour, so they can be drawn apart from the backdrop. */
  readonly titleBox: Box;
  readonly keysBox: Box;
  readonly #options: SurroundOptions;

  constructor(size: { columns: number; rows: number }, options: SurroundOptions) {
    const { width, height } = pictureSize(size.columns, size.rows);
    const bar = options.window ? BAR_HEIGHT : 0;
    this.#options = options;
    this.width = width;
    this.height = bar + height + (options.keys ? KEY_HEIGHT + PADDING : 0);
    this.top = bar + PADDING;
    const y = (BAR_HEIGHT - CELL_HEIGHT) / 2;
    this.titleBox = { x: TITLE_INSET, y, width: width - 2 * TITLE_INSET, height: CELL_HEIGHT };
    this.keysBox = { x: PADDING, y: bar + height, width: width - 2 * PADDING, height: KEY_HEIGHT };
  }

  barColor(colors: Colors): string {
    return tint(colors, 0.08);
  }

  backdrop(colors: Colors): string {
    const { width, height } = this;
    const fill = backgroundOf(colors);
    if (!this.#options.window) return tag("rect", { width, height, fill });
    const rx = this.#options.square ? 0 : CORNER;
    const edge = { x: 0.5, y: 0.5, width: width - 1, height: height - 1, rx };
    const corner = (rise: number): string => `a${rx} ${rx} 0 0 1 ${rx} ${rise}`;
    const bar = `M.5 ${BAR_HEIGHT}V${rx + 0.5}${corner(-rx)}H${width - rx - 0.5}${corner(rx)}V${BAR_HEIGHT}z`;
    return [
      tag("rect", { ...edge, fill }),
      tag("path", { d: bar, fill: this.barColor(colors) }),
      ...BUTTONS.map((color, index) =>
        tag("circle", { cx: 16 + 19 * index, cy: BAR_HEIGHT / 2, r: 6, fill: color }),
      ),
      tag("rect", { ...edge, fill: "none", stroke: tint(colors, 0.25) }),
    ].join("");
  }

  /** The title that a screen's window shows. Empty without a window. */
  titleOf({ title }: Stage): string {
    const fits = this.#options.window && this.titleBox.width >= 2 * CELL_WIDTH;
    return fits ? (this.#options.title ?? title ?? "") : "";
  }

  title(stage: Stage, textOf: TextMarkup): string {
    const { x, y, width } = this.titleBox;
    const { colors } = stage;
    const room = Math.max(0, Math.floor(width / CELL_WIDTH));
    const text = label(this.titleOf(stage), room, tint(colors, 0.7), colors, textOf);
    return placed(x + Math.floor((width - text.width) / 2), y, text.draw());
  }

  /** The latest labels that fit, each on a key cap. */
  keys(labels: readonly string[], colors: Colors, textOf: TextMarkup): string {
    const { x, y, width, height } = this.keysBox;
    const room = Math.floor(width / CELL_WIDTH) - 2;
    const caps = labels.map((text) => label(text, room, tint(colors, 1), colors, textOf));
    const widthOf = (cap: { width: number }): number => cap.width + 2 * CELL_WIDTH;
    const span = (): number => caps.reduce((sum, cap) => sum + widthOf(cap) + KEY_GAP, -KEY_GAP);
    while (span() > width) caps.shift();
    let left = x + Math.floor((width - span()) / 2);
    let markup = "";
    for (const cap of caps) {
      const box = { x: left, y, width: widthOf(cap), height, rx: 5 };
      markup += tag("rect", { ...box, fill: tint(colors, 0.16) });
      markup += placed(left + CELL_WIDTH, y + (height - CELL_HEIGHT) / 2, cap.draw());
      left += box.width + KEY_GAP;
    }
    return markup;
  }
}
