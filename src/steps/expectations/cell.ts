import { defineMatcher, echo, matcher } from "../expectation.js";
import { column } from "../values.js";
import { row, style } from "./keys.js";

export const cell = defineMatcher({
  chosenBy: ["column"],
  keys: { row, column, style, echo },
  read({ row, column, style }) {
    if (row === undefined || row < 0 || !style)
      throw new Error("a cell needs a row from 0, a column and a style");
    return matcher("toHaveStyle", [], [{ row, column }, style]);
  },
});
