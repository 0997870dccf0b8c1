import {
  type Cell,
  Color,
  checkOptionNames,
  checkPattern,
  currentGrid,
  describeCursor,
  findMatches,
  type Pattern,
  type Position,
  positionsOf,
  quote,
  resolveColor,
  type Screen,
} from "../model/index.js";

/** A claim about a screen, free of any test framework. */
export interface Expectation {
  /** Completes "Expected …". */
  expected(negated: boolean): string;
  /** `null` when the claim is about text that is not there, which fails negated or not. */
  holds(screen: Screen): boolean | null;
  found(screen: Screen): string;
  sought?: Pattern;
}

/** A `Color`, `#rrggbb`, a palette index, or `null` for the terminal's default. */
type ExpectedColor = Color | string | number | null;

const COLOR_NAMES = ["foreground", "background", "underlineColor"] as const;
const OTHER_NAMES = [
  "bold",
  "italic",
  "faint",
  "blink",
  "inverse",
  "invisible",
  "strikethrough",
  "overline",
  "hyperlink",
  "styled",
] as const;

export type ExpectedStyle = Partial<
  Pick<Cell, (typeof OTHER_NAMES)[number]> &
    Record<(typeof COLOR_NAMES)[number], ExpectedColor> & {
      /** A style from 0 to 5, or whether there is any underline. */
      underline: number | boolean;
    }
>;

const to = (negated: boolean): string => (negated ? "not to" : "to");

export function describePosition({ row, column }: Position): string {
  return `row ${row}, column ${column}`;
}

export function showing(pattern: Pattern): Expectation {
  checkPattern(pattern);
  return {
    expected: (negated) => `the screen ${to(negated)} show ${quote(pattern)}`,
    holds: (screen) => screen.includes(pattern),
    found(screen) {
      const position = screen.find(pattern);
      return position ? `It is at ${describePosition(position)}` : "";
    },
    sought: pattern,
  };
}

export function showingLine(row: number, line: Pattern): Expectation {
  if (line !== "") checkPattern(line);
  const isText = typeof line === "string";
  return {
    expected: (negated) => `row ${row} ${to(negated)} ${isText ? "read" : "match"} ${quote(line)}`,
    holds: (screen) =>
      isText ? screen.line(row) === line.replace(/ +$/, "") : screen.line(row).search(line) >= 0,
    found: (screen) => `It reads ${quote(screen.line(row))}`,
    sought: line || undefined,
  };
}

export function cursorAt(row: number, column: number): Expectation {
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

function hexFor(color: ExpectedColor | undefined, screen?: Screen): string | null {
  if (color === null || color === undefined) return null;
  if (typeof color === "string" && !color.startsWith("#") && /[g-z]/i.test(color)) {
    throw new TypeError(
      `${quote(color)} is not a colour: give #rrggbb, or a palette index such as 1 for red`,
    );
  }
  if (typeof color !== "number") return Color.parse(String(color)).hex;
  if (!Number.isInteger(color) || color < 0 || color > 255) {
    throw new RangeError(`A palette index is a whole number from 0 to 255, not ${color}`);
  }
  return resolveColor(color, screen && currentGrid(screen).colors);
}

function describeValue(name: string, value: unknown): string {
  if (name === "hyperlink" && typeof value === "string") return `${name} ${quote(value)}`;
  return `${name} ${value === null && name !== "hyperlink" ? "default" : value}`;
}

/** How the cell departs from the style. */
function differences(screen: Screen, cell: Cell, style: ExpectedStyle): string[] {
  return (Object.keys(style) as (keyof ExpectedStyle)[])
    .filter((name) => {
      const wanted = style[name];
      if (name === "underline" && typeof wanted === "boolean") return wanted !== cell.underline > 0;
      const color = COLOR_NAMES.find((colorName) => colorName === name);
      return color ? hexFor(style[color], screen) !== hexFor(cell[color]) : wanted !== cell[name];
    })
    .map((name) => {
      const wanted = style[name];
      const isIndex = typeof wanted === "number" && name !== "underline";
      return (
        describeValue(name, cell[name]) +
        (isIndex ? ` (${wanted} is ${hexFor(wanted, screen)})` : "")
      );
    });
}

export function isPosition(target: unknown): target is Position {
  return typeof target === "object" && target !== null && "row" in target && "column" in target;
}

/** Holds when the cell, or every cell of some match of the text, has the style. */
export function havingStyle(target: Pattern | Position, style: ExpectedStyle): Expectation {
  if (!isPosition(target)) checkPattern(target);
  const wanted = Object.entries(style ?? {});
  if (typeof style !== "object" || wanted.length === 0) {
    throw new TypeError('Give a style to look for, as in toHaveStyle("Error", { bold: true })');
  }
  checkOptionNames("A style", style, [...COLOR_NAMES, ...OTHER_NAMES, "underline"]);
  for (const name of COLOR_NAMES) hexFor(style[name]);

  /** For each place that the target names, its first cell that departs from the style. */
  const departures = (screen: Screen): (string | undefined)[] => {
    const grid = currentGrid(screen);
    const places = isPosition(target)
      ? [[target]]
      : Array.from(findMatches(grid, target), (match) => positionsOf(grid, match));
    return places.map((positions) =>
      positions
        .map((at) => ({ at, wrong: differences(screen, screen.cell(at.row, at.column), style) }))
        .filter(({ wrong }) => wrong.length > 0)
        .map(({ at, wrong }) => `The cell at ${describePosition(at)} has ${wrong.join(", ")}`)
        .at(0),
    );
  };
  const subject = isPosition(target) ? `the cell at ${describePosition(target)}` : quote(target);
  const words = wanted.map(([name, value]) => describeValue(name, value)).join(", ");
  return {
    expected: (negated) => `${subject} ${to(negated)} have ${words}`,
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
