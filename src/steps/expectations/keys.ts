// The keys that several expectations share.
import { checkStyle, type LocatorData, MAX_ROWS } from "../../model/index.js";
import { fields, flag, whole, word } from "../grammar.js";
import { linksOf, type WrittenLocator } from "../locator.js";
import { patternOrEmpty } from "../values.js";

const color = word
  .or(({ scalar }) => typeof scalar === "number", whole(0, 255))
  .about('A name such as green, "#rrggbb" in quotes, a palette index, or default.')
  .to((given) => (given === "default" ? null : given))
  .named("color");

export const style = fields("{ bold: true }", {
  ...{ foreground: color, background: color, underlineColor: color },
  ...{ bold: flag, italic: flag, faint: flag, blink: flag, inverse: flag, invisible: flag },
  ...{ strikethrough: flag, overline: flag, styled: flag, hyperlink: word },
  underline: flag.or(({ scalar }) => typeof scalar === "number", whole(0, 5)),
})
  .to(
    (given) => {
      checkStyle(given);
      return given;
    },
    { minProperties: 1 },
  )
  .named("style")
  .about("How the text or the cell is drawn, such as { bold: true, foreground: green }.");

export const equals = patternOrEmpty.about("The whole text of the match, the row or the file.");

export const row = whole(-MAX_ROWS, MAX_ROWS - 1).about(
  "A row counted from 0, or from the end with -1.",
);

/** The locator of a check that makes no sense for the whole screen. */
export function somePlace(key: string, given: WrittenLocator): LocatorData {
  const links = linksOf(given);
  if (links.length > 0) return links;
  throw new Error(`${key} needs something to look at, such as { text: Ready }`);
}
