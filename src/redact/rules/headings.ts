import type { Find } from "../find.js";
import { leadOf } from "./read-value.js";
import {
  isGrouped,
  isPhrase,
  isValueOf,
  mentions,
  type Subject,
  subjectOf,
  subjectsIn,
} from "./subjects.js";
import { findOf } from "./values.js";

const LONGEST_HEADING = 160;
const LONGEST_ROW = 1000;
const MOST_TITLE_WORDS = 5;
const MOST_LINES = 60;
/** Advice may stand between a heading and its values. */
const MOST_REMARKS = 3;
const DECORATION = /^[\s#=*│┃║|[─-╿-]+|[\s#=*│┃║|\]─-╿-]+$/g;
/** Borders, bullets, icons, boxes to tick, numbers and quotes, wherever an item starts or ends. */
const ITEM_MARKS =
  /(?<=^|\s)(?:[│┃║|*•>☐□-]|\p{Extended_Pictographic}\ufe0f?|\[ ?\]|[([]?#?\d{1,3}[.):\]]|#\d{1,3}|\d{1,2}(?= {2}|\t| [│|]))(?=\s|$)|(?<=^|\s)["'`]|["'`][.,]?(?=\s|$)/gu;
/** A label before a value, such as a user's name or `Share 1:`. */
const LABEL = /^ *[A-Za-z][\w.@-]{0,30}(?: \d{1,2})?(?:(?::| ?[=-]>| -| =)? +|:)(?=\S+ *$)/;
const VALUE_ROW = /^[\s│┃|]*value[\s│┃|:]+(\S+)[\s│┃|]*$/di;
const COMMIT = /^\s*[\da-f]{7}(?:[\da-f]{33})?$/;
const CELLS = /\S+(?: \S+)*/g;

type Cell = [offset: number, text: string];

const blanked = (text: string): string => " ".repeat(text.length);
const cellsIn = (text: string, cell: RegExp): Cell[] =>
  Array.from(text.matchAll(cell), ({ index, 0: found }) => [index, found]);

/** The kind of secret that a line announces for the lines below it. */
function headingSubject(line: string): Subject | undefined {
  const words = line.replace(DECORATION, "");
  // Code, or a field's name, which is for the rules that know its format.
  if (/[=;{}<>$]|\w\(|^\/\//.test(words) || !/[A-Z ]/.test(words)) return undefined;
  if (/: \S/.test(words.replace(/^\S+: /, "x "))) return undefined;
  const isTitle = words.replace(/ ?\(.*?\)/, "").split(/\s+/).length <= MOST_TITLE_WORDS;
  const presents =
    words.endsWith(":") || /\b(?:these|following|below|here (?:are|is))\b/i.test(words);
  if (!isTitle && !presents) return undefined;
  return subjectOf(
    words.replace(/[:.!]$/, "").replace(/(?<=(?:codes?|keys?|words?)) (?:in|to|at|with) .*/i, ""),
  );
}

/** Whether the rows below a line must be read with it. */
export const mayGovernRows = (line: string): boolean =>
  line.length <= LONGEST_HEADING &&
  mentions(line) &&
  (headingSubject(line.trim()) !== undefined || mentions(line, "phrase"));

/** The words of a recovery phrase, in a line of their own or numbered. */
function phraseIn(line: string, bare: string, announced: boolean): Cell[] {
  const words = bare.trim().split(/\s+/);
  const isNumbered = (line.match(/\d[.):]? +[a-z]/g) ?? []).length === words.length;
  const isPart = words.every((word) => /^[a-z]{3,8}$/.test(word)) && isNumbered;
  return isPhrase(words.join(" "), announced ? 6 : 12) || isPart ? cellsIn(bare, CELLS) : [];
}

/** The values that make up a line. Without a heading, only those that could be nothing else. */
function valuesIn(line: string, subject: Subject | undefined, ofPhrase: boolean): Cell[] {
  const bare = line.replace(ITEM_MARKS, blanked);
  const phrase = ofPhrase ? phraseIn(line, bare, subject !== undefined) : [];
  if (phrase.length > 0) return phrase;
  const [start, end] = VALUE_ROW.exec(line)?.indices?.[1] ?? [];
  if (start !== undefined && /[│┃|]/.test(line) && isValueOf("key", line.slice(start, end)))
    return [[start, line.slice(start, end)]];
  const labelled = bare.replace(LABEL, (label) =>
    subjectOf(`key ${label.replace(/\W+$/, "")}`) ? blanked(label) : label,
  );
  const readings = [cellsIn(bare, CELLS), cellsIn(bare, /[^\s,]+/g), cellsIn(labelled, /\S+/g)];
  const isValue = ([, text]: Cell): boolean =>
    subject ? isValueOf(subject, text) : isGrouped(text);
  return readings.find((all) => all.length > 0 && all.every(isValue)) ?? [];
}

function* under(text: string, from: number, heading: string): Iterable<Find> {
  // A long notice may announce them in any of its sentences.
  const subject = heading
    .split(/(?<=[a-z]\.) /)
    .map(headingSubject)
    .find(Boolean);
  const ofPhrase = mentions(heading, "phrase");
  let remarks = 0;
  for (let [at, count] = [from, 0]; at > 0 && at < text.length && count < MOST_LINES; count++) {
    const end = text.indexOf("\n", at) + 1;
    const line = text.slice(at, end || text.length).trimEnd();
    // A title may be a commit's subject, with its hash below.
    if (line.length > LONGEST_ROW || (!heading.endsWith(":") && COMMIT.test(line))) return;
    const values = valuesIn(line, subject, ofPhrase);
    for (const [offset, value] of values) {
      // One word of a phrase is an ordinary word anywhere else.
      const find = findOf(at + offset, value);
      yield /^[a-z]{3,8}$/.test(value) ? { ...find, kind: "word" } : find;
    }
    if (values.length > 0) remarks = MOST_REMARKS;
    else if (/[\p{L}\d]/u.test(line)) {
      const isRemark = /[a-z] [a-z]+ [a-z]/i.test(line) && !/[$#%>❯] |: \S|=|example/.test(line);
      const isHeading = line.endsWith(":") && !/them|these/.test(line);
      if (!isRemark || isHeading || ++remarks > MOST_REMARKS) return;
    }
    at = end;
  }
}

/** The values under a heading such as `Private Keys` or `Your scratch codes are:`. */
export function* findUnderHeadings(text: string): Iterable<Find> {
  let lineEnd = 0;
  for (const { index } of subjectsIn(text)) {
    if (index < lineEnd) continue;
    lineEnd = text.indexOf("\n", index) + 1;
    if (lineEnd === 0) return;
    const lead = leadOf(text, index, LONGEST_HEADING + 1);
    if (lineEnd - index > 2 * LONGEST_HEADING) continue;
    const heading = (lead + text.slice(index, lineEnd)).trim();
    if (heading.length <= LONGEST_HEADING) yield* under(text, lineEnd, heading);
  }
}
