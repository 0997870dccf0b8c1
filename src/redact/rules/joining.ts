import type { Find } from "../find.js";
import { isFullCommit } from "./hashes.js";
import { isRandomWord } from "./stray-words.js";
import { findOf } from "./values.js";

/** A program, a verb that lets one in, and the rest of the line. */
const ADMITS =
  /^(?:.{0,80}[$#%>❯] | *)(?:sudo )?[a-z][\w-]+(?: [a-z-]+){0,2} (?:join|enroll?|pair|activate|claim|register|attach|licen[cs]e) (.{1,400})/dgm;
const SHORTEST = 24;

/** The random arguments of a command that joins a cluster or pairs a device. */
export function* findJoiningSecrets(text: string): Iterable<Find> {
  for (const { 1: rest = "", indices } of text.matchAll(ADMITS)) {
    for (const { index, 0: word } of rest.matchAll(/(?<=^|[ =]|:\d+\/)(?!-)[\w+/-]+=*(?=\s|$)/g)) {
      const [first = ""] = word.split("/");
      if (first.length >= SHORTEST && isRandomWord(first) && !isFullCommit(first))
        yield findOf((indices?.[1]?.[0] ?? 0) + index, word);
    }
  }
}
