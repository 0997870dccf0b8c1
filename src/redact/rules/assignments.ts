import type { Find } from "../find.js";
import { isChecksumAfter, isCommitAfter } from "./hashes.js";
import { type Joint, jointAfter, startsLine, tieOf } from "./joints.js";
import { isVariable, type Name } from "./names.js";
import { looksRandom } from "./randomness.js";
import {
  endsField,
  leadOf,
  readValue,
  trailOf,
  type Value,
  whole,
  withMoreWords,
} from "./read-value.js";
import { isChosenWord } from "./stray-words.js";
import { findOf, isProse, isSecretValue, looksLikePassword, standsForNoSecret } from "./values.js";

const NEXT_FIELD = /[;&,](?=[A-Za-z][\w .-]{1,30}=|[A-Za-z_]{3,30}:)|<\/|\\[nr](?=[A-Z_]{2}|\\|$)/;
const LONGEST_TAG = 4096;

function inTag(text: string, name: Name, at: number): Find | undefined {
  if (!/(?:<(?:\w+:)?|(?:name|key)=")$/.test(name.lead)) return undefined;
  const [inside = ""] = text.slice(at, at + LONGEST_TAG).split(/[\n<]|\]\]>/, 1);
  const content = inside.trimEnd();
  // With no closing tag, it is either still being typed or a placeholder in a usage line.
  if (/^[\s\]|),.]/.test(content) && text[at + inside.length] !== "<") return undefined;
  return isSecretValue(name.sensitivity, "literal", content) ? findOf(at, content) : undefined;
}

function inQuotes(text: string, name: Name, joint: Joint, value: Value): Find | undefined {
  // The quote may close a string that the name is in, as in a prompt's own source.
  // An escaped quote pairs only with others of its kind, inside a string of its own.
  const quote = /\\*.$/.exec(leadOf(text, value.start, 8))?.[0] ?? '"';
  const quotesBefore = (name.lead + joint.sign).split(quote).length - 1;
  if (/^[\s,;)+]/.test(value.text) && quotesBefore % 2 === 1) return undefined;
  const isSecret = isSecretValue(name.sensitivity, tieOf(name, joint, true, true), value.text);
  return isSecret ? findOf(value.start, value.text) : undefined;
}

