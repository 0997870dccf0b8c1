import type { Find } from "../find.js";
import { isCommitAfter } from "./hashes.js";
import { leadOf } from "./read-value.js";
import { isValueOf, type Subject, subjectOf, subjectsIn } from "./subjects.js";
import { findOf } from "./values.js";

const LONGEST_SENTENCE = 160;
/** From a telling word to the sign that ends its sentence. Code has other signs on the way. */
const TO_VALUE =
  /^[^\n=;{}<>|"]{0,100}?(?:(?:(?<!\d):| is(?: now)?:?| (?:re)?set to:?| (?:=>?|->))[ \t]+|(?<=codes?)(?:": ?|=))/i;
/** The value ends the line, or a remark follows it. */
const VALUE =
  /^(?:(["'`])|\[)?(\d{3,4}(?: \d{3,4})+|\w{4,6}(?: \w{4,6}){3,}|\w\w(?: \w\w){11,}|[A-Za-z]+(?: [A-Za-z]+){3,}|\S+?)(?:\1|(?<=^\[.*)\])(?:[.,]? *[│┃|]? *$|[.,] [A-Za-z]| +[([]| {2}| (?:to|in|on|at|for|and|when) )/d;
/** Or there are several, or fields follow it. */
const ITEM = /(?:^\[?|, ?| )["']?([\w+/=-]+)["']?(?=[,\]} ]|$)/dgy;
/** A code needs no sign before it, as in `Confirm passkey 123456`. */
const BARE_CODE =
  /^[A-Za-z\d -]{0,30}?(?:[cC]odes?|PIN|OTP|[pP]asskey) (?=\d{6}|\d{3,4}[- ]\d|[A-Z\d]{4}-?[A-Z\d]{4})/;
/** Nor does a key that is too long to be a commit's hash. */
const BARE_KEY = /^keys? (?=["'`]?[\da-f]{48})/i;

/** The value that starts the rest of a line, or else the items of a list that are such values. */
function* valuesIn(rest: string, subject: Subject): Iterable<[offset: number, value: string]> {
  const [start = 0, end = 0] = VALUE.exec(rest)?.indices?.[2] ?? [];
  const value = rest.slice(start, end);
  // JSON without spaces reads as one word.
  if (value && !value.includes('","') && isValueOf(subject, value)) yield [start, value];
  if (subject === "password") return;
  for (const { 1: item = "", indices } of rest.matchAll(ITEM)) {
    if (item.length < 6 || !isValueOf(subject, item)) return;
    yield [indices?.[1]?.[0] ?? 0, item];
  }
}

/** As in `A temporary password is generated for root@localhost: …` and `Debugger PIN: …`. */
export function* findAfterSentences(text: string): Iterable<Find> {
  let covered = 0;
  for (const { index } of subjectsIn(text)) {
    if (index < covered) continue;
    const [line = ""] = text.slice(index, index + 2 * LONGEST_SENTENCE).split(/\r?\n/, 1);
    const link = (BARE_CODE.exec(line) ?? BARE_KEY.exec(line) ?? TO_VALUE.exec(line))?.[0];
    if (!link) continue;
    const lead = leadOf(text, index, LONGEST_SENTENCE);
    // A log's own fields, such as its level, are no part of the sentence.
    const sentence =
      lead.replace(/.*(?:[\]:.] |\t)/, "") + link.replace(/(?<! is)\W+$/, "").trimEnd();
    const subject = subjectOf(sentence.replace(/ (?:re)?set to$/, ""));
    if (!subject) continue;
    for (const [offset, value] of valuesIn(line.slice(link.length), subject)) {
      if (subject === "key" && value.length === 40 && isCommitAfter(sentence, value, "")) break;
      const start = index + link.length + offset;
      covered = Math.max(covered, start + value.length);
      yield findOf(start, value);
    }
  }
}
