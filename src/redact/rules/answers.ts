import type { Find } from "../find.js";
import { HASH_TALK, isFullCommit } from "./hashes.js";
import { isHex, looksRandom } from "./randomness.js";
import { isChosenWord, isRandomWord } from "./stray-words.js";
import { TELLING, TELLING_OF_PASSWORD } from "./telling-words.js";
import { findOf, isSecretValue } from "./values.js";

/** How many lines below a telling one its answer can be. */
export const LINES_APART = 3;
const LONGEST_LIST = 24;

/** A line with one word, apart from bullets, numbers, quotes, borders and a result's label. */
const LONE_WORD =
  /^[\s>*•│┃|"'`-]{0,100}?(?:\d{1,2}[.)] +|(?:(?:new )?value|result|output): +|send (?:-- )?|string\(\d+\) |=> |\[1\] |\$\d+ = (?:0x\w+ )?)?["'`]?([^\s│┃"'`]{6,}?)(?:\\[rn])?(?:["'`],?)?(?:\s{0,300}[│┃]|\s{1,300}\|)?$/di;
export const FIELD_OR_FILE = /^[\w.-]+(?:=|:$)|^<|[,;]$|\.[a-z]{2,4}$/;

export function loneWordIn(line: string): [offset: number, word: string] | undefined {
  const lone = LONE_WORD.exec(line);
  return lone?.[1] ? [lone.indices?.[1]?.[0] ?? 0, lone[1]] : undefined;
}

/** `cue` is the line above with the telling word in it. */
function isAnswer(word: string, cue: string): boolean {
  const announces = /:[\s│┃|]*$/.test(cue);
  if (isHex(word) && word.length >= 20) return announces || !isFullCommit(word);
  if (isRandomWord(word)) return true;
  if (/\b(?:ls|find|grep|list)\b/.test(cue) || FIELD_OR_FILE.test(word)) return false;
  if (!TELLING_OF_PASSWORD.test(cue) && !/code/i.test(cue)) return false;
  return announces && /pass|secret|code/i.test(cue)
    ? isSecretValue("password", "loose", word)
    : isChosenWord(word);
}

/** What a telling line announces: a word alone on its line, or a list of them. */
export function* findAnswers(text: string, cue: string, from: number): Iterable<Find> {
  // A line of base64 can spell a telling word by chance.
  if (HASH_TALK.test(cue) || (!/\S\s+\S/.test(cue) && looksRandom(cue.trim(), 40))) return;
  let skipped = 0;
  for (let [at, count] = [from, 0]; at > 0 && at < text.length && count < LONGEST_LIST; count++) {
    const end = text.indexOf("\n", at) + 1;
    const line = text.slice(at, end || text.length).trimEnd();
    const [offset, word] = loneWordIn(line) ?? [0];
    if (word && isAnswer(word, cue)) yield findOf(at + offset, word);
    else {
      const changesSubject =
        /[$#%>❯] |[:=]/.test(line) || TELLING.test(line) || HASH_TALK.test(line);
      if (++skipped >= LINES_APART || (/[\p{L}\d]/u.test(line) && changesSubject)) return;
    }
    at = end;
  }
}
