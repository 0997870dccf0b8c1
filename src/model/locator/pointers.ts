import type { CellSpan } from "../grid.js";
import type { Rows } from "./rows.js";

/** A pointer, and the blanks up to what it points at. Only `>` needs one. */
const POINTER = /(?<![^ │┃|])(?:[❯›➜➤➔→⇒»▶►▸▷●◉] *|[-=]?> +)(?=\S)/g;
/** These also stand before a folded branch of a tree. */
const FOLD = /[▶►▸▷]/;
const UNFOLDED = /^[ │┃|]*[▼▾▽] /;
/** The chosen one among radio buttons. By itself it is a bullet. */
const RADIO = /[●◉]/;
const OTHER_RADIO = /[○◯]/;
const GUTTER = /^[ │┃|▌]*$/;

interface Pointer {
  line: CellSpan;
  mark: string;
  /** The columns of the pointer and of the text after it. */
  column: number;
  label: number;
  startsLine: boolean;
}

function pointersOn(rows: Rows, line: CellSpan): Pointer[] {
  const shapes = rows.shapesIn(line);
  return [...shapes.matchAll(POINTER)].flatMap(({ 0: match, index }) => {
    const before = shapes.slice(0, index);
    const startsLine = GUTTER.test(before);
    const mark = match.trim();
    // In the middle of a sentence it is an arrow or a sign, as in "a > b".
    if (!startsLine && !before.endsWith("  ") && !RADIO.test(mark)) return [];
    const column = line.from + index;
    return [{ line, mark, column, label: column + match.length, startsLine }];
  });
}

/**
 * What a pointer points at among the lines of one container: its row in a list, or else the words
 * after it. Bullets, quotes, a tree's folds and a prompt for input are no pointers.
 */
export function pointedAt(
  rows: Rows,
  lines: readonly CellSpan[],
  hasColoredRow: boolean,
): CellSpan[] {
  const { cursor, cursorVisible } = rows.grid;
  const all = lines.flatMap((line) => pointersOn(rows, line));
  const isTree = lines.some((line) => UNFOLDED.test(rows.shapesIn(line)));
  const takesInput = ({ line, column }: Pointer): boolean =>
    cursorVisible && cursor.row === line.row && cursor.column > column && cursor.column < line.to;

  return all.flatMap((pointer): CellSpan[] => {
    const { line, mark, column, label, startsLine } = pointer;
    const { row } = line;
    const beside = lines.filter(
      (other) => Math.abs(other.row - row) === 1 && other.from <= column && label < other.to,
    );
    const twins = all.filter((other) => other !== pointer && other.mark === mark);
    const words = (end: RegExp): CellSpan[] => {
      const length = rows.shapes(row).slice(label, line.to).search(end);
      return [{ row, from: column, to: label + length }];
    };
    if (RADIO.test(mark)) {
      if (OTHER_RADIO.test(rows.shapesIn(line))) return words(/ *\/? *[○◯]| {2}|$/);
      const inGroup = beside.some((other) => OTHER_RADIO.test(rows.shape(other.row, column)));
      // Several filled ones are boxes that were ticked.
      return startsLine && inGroup && twins.length === 0 ? [line] : [];
    }
    if (FOLD.test(mark) && (isTree || hasColoredRow)) return [];
    const inList = beside.some(
      (other) =>
        rows.shapes(other.row).slice(column, label).trim().replace("▌", "") === "" &&
        rows
          .shapes(other.row)
          .slice(label, label + 2)
          .trim() !== "",
    );
    if (takesInput(pointer) && (!inList || twins.length > 0)) return [];
    const repeats = twins.filter((other) => other.column === column && !takesInput(other));
    if (repeats.some((other) => !inList || Math.abs(other.line.row - row) === 1)) return [];
    return startsLine && inList ? [line] : words(/ {2}|$/);
  });
}