/** In `"NAME=a b"` the quote before the name ends the value. */
function enclosed(text: string, name: Name, at: number): string | undefined {
  const quote = name.lead.at(-1) ?? "";
  if (!/["']/.test(quote) || /["'\\]/.test(text.charAt(name.end))) return undefined;
  const rest = text.slice(at, at + 200);
  const value = rest.slice(0, Math.max(0, rest.indexOf(quote))).replace(/\\+$/, "");
  return value.includes(" ") && !/[\n=:]|\\n/.test(value) ? value : undefined;
}

/** A value of several words with no quotes, as `env` prints one. */
function asPhrase(text: string, name: Name, joint: Joint, value: Value): Find | undefined {
  const { sensitivity } = name;
  if (sensitivity === "hint" || name.text.startsWith("--")) return undefined;
  if (joint.kind !== "equals" && joint.kind !== "colon") return undefined;
  if (name.text === "KEY") return undefined;
  if (!/^[a-z]+$/.test(value.text) && standsForNoSecret(value.text)) return undefined;
  if (looksRandom(value.text, sensitivity === "password" && startsLine(name) ? 20 : 12))
    return undefined;
  const words = enclosed(text, name, value.start) ?? withMoreWords(text, value);
  const [phrase = ""] = words.split(/(?<= .*);/, 1);
  if (!phrase.includes(" ")) return undefined;
  const end = value.start + phrase.length;
  const tie = tieOf(name, joint, false, endsField(text, end) || /["';]/.test(text.charAt(end)));
  const isLiteral =
    tie === "exact"
      ? !standsForNoSecret(value.text) || !isProse(phrase)
      : sensitivity === "password" && tie !== "loose" && !/[(=?{]|,$/.test(phrase);
  return isLiteral && isSecretValue(sensitivity, tie, phrase)
    ? findOf(value.start, phrase)
    : undefined;
}

/** Leaves out what belongs to the text around a bare value: the next field, or closing brackets. */
function trimmed(word: string, name: Name): string {
  const { lead } = name;
  if (/[?&]$/.test(lead)) return word.split(/&|\\u0026|\)\]/)[0]?.replace(/[)>,]$/, "") ?? "";
  if (isVariable(name.text) && /^[\s\d│+-]*(?:export )?$/.test(lead) && !/;\w+=/.test(word))
    return word;
  const field = word.split(/\\[nr]$/.test(lead) ? /\\[nr]/ : NEXT_FIELD)[0] ?? "";
  const inBrackets = /[([{]/.test(lead) && !/[([{]/.test(field);
  return field.replace(inBrackets ? /(?<=.)[,;:)}\]]{1,3}$/ : /(?<=.)[,;]$/, "");
}

function asWord(text: string, name: Name, joint: Joint, value: Value): Find | undefined {
  const word = joint.kind === "default" ? value.text.slice(0, -2) : trimmed(value.text, name);
  if (joint.kind === "gap" && /^[a-z-]+=[^=]/i.test(word)) return undefined;
  if (/^[Pp]ass$/.test(name.text) && joint.kind === "gap" && !/[|│\t]| {2}/.test(joint.sign))
    return isChosenWord(word) ? findOf(value.start, word) : undefined;
  // Git maps a branch to its namesake.
  if (joint.sign.includes("->") && word.endsWith(name.text)) return undefined;
  // Test runners print this word before a name or a count.
  if (
    name.text === "PASS" &&
    !name.lead.endsWith("> ") &&
    (joint.sign !== "=" || /^\d{1,3}$/.test(word))
  )
    return undefined;
  const end = value.start + word.length;
  const after = text.slice(end, end + 4);
  const alone =
    endsField(text, end) ||
    /^ --?\w/.test(after) ||
    (joint.sign === "=" && /^[;&]/.test(after)) ||
    (/\{(?:[^{}]*, )? ?$/.test(name.lead) && /^(?:,| ?\})/.test(after));
  let tie = tieOf(name, joint, false, alone);
  if (tie === "likely" && alone && /^[A-Z\d]+_[A-Z\d_]+$/.test(name.text) && /^[a-z]+$/.test(word))
    tie = "literal";
  // A sentence's full stop is not a part of its last word.
  const inSentence = tie === "loose" || (joint.kind !== "equals" && /^[A-Za-z-]+[.:]$/.test(word));
  const judged = inSentence ? word.replace(/[.,:;]+$|(?<!\(.*)\)\W*$/, "") : word;
  if (judged !== word && !looksLikePassword(judged)) tie = "loose";
  const following = trailOf(text, value.start + value.text.length);
  if (
    joint.kind === "gap" &&
    tie === "loose" &&
    isCommitAfter(name.lead + name.text, value.text, following)
  )
    return undefined;
  if (!isSecretValue(name.sensitivity, tie, judged)) return undefined;
  return findOf(value.start, word === value.text ? whole(text, value) : word);
}

/** A name such as `AUTH` says little, unless its value is a user and a password. */
function inPair(name: Name, { start, text }: Value): Find | undefined {
  if (name.sensitivity !== "hint" || !/auth|cred/i.test(name.text)) return undefined;
  const [, user, password = ""] = /^([\w.@-]{1,60}[:/])([^\s/:]{1,200})$/.exec(text) ?? [];
  if (!user || looksRandom(user, 12) || !isSecretValue("password", "loose", password))
    return undefined;
  return findOf(start + user.length, password, "password");
}

function valueAfter(text: string, name: Name): Find | undefined {
  const joint = jointAfter(text, name);
  // A URL's user can have a telling name, but only the rule for URLs knows where its password ends.
  if (!joint || (joint.sign === ":" && name.lead.endsWith("://"))) return undefined;
  const at = name.end + joint.sign.length;
  if (joint.kind === "tag") return inTag(text, name, at);
  const value = readValue(text, at);
  if (!value) return undefined;
  if (isChecksumAfter(name.lead, value.text)) return undefined;
  const ofPair = (joint.kind !== "gap" || name.text.startsWith("--")) && inPair(name, value);
  if (ofPair) return ofPair;
  if (value.quoted) return inQuotes(text, name, joint, value);
  // The fields of an object have names of their own.
  if (value.text.startsWith('{"')) return undefined;
  const mayGoOn =
    trimmed(value.text, name) === value.text.replace(/,$/, "") || !/[,;&]/.test(value.text);
  return (mayGoOn && asPhrase(text, name, joint, value)) || asWord(text, name, joint, value);
}

/** Values that follow their names in a line: variables, settings, fields, flags, tags and prompts. */
export function* findAssignments(text: string, names: readonly Name[]): Iterable<Find> {
  let covered = 0;
  for (const name of names) {
    const find = name.start < covered ? undefined : valueAfter(text, name);
    if (!find) continue;
    // A wallet's mnemonic has a dozen words. A shorter one is an aid to memory.
    if (/^mnemonic$/i.test(name.text) && find.end - find.start < 24) continue;
    covered = find.end;
    yield find;
  }
}
