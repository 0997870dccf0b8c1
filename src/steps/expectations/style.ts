import { patternFrom } from "../../model/index.js";
import { defineMatcher, echo, matcher } from "../expectation.js";
import { LOCATOR } from "../locator.js";
import { style as drawn, somePlace } from "./keys.js";

export const style = defineMatcher({
  chosenBy: ["style"],
  keys: { ...LOCATOR, style: drawn, echo },
  read(given) {
    const where = somePlace("style", given);
    const last = where.at(-1);
    // Of some text that nothing narrows, any one match in its container will do.
    return last?.type === "text"
      ? matcher("toHaveStyle", where.slice(0, -1), [patternFrom(last.text), given.style])
      : matcher("toHaveStyle", where, [given.style]);
  },
});
