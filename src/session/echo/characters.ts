// Line editors wrap, pad and recolour what is typed, so echoes are compared without their blanks.
import { type CellSpan, type Grid, Rows } from "../../model/index.js";

export interface Character extends CellSpan {
  text: string;
}

export const withoutBlanks = (text: string): string => text.replace(/\s+/g, "");

export const textOf = (characters: readonly Character[]): string =>
  characters.map(({ text }) => text).join("");

/** The characters of some rows in reading order, blanks left out. */
export function* charactersOf(grid: Grid, top: number, bottom: number): Generator<Character> {
  const rows = Rows.of(grid);
  for (let row = top; row <= bottom; row++) {
    const { length } = rows.shapes(row);
    for (let from = 0; from < length; from++) {
      const text = withoutBlanks(rows.text(row, from, from + 1));
      if (text) yield { row, from, to: from + (rows.isSecondHalf(row, from + 1) ? 2 : 1), text };
    }
  }
}

/** The characters that spell the start of `text`, if the row begins with `prompt`. */
export function spelling(grid: Grid, row: number, prompt: string, text: string): Character[] {
  const wanted = prompt + text;
  const found: Character[] = [];
  let offset = 0;
  for (const character of charactersOf(grid, row, grid.rows - 1)) {
    if (offset === 0 && character.row !== row) break;
    if (!wanted.startsWith(character.text, offset)) break;
    if (offset >= prompt.length) found.push(character);
    offset += character.text.length;
  }
  return found;
}
