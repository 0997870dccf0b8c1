import { defineMatcher, echo, matcher } from "../expectation.js";
import { LOCATOR } from "../locator.js";
import { somePlace, equals as text } from "./keys.js";

export const equals = defineMatcher({
  chosenBy: ["equals"],
  keys: { ...LOCATOR, equals: text, echo },
  read: (given) => matcher("toHaveText", somePlace("equals", given), [given.equals]),
});
