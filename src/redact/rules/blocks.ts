import type { Find } from "../find.js";
import { isVariable, type Name } from "./names.js";
import { leadOf, matchAt, readValue, whole, withMoreWords } from "./read-value.js";
import { findOf, isSecretValue } from "./values.js";

/** A diff's sign, a line number or a border, and then indentation. */
const MARGIN = /(?:[+-](?= )|[ \t]{0,8}\d{1,6}(?=\t| [│|]| {2}))?(?:[ \t]{0,8}[│┃])?[ \t]*/y;
const LINE = /[^\r\n│┃]*/y;
const OPENS_BLOCK =
  /["']?[ \t]{0,4}(?:[:=][ \t]{0,4}(?:(?:!!?\w+ )?([|>][-+\d]{0,2})|<<[-~]?["']?\w+["']?|([[(\\]))?|>|(\\)|,)?[ \t]{0,200}[│┃]?\r?\n/y;
const MAX_LINES = 200;

const VALUE_FIELD = String.raw`\\*["']?(?:[A-Za-z]{0,12}[vV]alue|VALUE|val|default|defaultValue|SecretString|(?<=")S(?=\\*"))\\*["']?[ \t]{0,20}(?:=>|[:=])[ \t]{0,20}`;
const OTHER_FIELD = String.raw`,?[\s│┃|+]{0,80}["']?(?<!\w)[A-Za-z_]{1,30}(?<![nN]ame|[kK]ey|[vV]alue)["']? {0,20}[:=](?: ?"[^"\n]{0,100}"|[^\n,{}]{1,100}(?![^\n,{}]))`;
/** From a name that is itself a value to the field that holds the secret, past four other fields. */
const TO_VALUE_FIELD = new RegExp(
  [
    String.raw`\\*["']?(?:(?::| =)? ?\{)?(?:${OTHER_FIELD}){0,4},?[\s│┃|+\d]{0,80}${VALUE_FIELD}`,
    String.raw`["']? (?:-{1,2}[\w-]{1,20}[ =](?:\S{1,60} )?){0,3}?(?:--(?:value|body|secret-string|data)|-b|-Value)[ =]`,
    // Helm's flags, Terraform's question, and the next item of a Redis reply.
    String.raw`["']?(?:,| --set(?:-string)?[ =])["']?[\w.[\]]{1,80}\.value=`,
    String.raw`\r?\n(?:[^\n]{0,200}\n){0,3}? {0,80}Enter a value: `,
    String.raw`"\r?\n {0,80}\d{0,4}[02468]\) (?=")`,
    String.raw`(?:<\/(?:key|name|param-name)>|"(?: [^<>\n]{1,100})?>)\s{0,80}<(?:string|value|param-value)>`,
  ].join("|"),
  "y",
);

const FROM_VALUE_FIELD =
  /\bvalue"?(?:: ?|=)("[^"\n]*",?\s{0,40}|[^\n"]+\n[ ]{0,40})"?(?:name|key)"?(?:: ?|=)["']?$/di;

/** The lines under a name that are indented further than it, without their margins. */
export function* linesUnder(
  text: string,
  from: number,
  column: number,
): Iterable<[number, string]> {
  for (let [at, count] = [from, 0]; at > 0 && at < text.length && count < MAX_LINES; count++) {
    const start = at + (matchAt(MARGIN, text, at)?.[0].length ?? 0);
    const line = matchAt(LINE, text, start)?.[0].trimEnd() ?? "";
    if (start - at <= column || !line) return;
    yield [start, line];
    at = text.indexOf("\n", start) + 1;
  }
}

function* under(text: string, name: Name): Iterable<Find> {
  const opening = matchAt(OPENS_BLOCK, text, name.end);
  if (!opening) return;
  const [sign, scalar, bracket, continued] = opening;
  const isFlag = name.text.startsWith("--");
  if (!isFlag && !/[:=>]/.test(sign)) return;
  const heredoc = sign.includes("<<");
  const column =
    isFlag || heredoc || bracket === "\\" ? -1 : name.lead.replace(/["'<]$/, "").length;
  for (const [start, line] of linesUnder(text, name.end + sign.length, column)) {
    if (scalar || heredoc) {
      if (heredoc && sign.includes(line)) return;
      if (line.startsWith("-----")) continue;
      if (isSecretValue(name.sensitivity, "literal", line)) yield findOf(start, line);
      continue;
    }
    const item = line.startsWith("- ");
    const field = matchAt(new RegExp(VALUE_FIELD, "y"), line, 0)?.[0] ?? "";
    const value = readValue(text, start + (item ? 2 : field.length));
    if (!value) return;
    const rest = line.slice(value.start - start + value.text.length);
    // Anything more makes it a field of its own, or a sentence.
    if (!/^["']?[,;]?(?: \\)?$/.test(rest) || (!value.quoted && value.text.endsWith(":"))) return;
    const firm =
      (field ||
        continued ||
        /[=>]/.test(sign) ||
        (name.sensitivity === "password" && /^[a-z_]+$/.test(name.text) && !name.lead.trim())) &&
      !item;
    const tie = firm ? (value.quoted ? "literal" : "likely") : "loose";
    if (isSecretValue(name.sensitivity, tie, value.text))
      yield findOf(value.start, whole(text, value));
    if (isFlag) return;
  }
}

/** A `value` field that comes after the name. */
function* after(text: string, name: Name): Iterable<Find> {
  const link = matchAt(TO_VALUE_FIELD, text, name.end)?.[0];
  const value = link && readValue(text, name.end + link.length);
  if (!link || !value) return;
  if (/^[|>][-+]?$/.test(value.text)) {
    const end = name.end + link.lastIndexOf(":");
    yield* under(text, { ...name, end, lead: leadOf(text, end).replace(/\w+$/, "") });
    return;
  }
  let content = value.text;
  if (link.endsWith(">"))
    [content = ""] = text.slice(value.start, value.start + 4096).split(/[<\n]/, 1);
  else if (!value.quoted)
    content = link.includes("\n") ? withMoreWords(text, value) : content.replace(/[,}\]]+$/, "");
  const tie = value.quoted || isVariable(name.text) ? "literal" : "likely";
  if (!isSecretValue(name.sensitivity, tie, content)) return;
  yield findOf(value.start, content === value.text ? whole(text, value) : content);
}

/** A `value` field that comes before the name, in the same item. */
function* before(text: string, name: Name): Iterable<Find> {
  if (!/(?:name|key)"?(?:: |[:=])["']?$/i.test(name.lead.slice(-8))) return;
  const from = Math.max(0, name.start - 300);
  const field = FROM_VALUE_FIELD.exec(text.slice(from, name.start));
  const value = field && readValue(text, from + (field.indices?.[1]?.[0] ?? 0));
  const content = value && (value.quoted ? value.text : withMoreWords(text, value));
  if (content && isSecretValue(name.sensitivity, "literal", content))
    yield findOf(value.start, content);
}

/** Values apart from their names: in the lines below, or in a `value` field beside a `name` field. */
export function* findBlocks(text: string, names: readonly Name[]): Iterable<Find> {
  let covered = 0;
  for (const name of names) {
    if (name.start < covered) continue;
    for (const find of [...before(text, name), ...after(text, name), ...under(text, name)]) {
      covered = Math.max(covered, find.end);
      yield find;
    }
  }
}
