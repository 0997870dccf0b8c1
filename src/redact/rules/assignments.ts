import type { Find } from "../find.js";
import { isVariable, NAME_PART, type Sensitivity, sensitivityOf } from "./names.js";
import {
  endsField,
  leadOf,
  matchAt,
  readValue,
  type Value,
  whole,
  withMoreWords,
} from "./read-value.js";
import { findOf, isProse, isSecretValue, looksLikePassword, type Tie } from "./values.js";

/** A telling name where it stands in a text. */
export interface Name {
  text: string;
  start: number;
  end: number;
  /** What precedes it in its line. */
  lead: string;
  sensitivity: Sensitivity;
}

const PARTS = new RegExp(NAME_PART, "gi");
const NAME_CHARACTER = /[\w.-]/;
const REST_OF_NAME = /(?:[\w-]|\.(?=\w)){0,80}/y;
const LONGEST_START = 80;

export function* namesIn(text: string): Iterable<Name> {
  for (let part = matchAt(PARTS, text, 0), end = 0; part; part = matchAt(PARTS, text, end)) {
    let start = part.index;
    const floor = Math.max(end, start - LONGEST_START);
    while (start > floor && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
    // The letter of an escaped line break is no part of the name.
    if (text[start - 1] === "\\" && start < part.index && /[nrt]/.test(text.charAt(start))) start++;
    end = part.index + (matchAt(REST_OF_NAME, text, part.index)?.[0].length ?? 1);
    const [name, lead] = [text.slice(start, end), leadOf(text, start)];
    const previous = lead.endsWith(" ") ? /[A-Za-z]*$/.exec(lead.slice(-16, -1))?.[0] : "";
    const sensitivity = sensitivityOf(
      name,
      previous,
      /(?:[?&#]|&amp;|\\u0026)$/.test(lead.slice(-6)),
    );
    if (sensitivity) yield { text: name, start, end, lead, sensitivity };
  }
}

const CLOSE = String.raw`(?:\\*["'\x60]|\*\*)?\]?`;
/** What a prompt puts between the name and its colon: whose it is, a default or a remark. */
const ASIDE = String.raw`(?: (?:for|of|to|on|again)\b[^\n]{0,100}?(?=: ))?(?: ?[[(][^\n\])]{0,60}[\])]){0,2}(?: \d{1,2}(?=:))?`;
const JOINTS = Object.entries({
  typed: String.raw`(?:: ?[&\w.'[\]<>| ]{1,30}| string|\[\d*\]) = (?=\w?["'\x60])`,
  equals: String.raw`${CLOSE}(?:[ \t]{0,60}(?:[:?+]?=|<-)[ \t]{1,60}(?![\w-]{1,40}=[^\s=])|[ \t]{0,60}[:?]?=(?!>)|:-)`,
  colon: String.raw`${CLOSE}${ASIDE}(?:[ \t.]{0,60}(?::(?!:)(?:\*\*(?= ))?|=>|->|[→›»：])|\?| …| ·)(?: [›»…·])?[ \t]{0,60}`,
  tag: String.raw`(?:"| [^<>\n]{1,100})?>(?:<!\[CDATA\[)?(?=[^\n<]{1,4096}(?:<\/|$))`,
  argument: String.raw`(?:\\*["'], ?|\()(?=\\*["'])`,
  remark: String.raw`(?: [^\s:=]{1,60}){1,8}: +(?=\S{6,100}\s{0,80}$)`,
  verb: String.raw`${CLOSE}(?: for \S{1,60}(?: \S{1,60})?)? (?:is|was|(?:(?:has been|is|was) )?(?:re)?(?:set|changed) to|(?<=(?:[sS]et|[cC]hang)[^\n]{1,80})to)(?: now)?:? `,
  gap: String.raw`${CLOSE}(?:[ \t]{0,80}[|│┃][ \t]{0,80}| \.{3,120} |[ \t]{1,80})`,
});
const JOINT = new RegExp(JOINTS.map(([, pattern]) => `(${pattern})`).join("|"), "my");

/** Indentation, a list's dash, a diff's sign, a line number, a border, a file's or a service's name. */
const MARGIN = /^(?:[^A-Za-z]*|\S+[:-]\d*[:-]?\s*|.*[|│┃] *)$/;
const SETTER =
  /(?:\b(?:set|setx|setenv|ENV|ARG|add|put)(?: -{1,2}\w+)*|\b(?:login|user) \S+) +["']?$/;
const NEXT_FIELD = /[;&,](?=[A-Za-z][\w .-]{1,30}=|[A-Za-z_]{3,30}:)|<\/|\\[nr](?=[A-Z_]{2}|\\|$)/;

/** Leaves out what belongs to the text around a bare value: the next field, or closing brackets. */
function trimmed(word: string, { lead, text: name }: Name): string {
  if (/[?&]$/.test(lead)) return word.split(/&|\\u0026|\)\]/)[0]?.replace(/[)>,]$/, "") ?? "";
  if (isVariable(name) && MARGIN.test(lead) && !/["']$/.test(lead)) return word;
  const field = word.split(/\\[nr]$/.test(lead) ? /\\[nr]/ : NEXT_FIELD)[0] ?? "";
  const closers =
    /[([{]/.test(field) || !/[([{]/.test(lead) ? /(?<=.)[,;]$/ : /(?<=.)[,;:)}\]]{1,3}$/;
  return field.replace(closers, "");
}

/** In `"NAME=a b"` the quote before the name ends the value. */
function enclosed(text: string, name: Name, at: number): string | undefined {
  const quote = name.lead.at(-1) ?? "";
  if (!/["']/.test(quote) || /["'\\]/.test(text.charAt(name.end))) return undefined;
  const rest = text.slice(at, at + 200);
  const value = rest.slice(0, Math.max(0, rest.indexOf(quote))).replace(/\\+$/, "");
  return value.includes(" ") && !/[\n=:]|\\n/.test(value) ? value : undefined;
}

function tieOf(joint: string, sign: string, name: Name, value: Value, alone: boolean): Tie {
  const isFlag = /^--?[a-z]/.test(name.text);
  const firm = value.quoted ? "literal" : "likely";
  if (joint === "remark") return "loose";
  if (joint === "verb") return value.quoted ? "literal" : "loose";
  if (joint === "argument") {
    return isFlag ||
      /^(?:set|with)/.test(name.text) ||
      /(?:define|set\w*|put)\( ?["']$/i.test(name.lead)
      ? firm
      : "loose";
  }
  if (joint === "gap") {
    // A help page leaves a wider gap between a flag and what it says of it.
    if (isFlag) return sign === " " && (value.quoted || alone) ? firm : "loose";
    if (
      SETTER.test(name.lead) &&
      (alone || value.quoted) &&
      !/^(?:set|add|put) /.test(name.lead.slice(-4))
    )
      return firm;
    if (/^(?:PASSWORD|password)$/.test(name.text) && value.quoted && sign === " ") return firm;
    const isDirective =
      alone &&
      MARGIN.test(name.lead) &&
      (/^\w+(?:pass|pw|auth|_password)$/.test(name.text) || /[|│┃]| {3}/.test(sign));
    return isDirective ? firm : "loose";
  }
  if (sign === "=" && (isVariable(name.text) || /[?&]$/.test(name.lead))) return "exact";
  if (sign === ":-" && name.lead.endsWith("${")) return "exact";
  if (name.lead.endsWith("/") && joint === "colon" && !value.quoted) return "loose";
  if (value.quoted) return "literal";
  if (sign === "=" && isFlag) return "literal";
  if (isVariable(name.text) && name.text.includes("_") && alone && /^[a-z]+$/.test(value.text))
    return "literal";
  return alone || (sign === "=" && !/[(,] ?$/.test(name.lead)) ? "likely" : "loose";
}

function valueAfter(text: string, name: Name): Find | undefined {
  const match = matchAt(JOINT, text, name.end);
  if (!match) return undefined;
  const [sign, at] = [match[0], name.end + match[0].length];
  const joint =
    JOINTS[match.findIndex((group, index) => index > 0 && group !== undefined) - 1]?.[0] ?? "";
  const { sensitivity } = name;
  if (joint === "tag") {
    const content =
      /^[^\n<]*/
        .exec(text.slice(at, at + 4096))?.[0]
        .replace(/\]\]>$/, "")
        .trimEnd() ?? "";
    const opens = /(?:<(?:\w+:)?|(?:name|key)=")$/.test(name.lead);
    return opens && isSecretValue(sensitivity, "literal", content)
      ? findOf(at, content)
      : undefined;
  }
  const value = readValue(text, at);
  if (!value) return undefined;
  if (value.quoted) {
    // The quote may close a string that the name is in, as in a prompt's own source.
    const closes =
      /^[\s,;)+]/.test(value.text) &&
      (name.lead + sign).split(text.charAt(value.start - 1)).length % 2 === 0;
    const tie = tieOf(joint, sign, name, value, true);
    return !closes && isSecretValue(sensitivity, tie, value.text)
      ? findOf(value.start, value.text)
      : undefined;
  }

  const word = trimmed(value.text, name);
  const mayHaveSpaces =
    sensitivity !== "hint" &&
    word === value.text &&
    (joint === "equals" || joint === "colon") &&
    !name.text.startsWith("--");
  if (mayHaveSpaces) {
    const phrase = enclosed(text, name, at) ?? withMoreWords(text, value);
    const end = at + phrase.length;
    const inFields = text[end] === ";" || phrase.includes(";");
    const cut = inFields ? (phrase.split(";")[0] ?? "") : phrase;
    const tie = tieOf(
      joint,
      sign,
      name,
      value,
      inFields || endsField(text, end) || /["']/.test(text.charAt(end)),
    );
    const isLiteral =
      tie === "exact" ||
      (sensitivity === "password" && tie !== "loose" && !/[(=?{]|,$/.test(cut) && !isProse(cut));
    const stands = isSecretValue(sensitivity, "exact", word);
    if (cut !== word && isLiteral && stands && isSecretValue(sensitivity, tie, cut))
      return findOf(at, cut);
  }
  const alone =
    word === value.text
      ? endsField(text, at + word.length) || /^ --?\w/.test(text.substr(at + word.length, 4))
      : sign === "=" && /[;&]/.test(text.charAt(at + word.length));
  let tie = tieOf(joint, sign, name, value, alone);
  // A sentence's full stop is not a part of its last word.
  const judged =
    tie === "loose" || (joint !== "equals" && /^[A-Za-z-]+[.:]$/.test(word))
      ? word.replace(/[.,:;)]+$/, "")
      : word;
  if (judged !== word && !looksLikePassword(judged)) tie = "loose";
  if (!isSecretValue(sensitivity, tie, judged)) return undefined;
  return findOf(at, word === value.text ? whole(text, value) : word);
}

/** Values that follow their names in a line: variables, settings, fields, flags, tags and prompts. */
export function* findAssignments(text: string, names: readonly Name[]): Iterable<Find> {
  let covered = 0;
  for (const name of names) {
    const find = name.start < covered ? undefined : valueAfter(text, name);
    if (!find) continue;
    covered = find.end;
    yield find;
  }
}
