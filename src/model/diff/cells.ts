// What differs between two rows, cell by cell.
import { type Cell, cellsOf } from "../cell.js";
import { attributesOf } from "../cell-attributes.js";
import type { Line } from "../line.js";
import type { ThemeColors } from "../theme.js";

/** A row, and what it takes to turn it into cells. */
export interface DrawnRow {
  line: Line;
  columns: number;
  colors?: ThemeColors;
}

/** From the column `from` up to, and without, `to`. */
export interface Stretch {
  from: number;
  to: number;
}

export interface TextChange extends Stretch {
  /** By column. The second half of a wide character is empty. */
  was: string[];
  now: string[];
}

/** One attribute, by the name that `Cell` uses. A value is absent where it is not set. */
export interface StyleChange extends Stretch {
  attribute: string;
  was?: string;
  now?: string;
  /** The attribute is that of text which came or went, so no text changed its look. */
  withText: boolean;
}

export interface CellChanges {
  text: TextChange[];
  styles: StyleChange[];
}

/** These show on a cell with no character. */
const FILLS = ["background", "inverse"];

const textOf = ({ text, width }: Cell): string => (width === 0 ? "" : text);

function textChanges(was: string[], now: string[], gap: number): TextChange[] {
  const differs = (column: number): boolean => was[column] !== now[column];
  const stretches: Stretch[] = [];
  for (let column = 0; column < now.length; column++) {
    const isSecondHalf = was[column] === "" || now[column] === "";
    if (!differs(column) && !(isSecondHalf && differs(column - 1))) continue;
    const open = stretches.at(-1);
    if (open && column - open.to <= gap) open.to = column + 1;
    else stretches.push({ from: column, to: column + 1 });
  }
  return stretches.map(({ from, to }) => {
    return { from, to, was: was.slice(from, to), now: now.slice(from, to) };
  });
}

function styleChanges(before: Cell[], after: Cell[]): StyleChange[] {
  const changes: StyleChange[] = [];
  const latest = new Map<string, StyleChange>();
  after.forEach((cell, column) => {
    const old = before[column] as Cell;
    const [oldSet, newSet] = [attributesOf(old), attributesOf(cell)];
    const cameOrWent = (textOf(old) === " ") !== (textOf(cell) === " ");
    for (const attribute of Object.keys({ ...newSet, ...oldSet })) {
      const [was, now] = [oldSet[attribute], newSet[attribute]];
      if (was === now) continue;
      const withText = cameOrWent && !FILLS.includes(attribute);
      const open = latest.get(attribute);
      if (open?.to === column && open.was === was && open.now === now && open.withText === withText)
        open.to++;
      else {
        const change = { from: column, to: column + 1, attribute, was, now, withText };
        changes.push(change);
        latest.set(attribute, change);
      }
    }
  });
  return changes;
}

/** Changes of text that are up to `gap` cells apart count as one. */
export function compareCells(before: DrawnRow, after: DrawnRow, gap = 0): CellChanges {
  const columns = Math.max(before.columns, after.columns);
  const old = cellsOf(before.line, columns, before.colors);
  const fresh = cellsOf(after.line, columns, after.colors);
  return {
    text: textChanges(old.map(textOf), fresh.map(textOf), gap),
    styles: styleChanges(old, fresh),
  };
}

/** The same cells, in order, as the fewest stretches. */
export function joined(stretches: readonly Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const { from, to } of stretches.toSorted((a, b) => a.from - b.from)) {
    const open = result.at(-1);
    if (open && from <= open.to) open.to = Math.max(open.to, to);
    else result.push({ from, to });
  }
  return result;
}
