import { now } from "../live/clock.js";
import {
  abbreviate,
  checkPattern,
  currentGrid,
  freezeGrid,
  type Grid,
  isLocator,
  isThenable,
  type Locator,
  type LocatorData,
  type Pattern,
  quote,
  type Screen,
  sameGrid,
} from "../model/index.js";
import type { SessionState } from "./state.js";
import { linksOf, locatorCondition } from "./targets.js";
import type { Condition } from "./wait.js";

export type WaitTarget = Pattern | Locator | ((screen: Screen) => boolean);

/** A function may read more than the screen, so it is also called at this interval. */
const FUNCTION_INTERVAL = 20;

export function targetCondition(screen: Screen, target: WaitTarget | LocatorData): Condition {
  const links = linksOf(target);
  if (links) return locatorCondition(screen, links);
  if (typeof target !== "function") {
    checkPattern(target);
    const expected = `the screen to show ${quote(target)}`;
    const heldOn = (one: Screen): boolean => one.includes(target);
    return { expected, sought: target, holds: () => heldOn(screen), heldOn };
  }
  return {
    expected: `${abbreviate(String(target).replace(/\s+/g, " "), 120)} to be true`,
    holds() {
      const result: unknown = target(screen);
      // A promise is truthy, so the wait would pass whatever it resolved to.
      if (isThenable(result))
        throw new TypeError("The function given to waitFor must not be async");
      if (isLocator(result)) {
        throw new TypeError(
          "The function given to waitFor returned a locator, which is truthy with or without a " +
            "match. Give waitFor the locator itself.",
        );
      }
      return Boolean(result);
    },
    heldOn: target,
    lookAgainIn: () => FUNCTION_INTERVAL,
  };
}

export function stableCondition(state: SessionState, duration: number): Condition {
  let last: Grid | undefined;
  let since = 0;
  const remaining = (): number => {
    const grid = currentGrid(state.emulator.screen);
    if (!last || !sameGrid(last, grid)) [last, since] = [freezeGrid(grid), now()];
    return since + duration - now();
  };
  return {
    expected: `the screen to stay the same for ${duration} ms`,
    holds() {
      if (state.live.exit) return true;
      if (remaining() > 0) return false;
      state.live.flushAndSeeIfIdle();
      return remaining() <= 0;
    },
    lookAgainIn: () => Math.max(1, since + duration - now()),
  };
}
