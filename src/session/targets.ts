// What an action can aim at: text, a cell or a locator.
import {
  checkLocatorData,
  clickPoint,
  currentGrid,
  explainResolution,
  isLocator,
  type Locator,
  type LocatorData,
  locatorCode,
  locatorParts,
  markedSpans,
  type Pattern,
  type Position,
  quote,
  type Resolution,
  resolveLocator,
  type Screen,
} from "../model/index.js";
import { describePosition, isPosition } from "./expectations.js";
import { sessionError } from "./report.js";
import type { SessionState } from "./state.js";
import type { Condition } from "./wait.js";

/** Text that is on the screen once, a cell, or a locator with one match. */
export type MouseTarget = Pattern | Position | Locator;

/** An action is plain data, so it may hold a locator's links in place of the locator. */
export type Target = MouseTarget | LocatorData;

export function linksOf(target: unknown): LocatorData | undefined {
  if (isLocator(target)) return locatorParts(target).links;
  return Array.isArray(target) && typeof target[0]?.type === "string" ? target : undefined;
}

export function describeTarget(target: Target): string {
  if (isPosition(target)) return `{ row: ${target.row}, column: ${target.column} }`;
  const links = linksOf(target);
  return links ? locatorCode(links) : quote(target as Pattern);
}

/** Holds once the locator has a match. */
export function locatorCondition(screen: Screen, links: LocatorData): Condition {
  checkLocatorData(links);
  const resolve = (): Resolution => resolveLocator(currentGrid(screen), links);
  return {
    expected: `${locatorCode(links)} to be visible`,
    holds: () => resolve().places.length > 0,
    heldOn: (before) => resolveLocator(currentGrid(before), links).places.length > 0,
    found: () => explainResolution(currentGrid(screen), resolve()),
    marks: () => markedSpans(resolve()),
  };
}

/** The one cell that the target names now. `verb` completes "Cannot …". */
export function locate(state: SessionState, verb: string, target: Target): Position {
  const { screen } = state.emulator;
  if (isPosition(target)) {
    screen.cell(target.row, target.column);
    return { row: target.row, column: target.column };
  }
  const heading = `Cannot ${verb} ${describeTarget(target)}`;
  const links = linksOf(target);
  if (links) {
    const grid = currentGrid(screen);
    const resolution = resolveLocator(grid, links);
    const [place, another] = resolution.places;
    if (place && !another) return clickPoint(grid, place);
    const marks = markedSpans(resolution);
    throw sessionError(state, `${heading}\n${explainResolution(grid, resolution)}`, { marks });
  }
  const [first, ...others] = screen.findAll(target as Pattern);
  if (!first) throw sessionError(state, `${heading}: it has left the screen`);
  if (others.length === 0) return first;
  const places = [first, ...others.slice(0, 4)].map(describePosition).join("; ");
  throw sessionError(
    state,
    `${heading}: it is ambiguous, with ${others.length + 1} matches (${places}). ` +
      "Give longer text, or a position. A locator can also say which: pane(title).getByText(text).",
  );
}
