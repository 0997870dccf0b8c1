import type { Find } from "../find.js";
import { isHex } from "./randomness.js";
import { isRandomWord } from "./stray-words.js";
import { renames } from "./telling-words.js";
import { findOf } from "./values.js";

/** An object that calls itself a key in one field, and has it in another called `value`. */
const LISTED_KEY =
  /(?:key|secret|token|password)[-_]?(?:name|id|type)["']?: [^{}]{1,200}?\bvalue["']?: ["']?([\w+/=.~-]{20,})/dgi;
/** Programs are given their keys in variables, under any name. */
const VARIABLE =
  /(?<![\w-])([A-Z][A-Z\d]{0,40}_[A-Z\d_]{1,60})["']?\]?(?:=|: +| = )["']?([\w+/:~.-]{16,}=*)/dg;

/** Random-looking values in places that hold keys, though no name there tells. */
export function* findRandomFields(text: string): Iterable<Find> {
  for (const { 1: word = "", indices } of text.matchAll(LISTED_KEY)) {
    if (isRandomWord(word)) yield findOf(indices?.[1]?.[0] ?? 0, word);
  }
  for (const { 1: name = "", 2: word = "", indices } of text.matchAll(VARIABLE)) {
    if (isHex(word) || renames(name.replaceAll("_", " ")) || /PUB|_ID_|SHA/.test(name)) continue;
    if (isRandomWord(word)) yield findOf(indices?.[2]?.[0] ?? 0, word);
  }
}
