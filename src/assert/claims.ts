import {
  type CellSpan,
  checkPattern,
  checkStyle,
  currentGrid,
  describeCursor,
  describeStyle,
  type ExpectedStyle,
  findMatches,
  type Pattern,
  type Position,
  positionsOf,
  quote,
  type Screen,
  styleDifferences,
  wrongArgument,
} from "../model/index.js";
import { describePosition, isPosition } from "../session/index.js";

/** What a matcher says about a screen. */
export interface Claim {
  /** Completes "Expected …". */
  expected(negated: boolean): string;
  /** `null` when the claim is about something that is not there, which fails negated or not. */
  holds(screen: Screen): boolean | null;
  found(screen: Screen, negated: boolean): string;
  /** The cells that a failure is about. */
  marks?(screen: Screen): CellSpan[];
  sought?: Pattern;
}

export const to = (negated: boolean): string => (negated ? "not to" : "to");

export function checkInteger(name: string, value: number): void {
  if (!Number.isInteger(value)) throw wrongArgument(name, "a whole number", value);
}

export function showingLine(row: number, line: Pattern): Claim {
  checkInteger("The row", row);
  if (line !== "") checkPattern(line);
  const isText = typeof line === "string";
  const read = (screen: Screen): string =>
    screen.line(row < 0 && row >= -screen.rows ? screen.rows + row : row);
  return {
    expected: (negated) => `row ${row} ${to(negated)} ${isText ? "read" : "match"} ${quote(line)}`,
    holds: (screen) =>
      isText ? read(screen) === line.replace(/ +$/, "") : read(screen).search(line) >= 0,
    found: (screen) => `It reads ${quote(read(screen))}`,
    sought: line || undefined,
  };
}

export function cursorAt(row: number, column: number): Claim {
  checkInteger("The row", row);
  checkInteger("The column", column);
  return {
    expected: (negated) => `the cursor ${to(negated)} be at ${describePosition({ row, column })}`,
    holds(screen) {
      // Throws for a place off the grid, which would otherwise always pass when negated.
      screen.cell(row, column);
      return screen.cursor?.row === row && screen.cursor.column === column;
    },
    found: (screen) => `Found the ${describeCursor(currentGrid(screen))}`,
  };
}

/** How the first of the cells that departs from the style does so. */
export function departure(
  screen: Screen,
  cells: readonly Position[],
  style: ExpectedStyle,
): string | undefined {
  const { colors } = currentGrid(screen);
  for (const at of cells) {
    const wrong = styleDifferences(screen.cell(at.row, at.column), style, colors);
    if (wrong.length > 0) return `The cell at ${describePosition(at)} has ${wrong.join(", ")}`;
  }
  return undefined;
}

/** Holds when the cell, or every cell of some match of the text, has the style. */
export function havingStyle(target: Pattern | Position, style: ExpectedStyle): Claim {
  if (isPosition(target)) {
    checkInteger("The row", target.row);
    checkInteger("The column", target.column);
  } else checkPattern(target);
  checkStyle(style);
  const departures = (screen: Screen): (string | undefined)[] => {
    const grid = currentGrid(screen);
    const places = isPosition(target)
      ? [[target]]
      : Array.from(findMatches(grid, target), (match) => positionsOf(grid, match));
    return places.map((cells) => departure(screen, cells, style));
  };
  const subject = isPosition(target) ? `the cell at ${describePosition(target)}` : quote(target);
  return {
    expected: (negated) => `${subject} ${to(negated)} have ${describeStyle(style)}`,
    holds(screen) {
      const found = departures(screen);
      return found.length === 0 ? null : found.includes(undefined);
    },
    found(screen) {
      const found = departures(screen);
      if (found.length === 0) return "It is not on the screen";
      return found.includes(undefined) ? "" : found.slice(0, 3).join("\n");
    },
    sought: isPosition(target) ? undefined : target,
  };
}
