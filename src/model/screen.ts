import { checkBoolean, checkOptionNames, wrongArgument } from "./arguments.js";
import { type Cell, cellsOf } from "./cell.js";
import { quote } from "./escape.js";
import { type Grid, gridOf, type Position } from "./grid.js";
import { describeStyles, type InspectOptions, inspectGrid } from "./inspect.js";
import type { RegionOptions } from "./locator/data.js";
import { Locator } from "./locator/locator.js";
import { highlightedSpans, reportScreen } from "./screen-report.js";
import { findMatches, hasMatch, type Pattern } from "./search.js";
import { checkSnapshot, type Snapshot } from "./snapshot.js";

// A registered symbol, so that a screen is recognised across copies of the package.
const GRID = Symbol.for("ghostspec.grid");

const APPEARANCE = Symbol("appearance");

interface Appearance {
  rows: string[];
  styles: string[];
}

/**
 * What deep equality compares, since a screen has no other property of its own. Runners print it
 * when two screens differ and `toJSON` gives the same for both, so it is in words.
 */
const APPEARANCE_PROPERTY = {
  enumerable: true,
  get(this: Screen): Appearance {
    try {
      return appearanceOf(this);
    } catch (error) {
      const last = mismatched.get(this);
      if (last) return last;
      throw error;
    }
  },
};

const appearanceOf = (screen: Screen): Appearance => ({
  rows: screen.inspect().split("\n"),
  styles: describeStyles(currentGrid(screen)),
});

const mismatched = new WeakMap<Screen, Appearance>();

/**
 * Equality for vitest, which prints a difference only after the test, when a live screen has closed.
 * Screens that differ keep what they showed for that.
 */
export function screensEqual(a: unknown, b: unknown): boolean | undefined {
  if (!isScreen(a) || !isScreen(b)) return undefined;
  const [one, other] = [appearanceOf(a), appearanceOf(b)];
  if (JSON.stringify(one) === JSON.stringify(other)) return true;
  mismatched.set(a, one).set(b, other);
  return false;
}

interface Derived {
  grid: Grid;
  text?: string;
  cells: (readonly Cell[] | undefined)[];
}

/** The visible grid, never scrollback. The screen of an emulator or a session is live. */
export class Screen {
  readonly #source: () => Grid;
  #derived: Derived | undefined;

  private constructor(source: () => Grid) {
    this.#source = source;
    Object.defineProperty(this, APPEARANCE, APPEARANCE_PROPERTY);
  }

  /** @internal `source` returns the same object until the grid changes. */
  static over(source: () => Grid): Screen {
    return new Screen(source);
  }

  /** The screen that a snapshot shows. */
  static from(snapshot: Snapshot): Screen {
    checkSnapshot("Screen.from", snapshot);
    const grid = gridOf(snapshot);
    return new Screen(() => grid);
  }

  get columns(): number {
    return this.#source().columns;
  }

  get rows(): number {
    return this.#source().rows;
  }

  /** `null` while the cursor is hidden. */
  get cursor(): Position | null {
    const grid = this.#source();
    return grid.cursorVisible ? { ...grid.cursor } : null;
  }

  /** Every row, without trailing blanks. */
  get lines(): string[] {
    return this.#source().texts.slice();
  }

  /** `lines`, joined by newlines. */
  get text(): string {
    const derived = this.#current();
    derived.text ??= derived.grid.texts.join("\n");
    return derived.text;
  }

  /** One row, without trailing blanks. */
  line(row: number): string {
    const grid = this.#source();
    checkIndex("Row", row, grid.rows, grid);
    return grid.texts[row] as string;
  }

  /** One row as cells, blanks included. */
  row(row: number): Cell[] {
    return this.#cells(row).slice();
  }

  cell(row: number, column: number): Cell {
    const cells = this.#cells(row);
    checkIndex("Column", column, cells.length, this.#source());
    return cells[column] as Cell;
  }

  /** Whether the row's text runs on into the next row. */
  wrapped(row: number): boolean {
    const grid = this.#source();
    checkIndex("Row", row, grid.rows, grid);
    return grid.wrapped(row);
  }

  includes(pattern: Pattern): boolean {
    return hasMatch(this.#source(), pattern);
  }

  /** The first cell of the first match. `^` and `$` match at the ends of each line. */
  find(pattern: Pattern): Position | null {
    for (const match of findMatches(this.#source(), pattern)) return match.start;
    return null;
  }

  findOrThrow(pattern: Pattern): Position {
    const position = this.find(pattern);
    if (position) return position;
    throw new Error(
      `The screen does not show ${quote(pattern)}\n\n${reportScreen(this.#source())}`,
    );
  }

  findAll(pattern: Pattern): Position[] {
    return Array.from(findMatches(this.#source(), pattern), (match) => match.start);
  }

  /** Where the text shows. A space in it also matches a line break that the program made. */
  getByText(text: string | RegExp, ...rest: never[]): Locator {
    return this.#root.getByText(text, ...rest);
  }

  /** The text of each hyperlink (OSC 8) to this address. */
  getByLink(url: string | RegExp): Locator {
    return this.#root.getByLink(url);
  }

  /** The inside of each frame or split, or of those with this text in their title. */
  pane(title?: string | RegExp, ...rest: never[]): Locator {
    return this.#root.pane(title, ...rest);
  }

  /** A rectangle of cells. What is left out runs to the edge of the screen. */
  region(region: RegionOptions): Locator {
    return this.#root.region(region);
  }

  /** The size, the cursor and every row, framed and numbered. */
  inspect(options: InspectOptions = {}): string {
    const names = ["color", "highlighted", "styles"] as const;
    checkOptionNames("inspect", options, names);
    for (const name of names) checkBoolean(name, options[name]);
    const grid = this.#source();
    const highlights = options.highlighted ? highlightedSpans(grid) : [];
    return inspectGrid(grid, { ...options, highlights });
  }

  toString(): string {
    return this.inspect();
  }

  /** Test runners print this in diffs and snapshots. */
  toJSON(): string {
    // A diff is made from a copy, which has the properties and not the private fields.
    return (Reflect.get(this, APPEARANCE) as Appearance).rows.join("\n");
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.inspect();
  }

  /** @internal */
  [GRID](): Grid {
    return this.#source();
  }

  get #root(): Locator {
    return Locator.on({ grid: this.#source, owner: this });
  }

  #current(): Derived {
    const grid = this.#source();
    if (this.#derived?.grid !== grid) this.#derived = { grid, cells: [] };
    return this.#derived;
  }

  #cells(row: number): readonly Cell[] {
    const { grid, cells } = this.#current();
    checkIndex("Row", row, grid.rows, grid);
    cells[row] ??= cellsOf(grid.line(row), grid.columns, grid.colors);
    return cells[row];
  }
}

export function isScreen(value: unknown): value is Screen {
  return typeof value === "object" && value !== null && GRID in value;
}

/** What the screen shows now. For a live screen it is valid until the next write. */
export function currentGrid(screen: Screen): Grid {
  return screen[GRID]();
}

function checkIndex(kind: "Row" | "Column", index: number, count: number, grid: Grid): void {
  if (Number.isInteger(index) && index >= 0 && index < count) return;
  if (typeof index !== "number")
    throw wrongArgument(`The ${kind.toLowerCase()}`, "a number", index);
  throw new RangeError(
    `${kind} ${index} is off the ${grid.columns}x${grid.rows} screen: ` +
      `${kind.toLowerCase()}s run from 0 to ${count - 1}`,
  );
}
