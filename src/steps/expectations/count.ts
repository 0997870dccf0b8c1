import { defineMatcher, echo, matcher } from "../expectation.js";
import { whole } from "../grammar.js";
import { LOCATOR } from "../locator.js";
import { somePlace } from "./keys.js";

export const count = defineMatcher({
  chosenBy: ["count"],
  keys: { ...LOCATOR, count: whole(0, 1_000_000).about("How many matches there are."), echo },
  read: (given) => matcher("toHaveCount", somePlace("count", given), [given.count]),
});
