import { isSession } from "../assert/subject.js";
import { isLocator, isScreen } from "../model/index.js";

/** Runners read any object as a list, so `expect(screen).not.toContain("error")` could not fail. */
export function refuseAsList(matcher: string, subject: unknown): void {
  if (isLocator(subject)) {
    throw new TypeError(`${matcher} cannot read a locator. Use toShow, or give it locator.text().`);
  }
  if (!isScreen(subject) && !isSession(subject)) return;
  throw new TypeError(
    `${matcher} cannot read a ${isScreen(subject) ? "Screen" : "Session"}. Use toShow, or give it screen.text or screen.lines.`,
  );
}
