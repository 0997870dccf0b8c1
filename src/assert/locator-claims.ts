// Claims about what a locator finds. Those about its one match fail on none and on several,
// negated or not: the first proves nothing, and the second might be about the wrong place.
import {
  checkPattern,
  checkStyle,
  counted,
  currentGrid,
  describeStyle,
  type ExpectedStyle,
  explainResolution,
  type Locator,
  locatorParts,
  markedSpans,
  type Pattern,
  type Place,
  placePositions,
  placeText,
  quote,
  type Resolution,
  resolveLocator,
  type Screen,
  textEquals,
  wrongArgument,
} from "../model/index.js";
import { type Claim, departure, to } from "./claims.js";
import { describeObjections, type Reader } from "./reader.js";

const MAX_QUOTED_LENGTH = 2000;
const PROVES_NOTHING = "Finding nothing in a place that is not there proves nothing.";

/** With a reader, only the text that it counts is found, and the objections to the rest are kept. */
function resolve(
  screen: Screen,
  locator: Locator,
  reader?: Reader,
): Resolution & { objections: string[] } {
  const grid = currentGrid(screen);
  const objections: string[] = [];
  const counts = ({ spans }: Place, pattern?: Pattern, excludes = false): boolean => {
    const objection = (excludes ? reader?.opposite : reader)?.objection(grid, spans, pattern);
    if (objection) objections.push(objection);
    return !objection;
  };
  return { ...resolveLocator(grid, locatorParts(locator).links, counts), objections };
}

function explain(screen: Screen, locator: Locator, reader?: Reader): string {
  const resolution = resolve(screen, locator, reader);
  const objections = describeObjections(resolution.objections);
  if (objections && resolution.places.length === 0) return objections;
  return `${explainResolution(currentGrid(screen), resolution)}\n${objections}`.trimEnd();
}

export const matchesOf = (screen: Screen, locator: Locator, reader?: Reader): Place[] =>
  resolve(screen, locator, reader).places;

export function onlyMatch(screen: Screen, locator: Locator, reader?: Reader): Place | undefined {
  const places = matchesOf(screen, locator, reader);
  return places.length === 1 ? places[0] : undefined;
}

/** What the locator found, and where. */
export function findings(
  locator: Locator,
  reader?: Reader,
): Required<Pick<Claim, "found" | "marks">> {
  return {
    found: (screen) => explain(screen, locator, reader),
    marks: (screen) => markedSpans(resolve(screen, locator, reader)),
  };
}

/** A claim about the number of matches. `allows(0)` is what a missing container would give. */
function counting(
  reader: Reader,
  locator: Locator,
  words: string,
  allows: (count: number) => boolean,
): Claim {
  return {
    ...findings(locator, reader),
    expected: (negated) => `${locator} ${to(negated)} ${words}`,
    holds(screen) {
      const { places, vacuous } = resolve(screen, locator, reader);
      return vacuous ? null : allows(places.length);
    },
    found(screen, negated) {
      const wouldPass = resolve(screen, locator, reader).vacuous && allows(0) !== negated;
      return [explain(screen, locator, reader), ...(wouldPass ? [PROVES_NOTHING] : [])].join("\n");
    },
  };
}

export const beingVisible = (reader: Reader, locator: Locator): Claim =>
  counting(reader, locator, "be visible", (count) => count > 0);

export function havingCount(reader: Reader, locator: Locator, wanted: number): Claim {
  if (!Number.isInteger(wanted) || wanted < 0) {
    throw wrongArgument("The count", "a whole number, 0 or more", wanted);
  }
  const words = `have ${counted(wanted, "match", "matches")}`;
  return counting(reader, locator, words, (count) => count === wanted);
}

/** `judge` gives whether the claim holds of the one match, and what is there. */
function aboutOnlyMatch(
  reader: Reader,
  locator: Locator,
  words: string,
  judge: (screen: Screen, place: Place) => [holds: boolean, found: string | undefined],
): Claim {
  return {
    ...findings(locator, reader),
    expected: (negated) => `${locator} ${to(negated)} ${words}`,
    holds(screen) {
      const place = onlyMatch(screen, locator, reader);
      return place ? judge(screen, place)[0] : null;
    },
    found(screen) {
      const place = onlyMatch(screen, locator, reader);
      return (place && judge(screen, place)[1]) ?? explain(screen, locator, reader);
    },
  };
}

export function havingText(reader: Reader, locator: Locator, text: Pattern): Claim {
  if (text !== "") checkPattern(text);
  return aboutOnlyMatch(reader, locator, `have the text ${quote(text)}`, (screen, place) => {
    const actual = placeText(currentGrid(screen), place);
    const more = actual.length > MAX_QUOTED_LENGTH ? "…" : "";
    const grid = currentGrid(screen);
    const reads = textEquals(actual, text);
    const objection = reads && reader.objection(grid, reader.evidence(grid, place, text));
    return [
      reads && !objection,
      objection || `It reads ${quote(actual.slice(0, MAX_QUOTED_LENGTH))}${more}`,
    ];
  });
}

export function beingStyled(reader: Reader, locator: Locator, style: ExpectedStyle): Claim {
  checkStyle(style);
  return aboutOnlyMatch(reader, locator, `have ${describeStyle(style)}`, (screen, place) => {
    const wrong = departure(screen, placePositions(currentGrid(screen), place), style);
    return [wrong === undefined, wrong];
  });
}

/** A claim about what is inside a container, which must itself be found exactly once. */
function inside(reader: Reader, container: Locator, claim: Claim): Claim {
  const about = (screen: Screen): Pick<Claim, "found" | "marks"> =>
    onlyMatch(screen, container, reader) ? claim : findings(container, reader);
  return {
    ...claim,
    holds: (screen) => (onlyMatch(screen, container, reader) ? claim.holds(screen) : null),
    found: (screen, negated) => about(screen).found(screen, negated),
    marks: (screen) => about(screen).marks?.(screen) ?? [],
  };
}

export function showingInside(reader: Reader, container: Locator, text: Pattern): Claim {
  return inside(reader, container, {
    ...beingVisible(reader, container.getByText(text)),
    expected: (negated) => `${container} ${to(negated)} show ${quote(text)}`,
    sought: text,
  });
}

/** Holds when some match of `target`, which is inside the container, has the style. */
export function havingStyleInside(
  reader: Reader,
  container: Locator,
  target: Locator,
  style: ExpectedStyle,
): Claim {
  const styled = target.filter({ style });
  return inside(reader, container, {
    ...findings(styled, reader),
    expected: (negated) => `${target} ${to(negated)} have ${describeStyle(style)}`,
    holds: (screen) =>
      resolve(screen, target, reader).places.length === 0
        ? null
        : resolve(screen, styled, reader).places.length > 0,
  });
}
