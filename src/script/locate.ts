import { Locator, type Pattern, type Position } from "../model/index.js";
import type { Session } from "../session/index.js";
import type { Target, Where } from "./parse-locator.js";

/** The locator that a file describes, or the session itself when that is the whole screen. */
export function locate(session: Session, where: Where): Session | Locator {
  const { region, pane = [], text, link, line, hasText, hasNotText, highlighted, nth } = where;
  let found: Session | Locator = region ? session.region(region) : session;
  for (const title of pane) found = found.pane(title);
  if (text) found = found.getByText(text);
  if (link) found = found.getByLink(link);
  if (!(found instanceof Locator)) return found;
  if (line) found = found.line();
  if (hasText) found = found.filter({ hasText });
  if (hasNotText) found = found.filter({ hasNotText });
  if (highlighted) found = found.highlighted();
  return nth === undefined ? found : nth < 0 ? found.last() : found.nth(nth);
}

/** For a description that the grammar has made sure is not empty. */
export const locator = (session: Session, where: Where): Locator =>
  locate(session, where) as Locator;

export function locateTarget(session: Session, target: Target): Pattern | Position | Locator {
  return typeof target === "object" && "where" in target ? locator(session, target.where) : target;
}
