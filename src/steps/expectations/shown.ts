import { failable } from "../../assert/index.js";
import { defineMatcher, echo, matcher } from "../expectation.js";
import { pattern } from "../values.js";

export const shown = defineMatcher({
  chosenBy: ["shown"],
  keys: {
    shown: pattern.about("Text that was on the screen at any time, even for one frame."),
    echo,
  },
  looksIn: true,
  read: ({ shown = "" }) => matcher("toHaveShown", [], [failable(shown)]),
});
