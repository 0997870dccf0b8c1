import type { Find } from "../find.js";
import { opensMarker } from "../marker.js";
import { isCommitAfter } from "./hashes.js";
import { leadOf } from "./read-value.js";
import { isValueOf, subjectOf, subjectsIn } from "./subjects.js";
import { findOf } from "./values.js";

const LONGEST_SENTENCE = 160;
/** From a telling word to the sign that ends its sentence. Code has other signs on the way. */
const TO_VALUE =
  /^[^\n=;{}<>|"]{0,100}?(?:(?<!\d):| is(?: now)?:?| (?:re)?set to:?| (?:=|-)>)[ \t]+/;
/** The value ends the line, or a remark follows it. */
const VALUE =
  /^(?:(["'`])|\[)?(\d{3,4}(?: \d{3,4})+|\w{4,6}(?: \w{4,6}){3,}|[a-z]+(?: [a-z]+){11,}|\S+?)(?:\1|(?<=^\[.*)\])(?:[.,]? *[│┃|]? *$|[.,] [A-Za-z]| +[([]| {2}| (?:to|in|on|at|for|and|when) )/d;
/** A code needs no sign before it, as in `Confirm passkey 123456`. */
const BARE_CODE =
  /^[A-Za-z\d -]{0,30}?(?:[cC]odes?|PIN|OTP|[pP]asskey) (?=\d{6}|\d{3,4}[- ]\d|[A-Z\d]{4}-?[A-Z\d]{4})/;

/** As in `A temporary password is generated for root@localhost: …` and `Debugger PIN: …`. */
export function* findAfterSentences(text: string): Iterable<Find> {
  let covered = 0;
  for (const { index } of subjectsIn(text)) {
    if (index < covered) continue;
    const [line = ""] = text.slice(index, index + 2 * LONGEST_SENTENCE).split(/\r?\n/, 1);
    const link = (BARE_CODE.exec(line) ?? TO_VALUE.exec(line))?.[0];
    const found = link && VALUE.exec(line.slice(link.length));
    const lead = leadOf(text, index, LONGEST_SENTENCE);
    if (!link || !found || opensMarker(lead)) continue;
    // A log's own fields, such as its level, are no part of the sentence.
    const sentence =
      lead.replace(/.*(?:[\]:.] |\t)/, "") + link.replace(/(?<! is)\W+$/, "").trimEnd();
    const subject = subjectOf(sentence.replace(/ (?:re)?set to$/, ""));
    const [, , value = ""] = found;
    if (!subject || !isValueOf(subject, value)) continue;
    if (subject === "key" && value.length === 40 && isCommitAfter(sentence, value, "")) continue;
    const start = index + link.length + (found.indices?.[2]?.[0] ?? 0);
    covered = start + value.length;
    yield findOf(start, value);
  }
}
