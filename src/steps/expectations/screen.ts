import { locatorOn } from "../../assert/index.js";
import { targetCode } from "../code.js";
import { codeOfCall, defineExpectation, matcher, runCall } from "../expectation.js";
import { flag, word } from "../grammar.js";
import { LOCATOR, linksOf, masks } from "../locator.js";
import { drawnScreen } from "./lines.js";

/** Short enough to leave room in a file name for the spec, a size and a theme. */
const GOLDEN_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .+-]{0,59}$/u;

const golden = word.to((name, yaml) =>
  GOLDEN_NAME.test(name)
    ? { name }
    : yaml.wrongType("a name of up to 60 letters, digits, spaces, dots and dashes"),
);

export const screen = defineExpectation({
  chosenBy: ["screen"],
  keys: {
    ...LOCATOR,
    screen: golden
      .or(({ scalar }) => String(scalar).includes("\n"), drawnScreen)
      .about("The screen, a line for each row. In a spec, also the name of a golden."),
    mask: masks.about("What the golden leaves out, such as a clock."),
    styles: flag.about("With false, the golden has no colours or attributes."),
  },
  read({ screen = "", mask, styles, ...place }) {
    const where = linksOf(place);
    if (typeof screen !== "string")
      return { is: "screen", ...screen, where, mask: mask ?? [], styles: styles ?? true };
    if (mask || styles !== undefined)
      throw new Error("mask and styles are for a golden. For a row that varies, use lines");
    return matcher("toHaveLines", where, [screen]);
  },
  run(claim, terms, context) {
    if (claim.is === "matcher") return runCall(claim, terms, context);
    const { name, where, styles } = claim;
    const { session } = context;
    const mask = claim.mask.map((one) => (Array.isArray(one) ? locatorOn(session, one) : one));
    const options = { name, mask, styles };
    return runCall(matcher("toMatchScreen", where, [], options), terms, context);
  },
  code(claim, terms) {
    if (claim.is === "matcher") return codeOfCall(claim, terms);
    const { name, where, mask, styles } = claim;
    const options = { name, mask: mask.map(targetCode), styles };
    return codeOfCall(matcher("toMatchScreen", where, [], options), terms);
  },
});
