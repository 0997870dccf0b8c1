import type { Find } from "../find.js";
import { findAnswers } from "./answers.js";
import { HASH_TALK, isCommitAfter } from "./hashes.js";
import { isHex } from "./randomness.js";
import { leadOf, matchAt, trailOf } from "./read-value.js";
import { isChosenWord, isRandomWord } from "./stray-words.js";
import { renames, TELLING, TELLING_OF_PASSWORD } from "./telling-words.js";
import { findOf } from "./values.js";

/** An AWS key's id counts as a telling word, since its secret is printed beside it. */
const TELLINGS = new RegExp(String.raw`${TELLING.source}|\bA[KS]IA\w{16}`, "gi");
const RANDOM = /(?<![\w+/~-])[\w+/~-](?:[\w+/~-]|[.|:!*$%](?=[\w+/~-])){15,}={0,2}/g;
const WHOLE_RANDOM = new RegExp(RANDOM, "y");
const CHOSEN = /(?<![^\s"'`>=:/])[^\s"'`\\/]{8,65}(?![^\s"'`\\])/g;
/** How many characters may lie between a telling word and a value. */
const REACH = 80;
const LONGEST_CUE = 400;

/** A hash can follow any word, so hexadecimal digits must follow at once or be announced. */
const INTRODUCTION =
  /^s?(?:[ "'`(=]+|(?: [\w'"@.-]+){0,5}(?::| is) +["'`]?|["']?: \{\s*"[\w.-]+": ")$/;

function* randomAfter(text: string, from: number, to: number): Iterable<Find> {
  const window = /^(?:["']?: \{\r?\n)?[^\n]*/.exec(text.slice(to, to + REACH + 16))?.[0] ?? "";
  for (const { index } of window.matchAll(RANDOM)) {
    const [between, word] = [
      window.slice(0, index),
      matchAt(WHOLE_RANDOM, text, to + index)?.[0] ?? "",
    ];
    if (index === 0 || renames(between) || !isRandomWord(word)) continue;
    const lead = leadOf(text, from);
    const isHash =
      (isHex(word) && (!INTRODUCTION.test(between) || HASH_TALK.test(lead))) ||
      (!/[:=]| is /.test(between) &&
        isCommitAfter(lead, word, trailOf(text, to + index + word.length)));
    if (!isHash) yield findOf(to + index, word);
  }
}

/** As in "… is your token". */
function* randomBefore(text: string, from: number): Iterable<Find> {
  const lead = leadOf(text, from, 200);
  const verb = /["'`]? (?:is|as) (?:your|the|an?) (?:\w+ ){0,2}$/.exec(lead);
  const word =
    verb &&
    lead
      .slice(0, verb.index)
      .split(/[\s"'`]/)
      .at(-1);
  if (word && (isRandomWord(word) || /^\d{6,8}$/.test(word)))
    yield findOf(from - lead.length + verb.index - word.length, word);
}

function* chosenIn(line: string, start: number): Iterable<Find> {
  for (const { index, 0: found } of line.matchAll(CHOSEN)) {
    const word = found.replace(/[.,;]+$/, "");
    const label = /([\w-]+)["']?(?:=|: ?| )["']?$/.exec(line.slice(Math.max(0, index - 30), index));
    const isNamed =
      /^(?:as|for|from|user|username|host)$/i.test(label?.[1] ?? "") ||
      /[=:]/.test(label?.[0] ?? "");
    const inUrl = /:\/\/\S*$/.test(line.slice(0, index));
    if (!isNamed && !inUrl && isChosenWord(word)) yield findOf(start + index, word);
  }
}

/** Values that look random, or look like passwords, near a telling word in whatever format. */
export function* findNearby(text: string): Iterable<Find> {
  let lineEnd = -1;
  for (let word = matchAt(TELLINGS, text, 0), at = 0; word; word = matchAt(TELLINGS, text, at)) {
    const { index } = word;
    at = index + word[0].length;
    for (const find of randomAfter(text, index, at)) {
      at = Math.max(at, find.end);
      yield find;
    }
    yield* randomBefore(text, index);
    if (index < lineEnd) continue;
    lineEnd = (text.indexOf("\n", index) + 1 || text.length + 1) - 1;
    const start = index - leadOf(text, index, LONGEST_CUE).length;
    if (lineEnd - start >= LONGEST_CUE) continue;
    const line = text.slice(start, lineEnd);
    if (TELLING_OF_PASSWORD.test(line)) yield* chosenIn(line, start);
    yield* findAnswers(text, line, lineEnd + 1);
  }
}
