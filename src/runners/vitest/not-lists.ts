import { chai } from "vitest";
import { isScreen } from "../../model/index.js";
import { Session } from "../../session/index.js";

type Check = (this: Chai.AssertionStatic, ...args: unknown[]) => unknown;

const GUARDED = Symbol.for("ghostspec.not-lists");

/** vitest reads any object as a list, so `expect(screen).not.toContain("error")` could not fail. */
export function refuseListMatchers(): void {
  const { prototype } = chai.Assertion;
  // vitest outlives this module when files are not isolated.
  if (GUARDED in prototype) return;
  Object.defineProperty(prototype, GUARDED, { value: true });
  for (const name of ["toContain", "toContainEqual"]) {
    chai.util.overwriteMethod(
      prototype,
      name,
      (original: Check): Check =>
        function (...args) {
          const subject: unknown = chai.util.flag(this, "object");
          if (!isScreen(subject) && !(subject instanceof Session))
            return original.apply(this, args);
          throw new TypeError(
            `${name} cannot read a ${isScreen(subject) ? "Screen" : "Session"}. Use toShow, or give it screen.text or screen.lines.`,
          );
        },
    );
  }
}
