import { checkOptionNames } from "../arguments.js";
import type { Bounds, Grid } from "../grid.js";
import { reportScreen } from "../screen-report.js";
import { checkStyle, type ExpectedStyle } from "../style.js";
import { locatorCode } from "./code.js";
import {
  checkLink,
  FILTER_OPTIONS,
  type FilterOptions,
  type LocatorData,
  type LocatorLink,
  patternData,
  REGION_OPTIONS,
  type RegionOptions,
} from "./data.js";
import { LocatorError, onlyPlace } from "./diagnosis.js";
import { type Place, placeText } from "./place.js";
import { resolveLocator } from "./resolve.js";
import { readTable } from "./tables/read.js";

export interface LocatorHoverOptions {
  modifiers?: readonly ("Ctrl" | "Alt" | "Shift" | "Super")[];
}

export interface LocatorClickOptions extends LocatorHoverOptions {
  button?: "left" | "middle" | "right";
  /** 2 for a double click. */
  count?: number;
}

/** What a locator reads and acts on. A screen can only be read. */
export interface LocatorHost {
  grid(): Grid;
  /** The session, for a matcher that waits on it. */
  owner?: unknown;
  click?(locator: Locator, options: LocatorClickOptions): Promise<void>;
  hover?(locator: Locator, options: LocatorHoverOptions): Promise<void>;
}

// A registered symbol, so that a locator is recognised across copies of the package.
const PARTS = Symbol.for("ghostspec.locator");

/** A `Color` becomes its text, so that the link stays plain data. */
function styleData(style: ExpectedStyle): ExpectedStyle {
  checkStyle(style);
  const plain = (value: unknown): unknown =>
    typeof value === "object" && value ? String(value) : value;
  return Object.fromEntries(Object.entries(style).map(([name, value]) => [name, plain(value)]));
}

/** An option that other libraries have would be ignored here, and the locator would match too much. */
function refuseMore(method: string, rest: readonly unknown[], advice = ""): void {
  if (rest.length > 0)
    throw new TypeError(`${method} was given an argument too many. ${advice}`.trim());
}

/** A way to find a place on a screen. It holds no result, and searches afresh at each look. */
export class Locator {
  readonly #host: LocatorHost;
  readonly #links: LocatorData;

  private constructor(host: LocatorHost, links: LocatorData) {
    this.#host = host;
    this.#links = links;
  }

  /** @internal With no links it is the whole screen. */
  static on(host: LocatorHost, links: LocatorData = []): Locator {
    return new Locator(host, links);
  }

  /** Where the text shows. A space in it also matches a line break that the program made. */
  getByText(text: string | RegExp, ...rest: never[]): Locator {
    refuseMore("getByText", rest, "For an exact text or any case, give a RegExp.");
    return this.#then({ type: "text", text: patternData(text) });
  }

  /** The text of each hyperlink (OSC 8) to this address. */
  getByLink(url: string | RegExp, ...rest: never[]): Locator {
    refuseMore("getByLink", rest);
    return this.#then({ type: "link", url: patternData(url) });
  }

  /** The inside of each frame or split, or of those with this text in their title. */
  pane(title?: string | RegExp, ...rest: never[]): Locator {
    refuseMore("pane", rest, "For an exact title, give a RegExp.");
    return this.#then({ type: "pane", ...(title !== undefined && { title: patternData(title) }) });
  }

  /** A rectangle, counted from this place's top left cell. What is left out runs to its edge. */
  region(region: RegionOptions, ...rest: never[]): Locator {
    refuseMore("region", rest);
    checkOptionNames("region", region, REGION_OPTIONS);
    return this.#then({ type: "region", ...region });
  }

