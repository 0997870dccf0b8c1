import { contentOf } from "../content.js";
import { defineMatcher, matcher } from "../expectation.js";
import { REGEX, someText } from "../values.js";
import { equals } from "./keys.js";

export const file = defineMatcher({
  chosenBy: ["file"],
  keys: {
    file: someText.about("A file in the program's directory."),
    contains: someText.about("Text in the file."),
    equals,
    ...REGEX,
  },
  read(given) {
    const content = contentOf(given);
    if (content && "equals" in content)
      return matcher("toHaveFile", [], [given.file, content.equals]);
    return matcher("toHaveFile", [], [given.file], content);
  },
});
