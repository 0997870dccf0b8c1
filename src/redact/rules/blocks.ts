import type { Find } from "../find.js";
import type { Name } from "./assignments.js";
import { isVariable } from "./names.js";
import { matchAt, readValue, whole, withMoreWords } from "./read-value.js";
import { findOf, isSecretValue } from "./values.js";

/** A diff's sign, a line number or a border, and then indentation. */
const MARGIN = /(?:[+-](?= )|[ \t]{0,8}\d{1,6}(?=\t| [│|]| {2}))?(?:[ \t]{0,8}[│┃])?[ \t]*/y;
const LINE = /[^\r\n│┃]*/y;
const OPENS_BLOCK =
  /["']?[ \t]{0,4}(?:[:=][ \t]{0,4}(?:(?:!!?\w+ )?([|>][-+\d]{0,2})|<<[-~]?["']?\w+["']?|([[(\\]))?|>|(\\)|,)?[ \t]{0,200}[│┃]?\r?\n/y;
const MAX_LINES = 200;

const VALUE_FIELD = String.raw`\\*["']?(?:[A-Za-z]{0,12}[vV]alue|VALUE|val|default|defaultValue|SecretString)\\*["']?[ \t]{0,20}(?:=>|[:=])[ \t]{0,20}`;
/** From a name that is itself a value to the field that holds the secret, past two other fields. */
const TO_VALUE_FIELD = new RegExp(
  [
    String.raw`\\*["']?(?: ?\{)?(?:,?[\s│┃|+]{0,80}["']?(?:[tT]ype|description|sensitive)["']? {0,20}[:=][^\n,]{1,100}){0,2},?[\s│┃|+\d]{0,80}${VALUE_FIELD}`,
    String.raw`["']? (?:-{1,2}[\w-]{1,20}[ =](?:\S{1,60} )?){0,3}?(?:--(?:value|body|secret-string|data)|-b|-Value)[ =]`,
    String.raw`(?:<\/(?:key|name|param-name)>|">)\s{0,80}<(?:string|value|param-value)>`,
  ].join("|"),
  "y",
);

/** The lines under a name that are indented further than it, without their margins. */
function* linesUnder(text: string, from: number, column: number): Iterable<[number, string]> {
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
    const firm = (field || continued || /[=>]/.test(sign)) && !item;
    const tie = firm ? (value.quoted ? "literal" : "likely") : "loose";
    if (isSecretValue(name.sensitivity, tie, value.text))
      yield findOf(value.start, whole(text, value));
    if (isFlag) return;
  }
}

function beside(text: string, name: Name): Find | undefined {
  const link = matchAt(TO_VALUE_FIELD, text, name.end)?.[0];
  const value = link === undefined ? undefined : readValue(text, name.end + link.length);
  if (!link || !value) return undefined;
  let content = value.text;
  if (link.endsWith(">"))
    content = /^[^<\n]*/.exec(text.slice(value.start, value.start + 4096))?.[0] ?? "";
  else if (!value.quoted)
    content = link.includes("\n") ? withMoreWords(text, value) : content.replace(/[,}\]]+$/, "");
  const tie = value.quoted || isVariable(name.text) ? "literal" : "likely";
  if (!isSecretValue(name.sensitivity, tie, content)) return undefined;
  return findOf(value.start, content === value.text ? whole(text, value) : content);
}

/** Values apart from their names: in the lines below, or in a `value` field beside a `name` field. */
export function* findBlocks(text: string, names: readonly Name[]): Iterable<Find> {
  let covered = 0;
  for (const name of names) {
    if (name.start < covered) continue;
    const paired = beside(text, name);
    if (paired && /^[|>][-+]?$/.test(text.slice(paired.start, paired.end))) continue;
    for (const find of paired ? [paired] : under(text, name)) {
      covered = find.end;
      yield find;
    }
  }
}

const DATA = /(?<![\w.-])(stringData|data)"?: ?\{?[ \t]*\r?\n/g;
const ENTRY = /^"?([\w.-]+)"?: "?([^\s"|>][^"]*)"?,?$/d;

/** In a Kubernetes Secret every entry is secret, whatever its name. Its `kind` may be out of view. */
export function* findSecretData(text: string): Iterable<Find> {
  for (const { index, 0: opening, 1: field } of text.matchAll(DATA)) {
    const column =
      text
        .slice(Math.max(0, index - 80), index)
        .split("\n")
        .at(-1)?.length ?? 0;
    for (const [start, line] of linesUnder(text, index + opening.length, column)) {
      if (/[:{]$/.test(line)) break;
      const entry = ENTRY.exec(line);
      const [, key = "", value = ""] = entry ?? [];
      const isBase64 = value.length % 4 === 0 && /^[A-Za-z\d+/]{6,}={0,2}$/.test(value);
      const decodes = isBase64 && (/^[ -~\s]+$/.test(atob(value)) || value.endsWith("="));
      if (
        field === "data"
          ? !decodes || key.endsWith(".crt")
          : !isSecretValue("password", "literal", value)
      )
        continue;
      yield findOf(start + (entry?.indices?.[2]?.[0] ?? 0), value);
    }
  }
}
