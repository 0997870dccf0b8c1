import { escapeRegExp } from "../model/escape.js";
import {
  asShown,
  type CellSpan,
  checkPattern,
  checkStyle,
  currentGrid,
  describeCursor,
  describeStyle,
  type ExpectedStyle,
  type Pattern,
  type Position,
  placeOf,
  positionsOf,
  quote,
  type Screen,
  screenPlace,
  styleDifferences,
  wrongArgument,
} from "../model/index.js";
import { describePosition, isPosition } from "../session/index.js";
import { describeObjections, type Judged, type Reader } from "./reader.js";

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
  /** It says that something is not there, even when it is not negated. */
  absence?: boolean;
  /** In place of `holds`, for a screen from before the last input. */
  held?(screen: Screen): boolean | null;
}

export const to = (negated: boolean): string => (negated ? "not to" : "to");

export function checkInteger(name: string, value: number): void {
  if (!Number.isInteger(value)) throw wrongArgument(name, "a whole number", value);
}

export function showing(reader: Reader, text: Pattern): Claim {
  checkPattern(text);
  const matches = (screen: Screen): Iterable<Judged> => reader.matches(currentGrid(screen), text);
  const counted = (screen: Screen): Judged | undefined => {
    for (const judged of matches(screen)) if (!judged.objection) return judged;
    return undefined;
  };
  return {
    expected: (negated) => `the screen ${to(negated)} show ${quote(text)}`,
    holds: (screen) => counted(screen) !== undefined,
    found(screen) {
      const start = counted(screen)?.match.start;
      if (start) return `It is at ${describePosition(start)}`;
      return describeObjections(Array.from(matches(screen), ({ objection }) => objection));
    },
    marks: (screen) => counted(screen)?.spans ?? [...matches(screen)].flatMap(({ spans }) => spans),
    sought: text,
  };
}

export function showingLine(reader: Reader, row: number, line: Pattern): Claim {
  checkInteger("The row", row);
  if (line !== "") checkPattern(line);
  const isText = typeof line === "string";
  const indexOn = ({ rows }: Screen): number => (row < 0 && row >= -rows ? rows + row : row);
  const read = (screen: Screen): string => screen.line(indexOn(screen));
  const marks = (screen: Screen) => [{ row: indexOn(screen), from: 0, to: screen.columns }];
  const whole = isText ? new RegExp(`^${escapeRegExp(line.replace(/ +$/, ""))}$`) : line;
  const sought = asShown(whole, reader.absence);
  const reads = (screen: Screen): boolean => read(screen).search(sought) >= 0;
  const objection = (screen: Screen): string | undefined => {
    const grid = currentGrid(screen);
    const place = placeOf("line", marks(screen), screenPlace(grid));
    return reader.objection(grid, reader.evidence(grid, place, line));
  };
  return {
    expected: (negated) => `row ${row} ${to(negated)} ${isText ? "read" : "match"} ${quote(line)}`,
    holds: (screen) => reads(screen) && !objection(screen),
    found: (screen) => (reads(screen) && objection(screen)) || `It reads ${quote(read(screen))}`,
    marks,
    sought: line || undefined,
  };
}

const cellSpan = ({ row, column }: Position): CellSpan => ({ row, from: column, to: column + 1 });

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
    marks: () => [cellSpan({ row, column })],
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
export function havingStyle(
  reader: Reader,
  target: Pattern | Position,
  style: ExpectedStyle,
): Claim {
  if (isPosition(target)) {
    checkInteger("The row", target.row);
    checkInteger("The column", target.column);
  } else checkPattern(target);
  checkStyle(style);
  const matches = (screen: Screen): Judged[] =>
    isPosition(target) ? [] : [...reader.matches(currentGrid(screen), target)];
  const departures = (screen: Screen): (string | undefined)[] => {
    const places = isPosition(target)
      ? [[target]]
      : matches(screen).flatMap(({ match, objection }) =>
          objection ? [] : [positionsOf(currentGrid(screen), match)],
        );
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
      const objections = describeObjections(matches(screen).map(({ objection }) => objection));
      if (found.length === 0) return objections || "It is not on the screen";
      return found.includes(undefined) ? "" : found.slice(0, 3).join("\n");
    },
    marks: (screen) =>
      isPosition(target) ? [cellSpan(target)] : matches(screen).flatMap(({ spans }) => spans),
    sought: isPosition(target) ? undefined : target,
  };
}
