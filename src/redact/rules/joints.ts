// What formats put between a name and its value, and how firmly each ties the two.
import { isVariable, type Name } from "./names.js";
import { matchAt } from "./read-value.js";
import type { Tie } from "./values.js";

const CLOSE = String.raw`(?:\\*["'\x60]|\*\*)?\]?`;
/** What a prompt puts between the name and its colon: whose it is, a default or a remark. */
const ASIDE = String.raw`(?: [vV]alue)?(?: (?:for|of|to|on|again)\b[^\n]{0,100}?(?=: ))?(?:(?: |(?=.\w*[\])]))[[(][^\n\])]{0,60}[\])]){0,2}(?: \d{1,2}(?=:))?`;
/** A prompt's pointer, or a YAML anchor or tag. */
const ORNAMENT = String.raw`(?: [›»…·]| &[a-z][\w-]{0,40}(?= \S)| !!?(?:str|unsafe|binary))?`;

const PATTERNS = {
  typed: String.raw`(?:: ?[&\w.'[\]<>| ]{1,30}| string|\[\d*\]) = (?=(?:[\w:.]{1,30}\((?:default=)?)?\w?["'\x60])`,
  equals: String.raw`${CLOSE}(?:[ \t]{0,60}(?:[:?+]?=|<-)[ \t]{1,60}(?![\w-]{1,40}=[^\s=])|[ \t]{0,60}[:?]?=(?!>)|:-)`,
  default: String.raw` \[(?=\S{6,100}\]: *$)`,
  colon: String.raw`${CLOSE}${ASIDE}(?:[ \t.]{0,60}(?:::(?= )|:(?!:)(?:\*\*(?= ))?|=>|->|(?<=^[A-Z][a-z ]{1,40})>(?= )|[→›»：])|\?| …| ·)${ORNAMENT}[ \t]{0,60}`,
  tag: String.raw`(?:"| [^<>\n]{1,100})?>(?:<!\[CDATA\[)?(?=[^\n<]{1,4096}(?:<\/|$))`,
  argument: String.raw`(?:\\*["'], ?|\()(?=\\*["'])`,
  remark: String.raw`(?: [^\s:=]{1,60}){1,8} {0,40}: +(?=\S{6,100}\s{0,80}$)`,
  verb: String.raw`${CLOSE}(?: for \S{1,60}(?: \S{1,60})?)? (?:is|was|(?:(?:has been|is|was) )?(?:re)?(?:set|changed) to|(?<=(?:[sS]et|[cC]hang)[^\n]{1,80})to)(?: now)?:? `,
  gap: String.raw`${CLOSE}(?:[ \t]{0,80}[|│┃][ \t]{0,80}| \.{3,120} |[ \t]{1,80})`,
};
const KINDS = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];
const JOINT = new RegExp(KINDS.map((kind) => `(${PATTERNS[kind]})`).join("|"), "my");

export interface Joint {
  kind: keyof typeof PATTERNS;
  sign: string;
}

export function jointAfter(text: string, name: Name): Joint | undefined {
  const match = matchAt(JOINT, text, name.end);
  const kind = match && KINDS.find((_, index) => match[index + 1] !== undefined);
  return kind ? { kind, sign: match[0] } : undefined;
}

/** Indentation, a list's dash, a diff's sign, a line number, a border, a file's or a service's name. */
const MARGIN = /^(?:[^A-Za-z]*|\S+[:-]\d*[:-]?\s*|.*[|│┃] *)$/;
const PROMPT = /(?:^|\S ?)[$❯] /;
const SETTER =
  /(?:\b(?:set|SET|setx|setenv|define|ENV|ARG)(?: -{1,2}\w+)*|\b(?:login|user) \S+|^\S*[$❯] .*) +["']?$/;

export const startsLine = (name: Name): boolean => MARGIN.test(name.lead);
const isFlag = (name: Name): boolean => /^--?[a-z]/.test(name.text);

/** With only blanks between them, a name and a value are more often two words of a sentence. */
function isDirective(name: Name, sign: string, quoted: boolean): boolean {
  // A help page leaves a wider gap between a flag and what it says of it.
  if (isFlag(name)) return sign === " ";
  const compound = /\w(?:[_-]?pass|[_-]?pw|auth|Pass|_PASS)|_(?:KEY|TOKEN|SECRET)$/.test(name.text);
  if (quoted)
    return compound || /^(?:password|passphrase|psk)$/i.test(name.text) || SETTER.test(name.lead);
  if (SETTER.test(name.lead)) return compound || name.text === "password";
  return startsLine(name) && ((compound && !isVariable(name.text)) || /[|│┃\t.]| {3}/.test(sign));
}

/** `alone` says that nothing else follows the value in its field. */
export function tieOf(name: Name, { kind, sign }: Joint, quoted: boolean, alone: boolean): Tie {
  const firm = quoted ? "literal" : "likely";
  if (kind === "remark") return "loose";
  if (kind === "verb") return quoted ? "literal" : "loose";
  if (kind === "default") return "loose";
  if (kind === "gap")
    return (alone || (isFlag(name) && PROMPT.test(name.lead))) && isDirective(name, sign, quoted)
      ? firm
      : "loose";
  if (kind === "argument") {
    const sets =
      /(?:^|\.)(?:set|with)/.test(name.text) ||
      /(?:\[|[)}\]], ?)[({[]["']$/.test(name.lead) ||
      /(?:define|set\w*|put|env|get)\( ?["']$/i.test(name.lead);
    return sets || isFlag(name) ? firm : "loose";
  }
  // Help text says `KEY=value` of any pair at all.
  if (name.text === "KEY") return alone || sign === "=" ? "literal" : "loose";
  if (sign === "=" && (isVariable(name.text) || /[?&]$/.test(name.lead))) return "exact";
  if (sign === ":-" && name.lead.endsWith("${")) return "exact";
  if (quoted || (sign === "=" && isFlag(name))) return "literal";
  // A message about a file such as /etc/passwd, or a list of its fields.
  if (
    kind === "colon" &&
    (/(?<!user|name|login)\/$/i.test(name.lead) || (sign === ":" && name.lead.endsWith(":")))
  )
    return "loose";
  // A keyword argument is as likely to be given a variable.
  return alone || (sign === "=" && !/[(,] ?$/.test(name.lead)) ? "likely" : "loose";
}
