import {
  currentGrid,
  describeGiven,
  isLocator,
  isScreen,
  Locator,
  type LocatorData,
  locatorParts,
  Screen,
} from "../model/index.js";
import type { Session } from "../session/index.js";

/** What was given to `expect`. With a session a matcher retries, and without one it answers at once. */
export interface Subject {
  screen: Screen;
  session?: Session;
  locator?: Locator;
}

/** Not instanceof: under Jest, a setup file gets the CommonJS copy of the package and a spec may not. */
export function isSession(value: unknown): value is Session {
  const { screen, assertion } = Object(value) as Partial<Session>;
  return typeof assertion === "function" && isScreen(screen);
}

/** The locator that these links make on a session. */
export const locatorOn = (session: Session, links: LocatorData): Locator =>
  Locator.on({ grid: () => currentGrid(session.screen), owner: session }, links);

export function subjectOf(matcher: string, given: unknown): Subject {
  if (isSession(given)) return { screen: given.screen, session: given };
  if (isScreen(given)) return { screen: given };
  if (isLocator(given)) {
    const { host } = locatorParts(given);
    const owner =
      host.owner === undefined
        ? { screen: Screen.over(() => host.grid()) }
        : subjectOf(matcher, host.owner);
    return { ...owner, locator: given };
  }
  const advice =
    typeof given === "string"
      ? ", not its text."
      : `, not ${describeGiven(given)}. For a snapshot, use Screen.from(snapshot).`;
  throw new TypeError(`${matcher} needs a Session or a Screen, or a locator on one${advice}`);
}
