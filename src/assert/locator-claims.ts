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

const MAX_QUOTED_LENGTH = 2000;
const PROVES_NOTHING = "Finding nothing in a place that is not there proves nothing.";

const resolve = (screen: Screen, locator: Locator): Resolution =>
  resolveLocator(currentGrid(screen), locatorParts(locator).links);

const explain = (screen: Screen, locator: Locator): string =>
  explainResolution(currentGrid(screen), resolve(screen, locator));

export const matchesOf = (screen: Screen, locator: Locator): Place[] =>
  resolve(screen, locator).places;

export function onlyMatch(screen: Screen, locator: Locator): Place | undefined {
  const places = matchesOf(screen, locator);
  return places.length === 1 ? places[0] : undefined;
}

/** What the locator found, and where. */
export function findings(locator: Locator): Required<Pick<Claim, "found" | "marks">> {
  return {
    found: (screen) => explain(screen, locator),
    marks: (screen) => markedSpans(resolve(screen, locator)),
  };
}

/** A claim about the number of matches. `allows(0)` is what a missing container would give. */
function counting(locator: Locator, words: string, allows: (count: number) => boolean): Claim {
  return {
    ...findings(locator),
    expected: (negated) => `${locator} ${to(negated)} ${words}`,
    holds(screen) {
      const { places, vacuous } = resolve(screen, locator);
      return vacuous ? null : allows(places.length);
    },
    found(screen, negated) {
      const wouldPass = resolve(screen, locator).vacuous && allows(0) !== negated;
      return [explain(screen, locator), ...(wouldPass ? [PROVES_NOTHING] : [])].join("\n");
    },
  };
}

export const beingVisible = (locator: Locator): Claim =>
  counting(locator, "be visible", (count) => count > 0);

export function havingCount(locator: Locator, wanted: number): Claim {
  if (!Number.isInteger(wanted) || wanted < 0) {
    throw wrongArgument("The count", "a whole number, 0 or more", wanted);
  }
  const words = `have ${counted(wanted, "match", "matches")}`;
  return counting(locator, words, (count) => count === wanted);
}

/** `judge` gives whether the claim holds of the one match, and what is there. */
function aboutOnlyMatch(
  locator: Locator,
  words: string,
  judge: (screen: Screen, place: Place) => [holds: boolean, found: string | undefined],
): Claim {
  return {
    ...findings(locator),
    expected: (negated) => `${locator} ${to(negated)} ${words}`,
    holds(screen) {
      const place = onlyMatch(screen, locator);
      return place ? judge(screen, place)[0] : null;
    },
    found(screen) {
      const place = onlyMatch(screen, locator);
      return (place && judge(screen, place)[1]) ?? explain(screen, locator);
    },
  };
}

export function havingText(locator: Locator, text: Pattern): Claim {
  if (text !== "") checkPattern(text);
  return aboutOnlyMatch(locator, `have the text ${quote(text)}`, (screen, place) => {
    const actual = placeText(currentGrid(screen), place);
    const more = actual.length > MAX_QUOTED_LENGTH ? "…" : "";
    return [
      textEquals(actual, text),
      `It reads ${quote(actual.slice(0, MAX_QUOTED_LENGTH))}${more}`,
    ];
  });
}

export function beingStyled(locator: Locator, style: ExpectedStyle): Claim {
  checkStyle(style);
  return aboutOnlyMatch(locator, `have ${describeStyle(style)}`, (screen, place) => {
    const wrong = departure(screen, placePositions(currentGrid(screen), place), style);
    return [wrong === undefined, wrong];
  });
}

/** A claim about what is inside a container, which must itself be found exactly once. */
function inside(container: Locator, claim: Claim): Claim {
  const about = (screen: Screen): Pick<Claim, "found" | "marks"> =>
    onlyMatch(screen, container) ? claim : findings(container);
  return {
    ...claim,
    holds: (screen) => (onlyMatch(screen, container) ? claim.holds(screen) : null),
    found: (screen, negated) => about(screen).found(screen, negated),
    marks: (screen) => about(screen).marks?.(screen) ?? [],
  };
}

export function showingInside(container: Locator, text: Pattern): Claim {
  return inside(container, {
    ...beingVisible(container.getByText(text)),
    expected: (negated) => `${container} ${to(negated)} show ${quote(text)}`,
    sought: text,
  });
}

/** Holds when some match of `target`, which is inside the container, has the style. */
export function havingStyleInside(
  container: Locator,
  target: Locator,
  style: ExpectedStyle,
): Claim {
  const styled = target.filter({ style });
  return inside(container, {
    ...findings(styled),
    expected: (negated) => `${target} ${to(negated)} have ${describeStyle(style)}`,
    holds: (screen) =>
      resolve(screen, target).places.length === 0
        ? null
        : resolve(screen, styled).places.length > 0,
  });
}
