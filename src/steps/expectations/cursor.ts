import { defineMatcher, matcher } from "../expectation.js";
import { cell } from "../values.js";

export const cursor = defineMatcher({
  chosenBy: ["cursor"],
  keys: { cursor: cell.about("Where the cursor shows, such as { row: 0, column: 4 }.") },
  read: ({ cursor }) => matcher("toHaveCursorAt", [], [cursor?.row, cursor?.column]),
});
