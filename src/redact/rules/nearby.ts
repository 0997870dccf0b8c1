import type { Find } from "../find.js";
import { ABOUT } from "./names.js";
import { isHex, looksRandom } from "./randomness.js";
import { leadOf, matchAt } from "./read-value.js";
import { findOf, isSecretValue, looksLikePassword, standsForNoSecret } from "./values.js";
import { wordsOf } from "./vocabulary.js";

/** Words that make a random-looking value near them a secret. */
export const TELLING =
  /token(?!i[sz])|secret|passw(?:or)?d|passphrase|credential|bearer|(?:api|access|private|auth|license|master|signing|encryption|recovery|unseal|account|admin|activation|your|new|generated)[ _.-]?key|(?:recovery|backup|authorization|verification|access) code|\.key\b|_(?:KEY|PASS)\b|\bgen(?:key|psk)\b|\bopenssl rand\b|\bpass show\b|\bop read\b/i;
const TELLINGS = new RegExp(TELLING, "gi");
/** Lines that speak of these show hashes, ids and public keys. */
const HASH_TALK =
  /commit|checksum|digest|integrity|fingerprint|\bsha-?\d|sum\b|\bmd5|hash|\bgit |docker (?:run|create|secret|ps)|public|\.pub\b|ssh-(?:rsa|ed)|\bh1:|revision|\bmerge|etag|\bblob/i;
const CANDIDATE = /(?<![\w+/~-])[\w+/~-](?:[\w+/~-]|[.|:!*$%](?=[\w+/~-])){15,}={0,2}/g;
const SAME_LINE_REACH = 80;
const LINE = /[^\n]{0,4096}/y;
/** A line with one word, apart from bullets, numbers, quotes and borders. */
const LONE_WORD = /^[\s>*•│┃|"'`-]*?(?:\d{1,2}[.)] +)?["'`]?([^\s│┃"'`]{8,}?)["'`]?[\s│┃|]*$/d;
const DECORATION = /^[^\p{L}\d]*$/u;
const LIST_REACH = 24;
export const LINES_APART = 3;

const FILE_OR_HOST =
  /^(?:\/|\w+:\/\/)?(?:[a-z_.-]{3,}\d?\/){2}|\.[a-z]{2,4}(?:$|[/:])|^\w+:\/\/|^(?:sha\d+|h1|md5)[-:]|^[a-z]{2,8}_(?=.*$)(?<=^(?:req|msg|toolu|call|run|cus|pk|id)_)/;

function isRandomWord(word: string): boolean {
  if (FILE_OR_HOST.test(word) || standsForNoSecret(word)) return false;
  if (isHex(word)) return word.length >= 20;
  // A name with a hash or a date at its end, such as a pod's or a build's.
  if (/^[a-z][a-z_-]{3,}[:/@_-][\da-f]+$|^(?:[a-z]{2,}[-_./:]){2}[a-z\d._:/-]+$/.test(word))
    return false;
  return (
    looksRandom(word, 16) &&
    word.split(/[_.:/-]/).some((part) => part.length >= 10 || /\d.*[a-z].*\d/i.test(part))
  );
}

