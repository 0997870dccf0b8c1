import { defineMatcher, echo, matcher } from "../expectation.js";
import { list, word } from "../grammar.js";
import { LOCATOR, linksOf } from "../locator.js";

const cells = list(list(word, "a cell", "[NAME, AGE]"), "a row", "[[NAME, AGE], [Ada, 36]]")
  .nonEmpty("table needs a row")
  .about("The cells of a table, header first, such as [[NAME, AGE], [Ada, 36]].");

export const table = defineMatcher({
  chosenBy: ["table"],
  keys: { ...LOCATOR, table: cells, echo },
  read: (given) => matcher("toHaveTable", linksOf(given), [given.table]),
});
