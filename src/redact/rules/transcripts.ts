// A command at a prompt, and what it prints before the next one.
import type { Find } from "../find.js";
import { FIELD_OR_FILE, LINES_APART, loneWordIn } from "./answers.js";
import { HASH_TALK } from "./hashes.js";
import { printsSecretFile } from "./printed-files.js";
import { isHex, looksRandom } from "./randomness.js";
import { leadOf } from "./read-value.js";
import { isChosenWord, isGeneratedWord, isKeyLike, isRandomWord } from "./stray-words.js";
import { isLicenceKey, isPassphrase, isValueOf, type Subject } from "./subjects.js";
import { namesOther, TELLING } from "./telling-words.js";
import { findOf, isSecretValue } from "./values.js";
import { wordsOf } from "./vocabulary.js";

const MOST_LINES = 24;
const LONGEST_COMMAND = 400;
/** A shell's prompt, or a debugger's, before a command. */
const PROMPT =
  /^(?:\S{0,80}(?: \S{1,80}){0,3}? ?(?<![=-](?=>))[$#%>❯] |\(\w{3,5}\) |➜ +\S+ |[A-Z]:\\[^>]{0,80}>)(?=[\w$.~/[(])/;
/** Output with no line break of its own is followed by the next prompt. */
const NEXT_PROMPT = /(?<=.{8})(?:[$%] [^$%]{0,200}|%)\s*$/;
const ONE_TIME = /otp\b|\b(?:oath|[2m]fa\b|pin\b)/i;
/** Commands run words together, as in `genpass` and `dumpprivkey`, so only their ends are read. */
const SUBJECT_WORDS: [Subject, RegExp][] = [
  ["password", /(?:pass(?:w(?:or)?d|phrase)?|secret|cred(?:ential)?)s?$|^pw|^decrypt/],
  ["code", ONE_TIME],
  ["key", /(?:key|token|cookie|ticket|seed|psk|session|licen[cs]e)s?$|^u?rand(?:om)?$|^key|^gen/],
];
const OF_OPEN_KEYS = /pub(?!lish)|\bgpg (?!.*(?:-d|--decrypt|--gen-random)\b)|apt-key|uuid/i;
const LISTS = /\b(?:ls|find|grep|list)\b(?!-)/;
/** Commands that print the value itself, where others list names or report on their work. */
const PRINTS =
  /\b(?:echo|print(?:env)?|cat|access|pass show|op read|decrypt|lookup|find-\S+)\b|base64 (?:-[dD]|--decode)|-raw\b|-field\b|\.password$/i;
const DIGITS = /^\d{6,8}$/;
const WORD = /[^\s"'`,;=:|│┃]{6,}=*/g;

export const commandIn = (line: string): string | undefined => {
  const prompt = /[$#%>❯➜)]/.test(line) ? PROMPT.exec(line)?.[0] : undefined;
  return prompt && line.slice(prompt.length, prompt.length + LONGEST_COMMAND);
};

/** The kind of secret that a command deals in, if any. */
export function subjectOfCommand(command: string): Subject | undefined {
  const words = wordsOf(command);
  const named = SUBJECT_WORDS.find(([, ending]) => words.some((word) => ending.test(word)));
  return named?.[0] ?? (TELLING.test(command) ? "key" : undefined);
}

function* wordsIn(line: string, at: number, isSecret: (word: string, ends: boolean) => boolean) {
  for (const { index, 0: word } of line.matchAll(WORD)) {
    if (isSecret(word, index + word.length === line.length) && !namesOther(leadOf(line, index)))
      yield findOf(at + index, word);
  }
}

interface Run {
  command: string;
  subject: Subject | undefined;
  ofSecretFile: boolean;
  /** How many lines it has printed, and how many of those hold no secret. */
  lines: number;
  remarks: number;
}

function isResult(word: string, { command, subject, remarks }: Run): boolean {
  if (!subject) return isKeyLike(word) || isGeneratedWord(word);
  if (isRandomWord(word)) return true;
  if (remarks >= LINES_APART || LISTS.test(command) || FIELD_OR_FILE.test(word)) return false;
  if (DIGITS.test(word)) return ONE_TIME.test(command);
  if (subject !== "password") return isValueOf(subject, word) || isChosenWord(word);
  return isSecretValue("password", PRINTS.test(command) ? "likely" : "loose", word);
}

/** No name, path or version has both cases, a digit and a symbol, as a chosen password does. */
const isSecretArgument = (word: string): boolean =>
  isKeyLike(word) ||
  (isLicenceKey(word) && !isHex(word) && looksRandom(word, 20)) ||
  (/^(?=.*[A-Z])(?=.*[a-z]).*[!#%^&+(@]/.test(word) && isChosenWord(word));

function* inOutput(line: string, at: number, run: Run): Iterable<Find> {
  const { command, subject, ofSecretFile } = run;
  const [offset, word] = loneWordIn(line.replace(NEXT_PROMPT, "")) ?? [0];
  if (word && isResult(word, run)) yield findOf(at + offset, word);
  else if (subject && run.lines === 1 && isPassphrase(line)) yield findOf(at, line);
  else if (subject && !commandIn(line)) {
    // A list has ids in hexadecimal digits too, though seldom at the end of a row.
    yield* wordsIn(line, at, (one, ends) =>
      isHex(one)
        ? ends && /^\w{32,}$/.test(one)
        : isKeyLike(one) ||
          (ofSecretFile && isChosenWord(one)) ||
          (ends && DIGITS.test(one) && ONE_TIME.test(command)),
    );
  }
}

/**
 * A command that deals in secrets governs all that it prints. Of any other, only an argument or a
 * word alone just below it that looks like nothing but a key is taken for one.
 */
export function* findInTranscripts(text: string): Iterable<Find> {
  let run: Run | undefined;
  for (const { index, 0: found } of text.matchAll(/^(?:.*\\\r?\n){0,8}.*/gm)) {
    const line = found.trimEnd();
    const command = commandIn(line);
    if (run && run.lines++ < (run.subject ? MOST_LINES : LINES_APART)) {
      const finds = [...inOutput(line, index, run)];
      if (finds.length === 0) run.remarks++;
      yield* finds;
    }
    // A comment in a file that is printed looks like the prompt of root.
    if (!command || (run?.subject && line.startsWith("# ") && !subjectOfCommand(command))) continue;
    run = undefined;
    if (HASH_TALK.test(command) || OF_OPEN_KEYS.test(command)) continue;
    const subject = subjectOfCommand(command);
    run = { command, subject, ofSecretFile: printsSecretFile(line), lines: 0, remarks: 0 };
    yield* wordsIn(line, index, isSecretArgument);
  }
}
