// Places where YAML quietly drops or changes what its writer took for part of a text. A check that
// has lost half of its text still passes, so each of these is refused.
import type { Scalar } from "yaml";
import { quote } from "../model/index.js";

const CURLY = /^[“”„‘’‚].*[“”‘’]$/s;
/** What a web page leaves in text that is copied from it. */
const PASTED_SPACE = /[\u00a0\u200b\u202f]/;
/** An ordinary comment has a space after its `#`, and then some words. */
const GLUED_COMMENT = /^[ \t]*(#(?![ \t]+\S).*)/;

/** What is wrong with reading a scalar as text, if anything. `aliased`: whether an alias names it. */
export function trapIn(node: Scalar, fileText: string, aliased: boolean): string | undefined {
  const [start = 0, end = 0] = node.range ?? [];
  const typed = fileText.slice(start, end);
  const quoting = (whole: string): string => `To mean text, write ${quote(whole.trim())}`;
  if (node.anchor && !aliased) {
    const mark = `&${node.anchor}`;
    return `YAML takes ${mark} for an anchor, and drops it. ${quoting(`${mark} ${typed}`)}`;
  }
  if (node.tag === "!") return `YAML takes ! for a tag, and drops it. ${quoting(`! ${typed}`)}`;
  if (node.type !== "PLAIN") return undefined;
  const [, comment] = GLUED_COMMENT.exec(fileText.slice(end, end + 200)) ?? [];
  if (comment) {
    const advice = `${quoting(`${typed} ${comment}`)}. For a comment, put a space after the #`;
    return `YAML takes ${quote(comment)} for a comment, and drops it. ${advice}`;
  }
  if (PASTED_SPACE.test(typed)) {
    const advice = 'Retype it. To mean that character, write it as in "a\\u00a0b"';
    return `this text has a no-break or zero-width space, which a plain one never matches. ${advice}`;
  }
  if (CURLY.test(typed)) {
    const advice = `Write ${quote(typed.slice(1, -1))}, or to keep them, ${quote(typed)}`;
    return `curly quotes are part of the text to YAML. ${advice}`;
  }
  if (/\n\s*- /.test(typed))
    return "the next line is indented so far that YAML joins it to this text. Line its dash up";
  return undefined;
}
