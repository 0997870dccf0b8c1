import {
  BLANK_GLYPH,
  type Bounds,
  type CellSpan,
  checkOptionNames,
  checkPattern,
  checkWholeNumber,
  describeGiven,
  findMatches,
  type Glyph,
  type Grid,
  glyphsOf,
  gridOfLines,
  isLocator,
  isRecord,
  isRegExp,
  type Line,
  type Locator,
  lineFromGlyphs,
  locatorParts,
  type Pattern,
  type Place,
  placeText,
  resolveLocator,
  textWidth,
  wrongArgument,
} from "../../model/index.js";

/** Cells to hide: one row unless `rows` says more, and to the right edge unless `columns` says less. */
export interface Region {
  row: number;
  column?: number;
  rows?: number;
  columns?: number;
}

export type Mask = string | RegExp | Region | Locator;

/** A mask that needs nothing but the grid that is stored. */
export type PlacedMask = Pattern | Region;

const BLANKS_BEFORE_BORDER = /^ +(?=[|\u2500-\u259f])/;
const HIDDEN: Glyph = { text: "░", wide: false, style: null };

const isPattern = (mask: unknown): mask is Pattern => typeof mask === "string" || isRegExp(mask);

export function checkMask(mask: unknown): void {
  if (isLocator(mask)) return;
  if (isPattern(mask)) {
    checkPattern(mask);
    return;
  }
  if (!isRecord(mask)) {
    throw new TypeError(
      `A mask is text, a RegExp, a locator or { row, column, rows, columns }, not ${describeGiven(mask)}`,
    );
  }
  checkOptionNames("A mask", mask, ["row", "column", "rows", "columns"]);
  const { row, column = 0, rows = 1, columns = 1 } = mask;
  for (const [name, value] of Object.entries({ row, column, rows, columns })) {
    if (typeof value !== "number") throw wrongArgument(`A mask's ${name}`, "a whole number", value);
  }
}

/** Text that ends its row is hidden up to the edge or the border, so that its length may vary. */
function spansToHide(grid: Grid, { kind, spans, container }: Place): readonly CellSpan[] {
  if (kind !== "text" || !container) return spans;
  return spans.map(({ row, from, to }) => {
    const edge = container.spans.find((span) => span.row === row && span.to >= to)?.to ?? to;
    const bounds = { row, column: to, rows: 1, columns: edge - to };
    const rest = placeText(grid, { kind: "region", spans: [{ row, from: to, to: edge }], bounds });
    return {
      row,
      from,
      to: rest === "" ? edge : to + (BLANKS_BEFORE_BORDER.exec(rest)?.[0].length ?? 0),
    };
  });
}

/** On to the edge after the last text of a row, so that "9 ms" and "10 ms" look alike. */
function toEdgeIfLast(grid: Grid, { row, from, to }: CellSpan): CellSpan {
  const width = textWidth(grid.texts[row] ?? "", grid.line(row).detail);
  return { row, from, to: to >= width ? grid.columns : to };
}

/**
 * Turns each locator, and the cells of secrets, into regions, counted from the corner of the part of
 * the grid that is stored.
 */
export function placeMasks(
  grid: Grid,
  masks: readonly Mask[],
  secrets: readonly CellSpan[],
  part: Bounds = { row: 0, column: 0, rows: grid.rows, columns: grid.columns },
): PlacedMask[] {
  const inPart = (spans: readonly CellSpan[]): Region[] =>
    spans
      .map(({ row, from, to }) => {
        const column = Math.max(0, from - part.column);
        const columns = Math.min(part.columns, to - part.column) - column;
        return { row: row - part.row, column, columns };
      })
      .filter(({ row, columns }) => row >= 0 && row < part.rows && columns > 0);
  const own = masks.flatMap((mask): PlacedMask[] => {
    if (!isLocator(mask)) return [mask];
    const { places } = resolveLocator(grid, locatorParts(mask).links);
    return inPart(places.flatMap((place) => spansToHide(grid, place)));
  });
  return [...own, ...inPart(secrets.map((span) => toEdgeIfLast(grid, span)))];
}

function* regionSpans(grid: Grid, region: Region): Generator<CellSpan> {
  const { row, column = 0, rows = 1, columns = grid.columns - column } = region;
  checkWholeNumber("A mask's row", row, 0, grid.rows - 1);
  checkWholeNumber("A mask's column", column, 0, grid.columns - 1);
  checkWholeNumber("A mask's rows", rows, 1, grid.rows - row);
  checkWholeNumber("A mask's columns", columns, 1, grid.columns - column);
  for (let at = row; at < row + rows; at++) yield { row: at, from: column, to: column + columns };
}

function* matchSpans(grid: Grid, pattern: Pattern): Generator<CellSpan> {
  for (const { start, end, text } of findMatches(grid, pattern)) {
    if (text === "") continue;
    for (let row = start.row; row <= end.row; row++) {
      const from = row === start.row ? start.column : 0;
      yield toEdgeIfLast(grid, { row, from, to: row < end.row ? grid.columns : end.column + 1 });
    }
  }
}

function maskLine(line: Line, columns: number, hidden: Uint8Array): Line {
  const glyphs = glyphsOf(line);
  const masked: Glyph[] = [];
  for (let column = 0, index = 0; column < columns; index++) {
    const glyph = glyphs[index] ?? BLANK_GLYPH;
    const width = glyph.wide ? 2 : 1;
    if (hidden[column] || hidden[column + width - 1]) masked.push(...Array(width).fill(HIDDEN));
    else masked.push(glyph);
    column += width;
  }
  return lineFromGlyphs(masked, line.detail);
}

/** The grid with `░` in place of whatever the masks cover. */
export function applyMasks(grid: Grid, masks: readonly PlacedMask[]) {
  const hidden = new Map<number, Uint8Array>();
  for (const mask of masks) {
    const spans = isPattern(mask) ? matchSpans(grid, mask) : regionSpans(grid, mask);
    for (const { row, from, to } of spans) {
      hidden.set(row, (hidden.get(row) ?? new Uint8Array(grid.columns)).fill(1, from, to));
    }
  }
  const lines = grid.texts.map((_, row) => {
    const cells = hidden.get(row);
    return cells ? maskLine(grid.line(row), grid.columns, cells) : grid.line(row);
  });
  const { cursor, cursorVisible } = grid;
  const hidesCursor = cursorVisible && !!hidden.get(cursor.row)?.[cursor.column];
  return { masked: gridOfLines(lines, grid), hidesCursor };
}
