import { failable } from "../../assert/index.js";
import { defineMatcher, echo, matcher } from "../expectation.js";
import { pattern } from "../values.js";

export const printed = defineMatcher({
  chosenBy: ["printed"],
  keys: {
    printed: pattern.about("Text in all that was printed, even if it has scrolled away."),
    echo,
  },
  looksIn: true,
  read: ({ printed = "" }) => matcher("toHavePrinted", [], [failable(printed)]),
});
