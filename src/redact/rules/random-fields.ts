import type { Find } from "../find.js";
import { isHex } from "./randomness.js";
import { leadOf } from "./read-value.js";
import { isChosenWord, isKeyLike, isRandomWord } from "./stray-words.js";
import { namesOther, renames } from "./telling-words.js";
import { findOf } from "./values.js";

/** An object that calls itself a key in one field, and has it in another called `value`. */
const LISTED_KEY =
  /(?:key|secret|token|password)[-_]?(?:name|id|type)["']?: [^{}]{1,200}?\bvalue["']?: ["']?([\w+/=.~-]{20,})/dgi;
/** Programs are given their keys in variables, under any name. */
const VARIABLE =
  /(?<![\w-])([A-Z][A-Z\d]{0,40}_[A-Z\d_]{1,60})["']?\]?(?:=|: +| = )["']?([\w+/:~.-]{16,}=*)/dg;

/** Words too common to tell of a value, unless it looks like nothing but a key. */
const WEAK_WORD =
  /key|token|secret|cookie|ticket|session|licen[cs]e|\bseed|\bpriv|\bcode\b|\blink\b|invit|\bshar(?:e|ing)\b|\bstream|\brtmp|set-?up|verif|confirm|unlock|regist(?:er|ra)|activat|enrol|\bjoin/i;
const OPEN = /pub(?!lish(?!able))/i;
const LONG_WORD = /(?<![\w+.-])[\w+-](?:[\w+/~-]|\.(?=\w)){19,}=*/g;
/** The last part of an address, which is where a link that lets one in has its secret. */
const END_OF_LINK = /:\/\/[^\s"'<>]{1,200}[/#=]([\w-]{20,})(?![^\s"'<>).,])/dg;
/** A password follows the user that a program makes for itself, or a directive that sets a key. */
const CHOSEN_AFTER =
  /(?<![\w/.:-])(?:(?:admin(?:istrator)?|root)(?:[:/]| \/ )|(?:key|[a-z]{0,2}community) )([^\s"'`]{8,64}?)[).,]?(?!\S)/dgi;

function* findAfterWeakWords(text: string): Iterable<Find> {
  const longWords = Array.from(text.matchAll(LONG_WORD), ({ index, 0: word }) => ({ index, word }));
  for (const { 1: word = "", indices } of text.matchAll(END_OF_LINK))
    longWords.push({ index: indices?.[1]?.[0] ?? 0, word });
  for (const { index, word } of longWords) {
    const lead = leadOf(text, index, 120);
    const end = index + word.length;
    const [remark = ""] = /^ [^\n]*/.exec(text.slice(end, end + 60)) ?? [];
    if (!WEAK_WORD.test(lead + remark) || !isKeyLike(word)) continue;
    if (!namesOther(lead) && !OPEN.test(lead + remark)) yield findOf(index, word);
  }
}

/** Random-looking values in places that hold keys, though no name there tells. */
export function* findRandomFields(text: string): Iterable<Find> {
  yield* findAfterWeakWords(text);
  for (const { 1: word = "", indices } of text.matchAll(CHOSEN_AFTER)) {
    if (isChosenWord(word)) yield findOf(indices?.[1]?.[0] ?? 0, word, "password");
  }
  for (const { 1: word = "", indices } of text.matchAll(LISTED_KEY)) {
    if (isRandomWord(word)) yield findOf(indices?.[1]?.[0] ?? 0, word);
  }
  for (const { 1: name = "", 2: word = "", indices } of text.matchAll(VARIABLE)) {
    if (isHex(word) || renames(name.replaceAll("_", " ")) || /PUB|_ID_|SHA/.test(name)) continue;
    if (isRandomWord(word)) yield findOf(indices?.[2]?.[0] ?? 0, word);
  }
}
