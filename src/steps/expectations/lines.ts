import { MAX_ROWS } from "../../model/index.js";
import { defineMatcher, echo, matcher } from "../expectation.js";
import { isList, list, Rule, several, whole } from "../grammar.js";
import { LOCATOR, linksOf } from "../locator.js";
import { patternOrEmpty } from "../values.js";

/** A screen that is written out, a line for each row. */
export const drawnScreen = new Rule({ type: "string", pattern: "\\n" }, (yaml) =>
  String(yaml.scalar).includes("\n")
    ? yaml.text()
    : yaml.wrongType("a list of rows, or a screen in a | block"),
);

export const lines = defineMatcher({
  chosenBy: ["lines"],
  keys: {
    ...LOCATOR,
    lines: list(patternOrEmpty, "a line", "[tea, coffee]")
      .or((yaml) => !isList(yaml), drawnScreen)
      .about("All the rows of the screen or the place, in order, such as [tea, coffee]."),
    selected: several(whole(0, MAX_ROWS - 1), "an index").about(
      "Which of those lines is selected, from 0.",
    ),
    echo,
  },
  read: ({ lines, selected, ...place }) =>
    matcher("toHaveLines", linksOf(place), [lines], {
      selected: selected?.length === 1 ? selected[0] : selected,
    }),
});
