import {
  checkOptionNames,
  checkWholeNumber,
  findMatches,
  type Glyph,
  type Grid,
  glyphsOf,
  type Line,
  lineFromGlyphs,
  richTextToPlainText,
  textWidth,
} from "../../model/index.js";

/** Cells to hide: one row unless `rows` says more, and to the right edge unless `columns` says less. */
export interface Region {
  row: number;
  column?: number;
  rows?: number;
  columns?: number;
}

export type Mask = RegExp | Region;

const HIDDEN: Glyph = { text: "░", wide: false, style: null };
const BLANK: Glyph = { text: " ", wide: false, style: null };

// Not instanceof, which fails across the realms of a test runner.
const isRegExp = (mask: unknown): mask is RegExp =>
  Object.prototype.toString.call(mask) === "[object RegExp]";

export function checkMask(mask: Mask): void {
  if (isRegExp(mask)) return;
  if (typeof mask !== "object" || mask === null) {
    throw new TypeError(
      `A mask is a RegExp or { row, column, rows, columns }, not ${String(mask)}`,
    );
  }
  checkOptionNames("A mask", mask, ["row", "column", "rows", "columns"]);
}

/** The columns from `from` up to `to` of one row. */
type Span = [row: number, from: number, to: number];

function* regionSpans(grid: Grid, region: Region): Generator<Span> {
  const { row, column = 0, rows = 1, columns = grid.columns - column } = region;
  checkWholeNumber("A mask's row", row, 0, grid.rows - 1);
  checkWholeNumber("A mask's column", column, 0, grid.columns - 1);
  checkWholeNumber("A mask's rows", rows, 1, grid.rows - row);
  checkWholeNumber("A mask's columns", columns, 1, grid.columns - column);
  for (let at = row; at < row + rows; at++) yield [at, column, column + columns];
}

function* matchSpans(grid: Grid, pattern: RegExp): Generator<Span> {
  for (const { start, end, text } of findMatches(grid, pattern)) {
    if (text === "") continue;
    for (let row = start.row; row <= end.row; row++) {
      const width = textWidth(grid.texts[row] ?? "", grid.line(row).detail);
      // On to the edge after the last text of a row, so that "9 ms" and "10 ms" look alike.
      const endsRow = row < end.row || end.column + 1 >= width;
      yield [row, row === start.row ? start.column : 0, endsRow ? grid.columns : end.column + 1];
    }
  }
}

function maskLine(line: Line, columns: number, hidden: Uint8Array): Line {
  const glyphs = glyphsOf(line);
  const masked: Glyph[] = [];
  for (let column = 0, index = 0; column < columns; index++) {
    const glyph = glyphs[index] ?? BLANK;
    const width = glyph.wide ? 2 : 1;
    if (hidden[column] || hidden[column + width - 1]) masked.push(...Array(width).fill(HIDDEN));
    else masked.push(glyph);
    column += width;
  }
  return lineFromGlyphs(masked, line.detail);
}

/** The grid with `░` in place of whatever the masks cover. */
export function applyMasks(grid: Grid, masks: readonly Mask[]) {
  const hidden = new Map<number, Uint8Array>();
  for (const mask of masks) {
    for (const [row, from, to] of isRegExp(mask)
      ? matchSpans(grid, mask)
      : regionSpans(grid, mask)) {
      hidden.set(row, (hidden.get(row) ?? new Uint8Array(grid.columns)).fill(1, from, to));
    }
  }
  const lines = grid.texts.map((_, row) => {
    const cells = hidden.get(row);
    return cells ? maskLine(grid.line(row), grid.columns, cells) : grid.line(row);
  });
  const { columns, rows, cursor, cursorVisible, colors } = grid;
  const masked: Grid = {
    columns,
    rows,
    cursor,
    cursorVisible,
    colors,
    texts: lines.map((line) => richTextToPlainText(line.content)),
    wrapped: (row) => grid.wrapped(row),
    line: (row) => lines[row] as Line,
  };
  return { masked, hidesCursor: cursorVisible && !!hidden.get(cursor.row)?.[cursor.column] };
}