/** On the same line, a hash can follow any word, so hexadecimal digits must be introduced. */
function isIntroduced(between: string, word: string): boolean {
  if (HASH_TALK.test(between) || ABOUT.has(wordsOf(between).at(-1) ?? "")) return false;
  if (!isHex(word))
    return !/[=:]["' ]*$/.test(between) || !/[,;{] ?["']?[\w-]+["']? ?[=:]["' ]*$/.test(between);
  return /^s?(?:[ "'`(=]+|(?: [\w'"@.-]+){0,5}(?::| is) +["'`]?)$/.test(between);
}

function* onTheLine(text: string, from: number, to: number): Iterable<Find> {
  const window = text.slice(to, to + SAME_LINE_REACH + 16).split("\n", 1)[0] ?? "";
  for (const { index } of window.matchAll(CANDIDATE)) {
    if (index === 0) continue;
    const word = matchAt(CANDIDATE, text, to + index)?.[0] ?? "";
    if (!isRandomWord(word) || !isIntroduced(window.slice(0, index), word)) continue;
    if (isHex(word) && HASH_TALK.test(leadOf(text, from))) continue;
    yield { start: to + index, end: to + index + word.length, reason: "secret", kind: "secret" };
  }
  const lead = leadOf(text, from, 200);
  const before = / (?:is|as) (?:your|the|an?) (?:\w+ ){0,2}$/.exec(lead);
  const word = before && /[^\s"'`]*$/.exec(lead.slice(0, before.index).replace(/["'`]$/, ""));
  if (
    word &&
    (isRandomWord(word[0]) || (/^pass/i.test(text.slice(from, to)) && looksLikePassword(word[0])))
  ) {
    const start = from - lead.length + word.index;
    yield { start, end: start + word[0].length, reason: "secret", kind: "secret" };
  }
}

/** The answer to a command, or what a sentence announces: a word alone on its line, or a list of them. */
function* below(text: string, cue: string, from: number): Iterable<Find> {
  if (HASH_TALK.test(cue) || (LONE_WORD.test(cue) && looksRandom(cue.trim(), 40))) return;
  const isCommand = /(?:^|\S)[$#%>❯] \w/.test(cue);
  const announces = isCommand || /:[\s│┃|]*$/.test(cue);
  const wantsPassword =
    announces && /pass|secret|code/i.test(cue) && !/\b(?:ls|find|grep|list)\b/.test(cue);
  let skipped = 0;
  for (let [at, count] = [from, 0]; at > 0 && at < text.length && count < LIST_REACH; count++) {
    const end = text.indexOf("\n", at) + 1;
    const line = text.slice(at, end || text.length);
    // Output with no line break of its own is followed by the next prompt.
    const lone = LONE_WORD.exec(isCommand ? line.replace(/(?<=.{8})(?:[$%] .*|%)\s*$/, "") : line);
    const [start = 0] = lone?.indices?.[1] ?? [];
    const word = lone?.[1] ?? "";
    const isSecret =
      isHex(word) && word.length >= 20
        ? announces || word.length !== 40
        : isRandomWord(word) ||
          (wantsPassword &&
            isSecretValue("password", "loose", word) &&
            !FILE_OR_HOST.test(word) &&
            !/^[\w.-]+(?:=|:$)|^<|[,;]$/.test(word));
    if (isSecret)
      yield { start: at + start, end: at + start + word.length, reason: "secret", kind: "secret" };
    else if (++skipped >= LINES_APART || TELLING.test(line) || HASH_TALK.test(line)) return;
    else if (!DECORATION.test(line) && (/[$#%>❯] |[:=]/.test(line) || isCommand)) return;
    at = end;
  }
}

/** An object that calls itself a key in one field, and has it in another called `value`. */
const LISTED_KEY =
  /(?:key|secret|token|password)[-_]?(?:name|id|type)["']?: [^{}]{1,200}?\bvalue["']?: ["']?([\w+/=.~-]{20,})/dgi;

/** Random-looking values near a telling word, in whatever format. */
export function* findNearby(text: string): Iterable<Find> {
  for (const { 1: word = "", indices } of text.matchAll(LISTED_KEY)) {
    if (isRandomWord(word)) yield findOf(indices?.[1]?.[0] ?? 0, word);
  }
  let lineEnd = -1;
  for (let word = matchAt(TELLINGS, text, 0), at = 0; word; word = matchAt(TELLINGS, text, at)) {
    at = word.index + word[0].length;
    for (const find of onTheLine(text, word.index, at)) {
      at = Math.max(at, find.end);
      yield find;
    }
    if (word.index < lineEnd) continue;
    lineEnd = text.indexOf("\n", word.index);
    if (lineEnd < 0) lineEnd = text.length;
    const cue = leadOf(text, word.index, 200) + (matchAt(LINE, text, word.index)?.[0] ?? "");
    if (cue.length < 400) yield* below(text, cue, lineEnd + 1);
  }
}
