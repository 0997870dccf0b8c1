import { failable } from "../../assert/index.js";
import { defineMatcher, echo, matcher } from "../expectation.js";
import { equals, row as index } from "./keys.js";

export const row = defineMatcher({
  chosenBy: ["row"],
  keys: { row: index, equals, echo },
  read({ row, equals }) {
    if (equals === undefined) throw new Error("row needs equals, as in { row: 0, equals: Title }");
    return matcher("toShowLine", [], [row, failable(equals)]);
  },
});
