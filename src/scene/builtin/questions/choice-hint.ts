/** The answers that a line offers at its end, such as `[Y/n]`. */
export interface Hint {
  /** The line before the hint. */
  question: string;
  keys: string[];
  /** Where the hint spells an answer out, as `[r]ename` does. */
  labels?: string[];
  selected?: number;
  /** The keys are values, in which a capital does not mark the default. */
  literal?: true;
  /** What follows the hint: the answer so far. */
  typed: string;
}

const END = String.raw`(?<end> ?[?:>›»]{0,2}) ?(?<typed>\p{L}{0,11}|\?)$`;
const DEFAULT = String.raw`(?:[?:]? ?[[(](?:default(?: is |[=:] ?| ))?["']?(?<preset>\p{L}{1,6})["']?[\])])?`;
const KEY = String.raw`\[?(?:\p{L}{1,11}|\?|\^[A-Z])\]?`;
const pattern = (source: string): RegExp => new RegExp(source, "u");

/** `[Y/n]`, `(yes/no/[fingerprint])`, `(y or n)`, `[y,n,q,/,?]`, `(y/n [n])` and `(y/n) [n]`. */
const LIST = pattern(
  String.raw`[[(<](?<list>${KEY}(?:(?:,/)?(?: ?[/|] ?|, ?| or )${KEY}){1,19})(?: \[(?<inner>\p{L}{1,3})\])?[\])>]${DEFAULT}${END}`,
);
/** `Continue? y/n` */
const BARE = pattern(String.raw`(?<=\? )(?<list>[Yy](?:es)?/[Nn]o?)${DEFAULT}${END}`);
/** zsh's `[nyae]?` and Inquirer's `(yaH)`. */
const LETTERS = pattern(String.raw`[[(](?<list>[A-Za-z]{2,10})[\])]${END}`);
/** `[y]es, [n]o, [A]ll:` and `(Y)es/(N)o` */
const SPELT = pattern(
  String.raw`(?<list>(?:[[(]\p{L}[\])][\p{L}' ]{1,20}?(?:, | ?/ ?| or | )){1,9}[[(]\p{L}[\])][\p{L}']{1,20}(?: \p{L}{1,9}){0,2}?)${DEFAULT}${END}`,
);
/** The choices of Python's rich, which may be any text: `Size [small/extra large] (small):` */
const VALUES =
  /\[(?<list>[^[\]/]{1,40}(?:\/[^[\]/]{1,40}){1,29})\](?: \((?<preset>[^()]{1,40})\))?: ?(?<typed>.{0,40})$/u;
/** npm's `Ok to proceed? (y)` */
const ONLY_DEFAULT = pattern(String.raw`(?<=\? )[[(](?<preset>[Yy](?:es)?|[Nn]o?)[\])]${END}`);
/** rm, cp, mv and ln give no hint. The second form is BSD's. */
const FILE_UTILITY =
  /^((?:\S*\/)?g?(?:rm|cp|mv|ln): .+\?|(?:remove|override|examine files in directory) \S.*\?) ?(y|ye|yes|n|no)?$/i;

/** Yes in English, German, French, Spanish and Italian. */
const YES = /^(?:y|yes|j|ja|o|oui|s|si|sí)$/i;
const NO = /^(?:n|no|nein|non)$/i;

const isYesOrNo = (keys: string[]): boolean =>
  keys.some((key) => YES.test(key)) && keys.some((key) => NO.test(key));

/** `marked` says that the line began with a question's mark, and `bold` is its bold text. */
export function hintOf(line: string, marked: boolean, bold: string): Hint | null {
  const hint =
    valuesHint(line, bold) ??
    listHint(line) ??
    speltHint(line) ??
    lettersHint(line, marked) ??
    impliedHint(line);
  if (!hint) return null;
  // Any other word after the hint makes the line a sentence about it.
  const typed = hint.typed.toLowerCase();
  const words = [...hint.keys, "yes", "no"];
  return words.some((word) => word.toLowerCase().startsWith(typed)) ? hint : null;
}

