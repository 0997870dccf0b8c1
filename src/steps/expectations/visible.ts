import { failable } from "../../assert/index.js";
import { patternFrom } from "../../model/index.js";
import { defineMatcher, echo, matcher } from "../expectation.js";
import { LOCATOR } from "../locator.js";
import { somePlace } from "./keys.js";

/** A locator alone, which is what is left when no key chooses another expectation. */
export const visible = defineMatcher({
  chosenBy: [],
  keys: { ...LOCATOR, echo },
  read(given) {
    const where = somePlace("expect", given);
    const last = where.at(-1);
    if (last?.type === "region")
      throw new Error("a region is always there. Add the text that it should show, or equals");
    // Of some text that nothing narrows, any one match in its container will do.
    return last?.type === "text"
      ? matcher("toShow", where.slice(0, -1), [failable(patternFrom(last.text))])
      : matcher("toBeVisible", where);
  },
});
