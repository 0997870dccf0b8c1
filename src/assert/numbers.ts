// "0 failed" is not in "10 failed": text that starts or ends in a digit must not cut a number.
import { escapeRegExp } from "../model/escape.js";
import { expressionFor, type Pattern, withLookalikes, withTabsAsBlanks } from "../model/index.js";

/** More than any number that a program shows. */
export const CONTEXT = 40;
/** With a decimal point or thousands. A version such as 1.2.3, or a list such as 1,2, is several. */
const PUNCTUATED = /^(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d+)?$/;

function cuts(left: string, right: string, loosely: boolean): boolean {
  if (/\d$/.test(left) && /^\d/.test(right)) return true;
  if (!loosely) return false;
  const head = /[\d.,]*$/.exec(left)?.[0].replace(/^\.+/, "") ?? "";
  const tail = /^[\d.,]*/.exec(right)?.[0].replace(/[.,]+$/, "") ?? "";
  return head !== "" && tail !== "" && PUNCTUATED.test(head + tail);
}

/**
 * Whether `text` is part of a longer number where it stands. A sign, a point or a comma may also be
 * something else, so a check for absence does not let them hide a match.
 */
export function cutsNumber(before: string, text: string, after: string, absence: boolean): boolean {
  const [left, right] = [before.slice(-CONTEXT), after.slice(0, CONTEXT)];
  if (/^\d/.test(text)) {
    if (cuts(left, text.slice(0, CONTEXT) + right, !absence)) return true;
    if (!absence && /(?:^|\s)[-−]$/.test(left)) return true;
  }
  return /\d$/.test(text) && cuts(left + text.slice(-CONTEXT), right, !absence);
}

/**
 * Where plain text has the pattern. `^` and `$` match at the ends of each line, as on a screen.
 * `laidOut` says that a terminal has turned its tabs into blanks.
 */
export function* matchesInText(
  text: string,
  pattern: Pattern,
  absence: boolean,
  laidOut = false,
): Generator<{ start: number; end: number }> {
  const isText = typeof pattern === "string";
  const exact = isText ? new RegExp(escapeRegExp(pattern)) : pattern;
  const spaced = laidOut ? withTabsAsBlanks(exact) : exact;
  const expression = expressionFor(absence ? withLookalikes(spaced, true) : spaced);
  for (let found = expression.exec(text); found; found = expression.exec(text)) {
    const [start, end] = [found.index, found.index + found[0].length];
    // Matches of text may overlap, and one that cuts a number must not hide the next.
    if (isText || start === end)
      expression.lastIndex = start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
    const before = text.slice(Math.max(0, start - CONTEXT), start);
    if (!isText || !cutsNumber(before, pattern, text.slice(end, end + CONTEXT), absence))
      yield { start, end };
  }
}
