// What a heading or a sentence speaks of, and what a value of that kind looks like.
import { HASH_TALK } from "./hashes.js";
import { ABOUT } from "./names.js";
import { isHex, looksRandom } from "./randomness.js";
import { isChosenWord, isRandomWord } from "./stray-words.js";
import { isSecretValue, standsForNoSecret } from "./values.js";
import { shareOfTalk } from "./vocabulary.js";

export type Subject = "phrase" | "password" | "code" | "key";

/** Any other code that a sentence hands over lets someone in. */
const OPEN_CODES =
  "exit|status|error|return|response|result|reason|with|http|event|version|source|byte|key|scan|char\\w*|colou?r|zip|post\\w*|area|country|language|currency|product|item";
/** Where a sentence has several, the first of these kinds counts. */
const NOUNS: [Subject, string][] = [
  [
    "phrase",
    "mnemonics?|phrase(?=:|$)|(?:seed|recovery|backup|secret) (?:phrases?|words)|seed|paper key|(?:1[258]|2[45])[ -]words?",
  ],
  ["password", "pass ?(?:word|phrase|code)s?|credentials?"],
  [
    "code",
    String.raw`(?:recovery|backup|scratch|emergency|one[- ]time|verification|security|pairing|setup|activation|access|log-?in|sign-in|confirmation|unlock|invit(?:e|ation)|auth\w*|2fa|mfa|enrol\w+|claim|reset|registration|secret|device|user|join|pin|your|(?:enter|use|type)(?: this| the(?: following)?)?)[ _]?codes?|(?<!\b(?:${OPEN_CODES}) )code(?= is:|(?<=[a-z] code)(?:: |$))|PIN[s\d]?|OTPs?|PUK|passkey`,
  ],
  ["key", "keys?|tokens?(?:id)?|secrets?|cookie|psk[a-z]?"],
];
const NOUN = new RegExp(
  String.raw`(?<![\w./]|\w-(?!token))(?:${NOUNS.map(([, nouns]) => `(${nouns})`).join("|")})(?![\w/]|[.-]\w)`,
  "gi",
);
/** A key or a seed of these kinds is no secret. */
const OPEN =
  /\b(?:public|host|gpg|pgp|signing|cache|primary|foreign|sort|partition|duplicate|object|idempotency|registry|config\w*|translation|unknown|missing|unexpected|next|page|random\w*|rng)\W+(?:\w+\W+)?$/i;
/** A failure's colon is followed by its cause, and a manual's by an example. */
const FAILURE = /\b(?:fail\w*|error|unable|cannot|could not|denied|not found|no such|example)\b/i;
/** Where a sentence goes on to something else's value. */
const ELSEWHERE = /\b(?:in|to|at|from|into|by|on|under|user|as|named|called)$/i;
const CODE = /^(?=.*\d)[A-Za-z\d]{2,12}(?:[- ][A-Za-z\d]{2,12}){0,9}$/;
const DATE_OR_AMOUNT = /^\d{4}-\d\d-\d\d(?!\d)|^\d+(?:ms|s|days?|bits?|bytes?)$/;
const HEX_PAIRS = /^[\da-f]{2}(?:[: ][\da-f]{2}){11,}:?$/i;
/** Four or more groups of one length, which a person is to copy by hand. */
const GROUPS = [4, 5, 6, 8].map((size) => {
  const group = String.raw`[A-Za-z\d]{${size}}`;
  return new RegExp(`^${group}([- ])${group}(?:\\1${group}){2,}$`);
});

const subjectOfMatch = (noun: RegExpMatchArray): Subject | undefined =>
  NOUNS[noun.slice(1).findIndex(Boolean)]?.[0];

/** Where the text has one of the words. */
export const subjectsIn = (text: string): Iterable<{ index: number }> => text.matchAll(NOUN);

export const mentions = (line: string, subject?: Subject): boolean =>
  [...line.matchAll(NOUN)].some((noun) => !subject || subjectOfMatch(noun) === subject);

/** The kind of secret that these words announce, if they announce one. */
export function subjectOf(words: string): Subject | undefined {
  const nouns = [...words.matchAll(NOUN)];
  const last = nouns.at(-1);
  if (!last || HASH_TALK.test(words) || FAILURE.test(words)) return undefined;
  const rest = words.slice(last.index + last[0].length).replace(/\(.*?\)| for .*/g, "");
  const after = rest.toLowerCase().match(/[a-z]+/g) ?? [];
  if (ABOUT.has(after[0] ?? "") || ABOUT.has(after.at(-1) ?? "") || ELSEWHERE.test(rest.trimEnd()))
    return undefined;
  const isOpen = ({ index, 0: noun }: RegExpExecArray): boolean =>
    /^(?:key|token|seed)/i.test(noun) && OPEN.test(words.slice(0, index));
  const subjects = nouns.filter((noun) => !isOpen(noun)).map(subjectOfMatch);
  return NOUNS.find(([subject]) => subjects.includes(subject))?.[0];
}

export const isGrouped = (value: string): boolean =>
  GROUPS.some((groups) => groups.test(value)) &&
  (/\d/.test(value) || looksRandom(value.replace(/[- ]/g, ""), 16));

/** A wallet's words, among which are few of those that hold a sentence together. */
export const isPhrase = (value: string, fewest: number): boolean =>
  /^[a-z]{3,8}(?: [a-z]{3,8})+$/.test(value) &&
  value.split(" ").length >= fewest &&
  !/\b(?:the|and|for|your|with|are)\b/.test(value) &&
  shareOfTalk(value) < 0.5;

/** A few words, none of which a program would say. */
export const isPassphrase = (value: string): boolean =>
  /^[A-Za-z][a-z]{2,11}(?: [A-Za-z][a-z]{2,11}){3,23}$/.test(value) && shareOfTalk(value) === 0;

/** Groups of capitals and digits. */
export const isLicenceKey = (value: string): boolean =>
  /^(?=.*\d)(?=.*[A-Z])[A-Z\d]{4,8}(?:-[A-Z\d]{4,8}){2,}$/.test(value);

export function isValueOf(subject: Subject, value: string): boolean {
  if (standsForNoSecret(value) || DATE_OR_AMOUNT.test(value)) return false;
  if (isGrouped(value) || isPhrase(value, 12)) return true;
  if (subject === "code" && CODE.test(value) && value.length >= 4)
    return !/[a-z]{2} | [a-z]{2}/i.test(value) || looksRandom(value, 8);
  if (HEX_PAIRS.test(value) || (subject === "password" && isPassphrase(value))) return true;
  if (value.includes(" ")) return false;
  const isWords =
    /^(?:\d+|[a-z]{3,9}-[a-z]{3,9})(?:-[a-z]{3,12}){2,}$/.test(value) && shareOfTalk(value) < 0.25;
  if (subject === "code" && (isWords || /^[A-Z]{4,5}-[A-Z]{4,5}$/.test(value))) return true;
  if (/^\d{16,}$/.test(value)) return true;
  if (isRandomWord(value) || (isHex(value) && value.length >= 16)) return true;
  if (isLicenceKey(value)) return true;
  if (subject !== "password") return /^[A-Za-z\d]+$/.test(value) && looksRandom(value, 12);
  // A generator mixes in any symbol, or joins words.
  const isGenerated = /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d|[^\w./:-]/.test(value);
  return (
    isChosenWord(value) ||
    /^\d{6,}$/.test(value) ||
    isWords ||
    (isGenerated && value.length >= 8 && isSecretValue("password", "loose", value))
  );
}