  /** Keeps the matches that meet every condition. */
  filter(conditions: FilterOptions, ...rest: never[]): Locator {
    refuseMore("filter", rest);
    checkOptionNames("filter", conditions, FILTER_OPTIONS);
    const { style, hasText, hasNotText } = conditions;
    return this.#then({
      type: "filter",
      ...(style !== undefined && { style: styleData(style) }),
      ...(hasText !== undefined && { hasText: patternData(hasText) }),
      ...(hasNotText !== undefined && { hasNotText: patternData(hasNotText) }),
    });
  }

  /** Keeps the matches that are drawn as selected. Of a pane or a region, it keeps such rows. */
  highlighted(...rest: never[]): Locator {
    refuseMore("highlighted", rest);
    return this.#then({ type: "highlighted" });
  }

  /** Keeps the pane that has the focus, or the matches inside it. */
  focused(...rest: never[]): Locator {
    refuseMore("focused", rest);
    return this.#then({ type: "focused" });
  }

  /** Widens each match to its row within its container. Of a pane or a region, it gives each row. */
  line(...rest: never[]): Locator {
    refuseMore("line", rest, "For one row of a pane, use line().nth(index).");
    return this.#then({ type: "line" });
  }

  first(...rest: never[]): Locator {
    refuseMore("first", rest, "For another match, use nth(index).");
    return this.nth(0);
  }

  last(...rest: never[]): Locator {
    refuseMore("last", rest, "For another match, use nth(index).");
    return this.nth(-1);
  }

  /** One match, counted in reading order from 0, or back from -1. */
  nth(index: number, ...rest: never[]): Locator {
    refuseMore("nth", rest);
    return this.#then({ type: "nth", index });
  }

  /** How many matches there are now. */
  count(): number {
    return resolveLocator(this.#host.grid(), this.#links).places.length;
  }

  /** A locator for each match that there is now. */
  all(): Locator[] {
    return Array.from({ length: this.count() }, (_, index) => this.nth(index));
  }

  /** The text of the one match: a line for each row, without blanks at the ends of either. */
  text(): string {
    return this.#read(placeText);
  }

  /** The rectangle around the one match. */
  bounds(): Bounds {
    return this.#read((_, place) => ({ ...place.bounds }));
  }

  /** The cells of the table in the one match, or around it, by row. The header comes first. */
  table(): string[][] {
    return this.#read((grid, place) => {
      const table = readTable(grid, place);
      if (table) return table;
      const screen = reportScreen(grid, place.spans);
      const reason = `${this} holds no table: no rows have two or more columns in line.`;
      throw new LocatorError(`${reason}\n\n${screen}`, String(this), 1);
    });
  }

  /** Clicks the one match once it shows. */
  click(options: LocatorClickOptions = {}): Promise<void> {
    return this.#host.click?.(this, options) ?? this.#cannot("click");
  }

  /** Moves the pointer to the one match once it shows. */
  hover(options: LocatorHoverOptions = {}): Promise<void> {
    return this.#host.hover?.(this, options) ?? this.#cannot("hover");
  }

  /** The calls that make this locator. */
  toString(): string {
    return locatorCode(this.#links);
  }

  /** @internal */
  toJSON(): LocatorData {
    return this.#links;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }

  /** @internal */
  [PARTS](): { host: LocatorHost; links: LocatorData } {
    return { host: this.#host, links: this.#links };
  }

  #then(link: LocatorLink): Locator {
    checkLink(link);
    return new Locator(this.#host, [...this.#links, link]);
  }

  #read<Result>(read: (grid: Grid, place: Place) => Result): Result {
    const grid = this.#host.grid();
    return read(grid, onlyPlace(grid, resolveLocator(grid, this.#links)));
  }

  #cannot(action: string): Promise<never> {
    const reason = `Cannot ${action} ${this}: a screen takes no input. Make the locator on the session.`;
    return Promise.reject(new TypeError(reason));
  }
}

export function isLocator(value: unknown): value is Locator {
  return typeof value === "object" && value !== null && PARTS in value;
}

export function locatorParts(locator: Locator): { host: LocatorHost; links: LocatorData } {
  return locator[PARTS]();
}