/** `Branch [origin/main]:` only gives a default. A list is bold on its own, or holds its default. */
function valuesHint(line: string, bold: string): Hint | null {
  const match = VALUES.exec(line);
  const { list = "", preset = "" } = match?.groups ?? {};
  const keys = list.split("/");
  const standsOut = bold.includes(`[${list}]`) && !bold.includes(` [${list}]`);
  const hasDefault = keys.includes(preset);
  if (!match || isYesOrNo(keys) || !(standsOut || hasDefault)) return null;
  return { ...hintFrom(match, keys, hasDefault ? preset : ""), literal: true };
}

function listHint(line: string): Hint | null {
  const match = LIST.exec(line) ?? BARE.exec(line);
  if (!match?.groups) return null;
  const { list = "", inner, preset, end = "" } = match.groups;
  const separator = list.includes(",") ? /, ?| or / : / ?[/|] ?| or /;
  const items = list.split(separator).filter((item) => item !== "[fingerprint]" && item[0] !== "^");
  const keys = items.map((item) => item.replace(/[[\]]/g, ""));
  const question = line.slice(0, match.index).trim();
  const asks = end.includes("?") || question.endsWith("?");
  if (keys.length < 2 || !(isYesOrNo(keys) || asks)) return null;
  const marked = items.find((item) => item.startsWith("["))?.slice(1, -1);
  return hintFrom(match, keys, inner ?? preset ?? marked);
}

function speltHint(line: string): Hint | null {
  const match = SPELT.exec(line);
  if (!match?.groups?.list) return null;
  if (!match.groups.end?.trim() && !line.slice(0, match.index).trimEnd().endsWith("?")) return null;
  const words = match.groups.list.split(/(?:, | ?\/ ?| or | )(?=[[(])/);
  const keys = words.map((word) => word.charAt(1));
  const hint = hintFrom(match, keys, match.groups.preset?.charAt(0) ?? "");
  return { ...hint, labels: words.map((word) => word.charAt(1) + word.slice(3)) };
}

function lettersHint(line: string, marked: boolean): Hint | null {
  const match = LETTERS.exec(line);
  const list = match?.groups?.list ?? "";
  if (!match || new Set(list.toLowerCase()).size < list.length) return null;
  const isZsh = /y/i.test(list) && /n/i.test(list) && match.groups?.end?.includes("?");
  const isInquirer = marked && /^[a-z]*(?:H|[A-Z][a-z]*h)$/.test(list);
  return isZsh || isInquirer ? hintFrom(match, [...list]) : null;
}

function impliedHint(line: string): Hint | null {
  const match = ONLY_DEFAULT.exec(line);
  const preset = match?.groups?.preset;
  if (match && preset)
    return hintFrom(match, preset.length > 1 ? ["yes", "no"] : ["y", "n"], preset);
  const [, question, typed = ""] = FILE_UTILITY.exec(line) ?? [];
  return question ? { question, keys: ["y", "n"], typed } : null;
}

/** Without a stated default, it is the only capital among the keys. */
function hintFrom(match: RegExpExecArray, keys: string[], preset?: string): Hint {
  const { end = "", typed = "" } = match.groups ?? {};
  const before = match.input.slice(0, match.index).trim();
  const question = end.includes("?") && !before.endsWith("?") ? `${before}?` : before;
  // In git's lists, J and K are answers of their own.
  const capitals = keys.filter(
    (key) => /^\p{Lu}/u.test(key) && !match.groups?.list?.includes(",n,"),
  );
  const wanted = (preset ?? (capitals.length === 1 ? capitals[0] : ""))?.toLowerCase() ?? "";
  const exact = keys.indexOf(preset ?? capitals[0] ?? "");
  const similar = keys.findIndex((key) => key.toLowerCase().charAt(0) === wanted.charAt(0));
  const selected = wanted === "" ? -1 : exact >= 0 ? exact : similar;
  return { question, keys, typed, ...(selected >= 0 && { selected }) };
}
