// Which one of several like things a program has drawn as the active one: a tab, a frame, an option.
import type { Cell } from "../cell.js";
import { Color } from "../color.js";
import type { CellSpan } from "../grid.js";
import { baseColors } from "../theme.js";
import type { Rows } from "./rows.js";

/** A colour whose channels differ by less than this is a grey. */
const MIN_CHROMA = 40;
const STRONG_LINE = /[━┃┏┓┗┛═║╔╗╚╝]/;

/** How a cell is drawn, whatever its character. */
export interface Look {
  /** The same for cells that look the same. */
  key: string;
  /** Each way of drawing the eye that it uses. */
  accents: boolean[];
  /** How far its text is from its background, in red, green and blue. */
  contrast: number[];
}

function defaultColors({ grid }: Rows): { foreground: Color; background: Color } {
  const { foreground, background } = baseColors(grid.colors);
  return { foreground: Color.parse(foreground), background: Color.parse(background) };
}

/** The colour that shows behind a cell's character. */
export function backdropOf(rows: Rows, cell: Cell): Color {
  const { foreground, background } = rows.once(defaultColors);
  return cell.inverse ? (cell.foreground ?? foreground) : (cell.background ?? background);
}

const isVivid = ({ r, g, b }: Color): boolean =>
  Math.max(r, g, b) - Math.min(r, g, b) >= MIN_CHROMA;

/** `ground` is the background around it, against which another one is an accent. */
export function lookOf(rows: Rows, cell: Cell, ground?: Color): Look {
  const backdrop = backdropOf(rows, cell);
  const ink = backdropOf(rows, { ...cell, inverse: !cell.inverse });
  const accents = [
    !!ground && backdrop.hex !== ground.hex,
    cell.bold,
    cell.underline > 0,
    !cell.faint,
    isVivid(ink),
    STRONG_LINE.test(cell.text),
  ];
  const contrast = (["r", "g", "b"] as const).map((part) => Math.abs(ink[part] - backdrop[part]));
  return { key: `${ink} ${backdrop} ${accents}`, accents, contrast };
}

/** The looks of the cells whose character matches, in reading order. */
export function looksIn(
  rows: Rows,
  spans: readonly CellSpan[],
  characters: RegExp,
  ground?: Color,
): Look[] {
  return spans.flatMap(({ row, from, to }) =>
    Array.from({ length: to - from }, (_, index) => rows.cell(row, from + index))
      .filter(({ text }) => characters.test(text))
      .map((cell) => lookOf(rows, cell, ground)),
  );
}

/** The look of most of the letters and digits. */
export const lookOfWords = (
  rows: Rows,
  spans: readonly CellSpan[],
  ground?: Color,
): Look | undefined => commonest(looksIn(rows, spans, /[\p{L}\p{N}]/u, ground), ({ key }) => key);

export function commonest<Value>(
  values: readonly Value[],
  keyOf: (value: Value) => string,
): Value | undefined {
  const counts = new Map<string, number>();
  let best: { value: Value; count: number } | undefined;
  for (const value of values) {
    const count = (counts.get(keyOf(value)) ?? 0) + 1;
    counts.set(keyOf(value), count);
    if (count > (best?.count ?? 0)) best = { value, count };
  }
  return best?.value;
}

/** Whether `a` has every accent of `b`, and either one more or a stronger shade of text. */
function outshines(a: Look, b: Look): boolean {
  const exceeds = (x: Look, y: Look): boolean => x.accents.some((on, at) => on && !y.accents[at]);
  if (exceeds(b, a)) return false;
  return exceeds(a, b) || a.contrast.every((part, at) => part > (b.contrast[at] ?? 0));
}

/** The index of the one look that stands out from the others, which are all alike, or -1. */
export function standsOut(looks: readonly (Look | undefined)[]): number {
  if (!looks.every((look) => look !== undefined)) return -1;
  const usual = commonest(looks, ({ key }) => key);
  const [odd, another] = looks.filter(({ key }) => key !== usual?.key);
  if (!usual || !odd || another) return -1;
  // One that is duller than the rest is disabled, and of two neither is the usual one.
  if (looks.length > 2) return outshines(usual, odd) ? -1 : looks.indexOf(odd);
  return outshines(odd, usual) ? looks.indexOf(odd) : outshines(usual, odd) ? 0 : -1;
}
