import { chai } from "vitest";
import { refuseAsList } from "../not-a-list.js";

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
          refuseAsList(name, chai.util.flag(this, "object"));
          return original.apply(this, args);
        },
    );
  }
}
