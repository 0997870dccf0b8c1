import type { Find } from "../find.js";
import { HASH_TALK, isFullCommit } from "./hashes.js";
import { isHex, looksRandom } from "./randomness.js";
import { isChosenWord, isRandomWord } from "./stray-words.js";
import { TELLING, TELLING_OF_PASSWORD } from "./telling-words.js";
import { findOf, isSecretValue } from "./values.js";

/** How many lines below a telling one its answer can be. */
export const LINES_APART = 3;
const LONGEST_LIST = 24;

/** A line with one word, apart from bullets, numbers, quotes, borders and a label that says nothing. */
const LONE_WORD =
  /^[\s>*•│┃|"'`-]{0,100}?(?:\d{1,2}[.)] +|(?:(?:new )?value|result|output): +|send (?:-- )?|string\(\d+\) )?["'`]?([^\s│┃"'`]{6,}?)(?:\\[rn])?["'`]?(?:\s{0,300}[│┃]|\s{1,300}\|)?$/di;
/** A prompt with a command after it. */
const COMMAND = /^\S{0,80}(?: \S{1,80}){0,3}? ?[$#%>❯] \w/;
const LISTS = /\b(?:ls|find|grep|list)\b/;
const FIELD_OR_FILE = /^[\w.-]+(?:=|:$)|^<|[,;]$|\.[a-z]{2,4}$/;
/** Commands that print the value itself, where others list names. */
const PRINTS =
  /[$❯] .*(?:\b(?:echo|printenv|cat|access|pass show|op read|decrypt)\b|base64 (?:-[dD]|--decode)|-raw\b|-field\b)/;
/** Output with no line break of its own is followed by the next prompt. */
const NEXT_PROMPT = /(?<=.{8})(?:[$%] [^$%]{0,200}|%)\s*$/;

/** `cue` is the line above with the telling word in it. */
function isAnswer(word: string, cue: string): boolean {
  const announces = COMMAND.test(cue) || /:[\s│┃|]*$/.test(cue);
  if (isHex(word) && word.length >= 20) return announces || !isFullCommit(word);
  if (isRandomWord(word)) return true;
  if (LISTS.test(cue) || FIELD_OR_FILE.test(word)) return false;
  if (!TELLING_OF_PASSWORD.test(cue) && !/code/i.test(cue)) return false;
  if (/pass|secret/i.test(cue) && PRINTS.test(cue))
    return isSecretValue("password", "likely", word);
  return announces && /pass|secret|code/i.test(cue)
    ? isSecretValue("password", "loose", word)
    : isChosenWord(word);
}

/** What a command prints or a sentence announces: a word alone on its line, or a list of them. */
export function* findAnswers(text: string, cue: string, from: number): Iterable<Find> {
  // A line of base64 can spell a telling word by chance.
  if (HASH_TALK.test(cue) || (!/\S\s+\S/.test(cue) && looksRandom(cue.trim(), 40))) return;
  const isCommand = COMMAND.test(cue);
  let skipped = 0;
  for (let [at, count] = [from, 0]; at > 0 && at < text.length && count < LONGEST_LIST; count++) {
    const end = text.indexOf("\n", at) + 1;
    const line = text.slice(at, end || text.length).trimEnd();
    const lone = LONE_WORD.exec(isCommand ? line.replace(NEXT_PROMPT, "") : line);
    if (lone?.[1] && isAnswer(lone[1], cue))
      yield findOf(at + (lone.indices?.[1]?.[0] ?? 0), lone[1]);
    else {
      const changesSubject =
        /[$#%>❯] |[:=]/.test(line) || TELLING.test(line) || HASH_TALK.test(line);
      if (++skipped >= LINES_APART || (/[\p{L}\d]/u.test(line) && (isCommand || changesSubject)))
        return;
    }
    at = end;
  }
}
