import { defineMatcher, matcher } from "../expectation.js";
import { flag, oneOf, whole } from "../grammar.js";
import { patternOrEmpty } from "../values.js";

const keys = {
  title: patternOrEmpty.about("The window's whole title."),
  bells: whole(0, 1_000_000).about("How many times the bell has rung."),
  clipboard: patternOrEmpty.about("What the program last copied."),
  cursorShape: oneOf("shape", ["block", "underline", "bar"]).about("block, underline or bar."),
  alternateScreen: flag.about("The alternate screen is in use."),
};

export const state = defineMatcher({
  chosenBy: Object.keys(keys),
  keys,
  read: (given) => matcher("toHaveState", [], [given]),
});
