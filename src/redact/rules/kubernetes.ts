import type { Find } from "../find.js";
import { linesUnder } from "./blocks.js";
import { leadOf } from "./read-value.js";
import { findOf, isSecretValue } from "./values.js";

const DATA = /(?<![\w.-])(stringData|data)"?: ?(?:\{?[ \t]*\r?\n|\{(?="))/g;
const ENTRY = /^"?([\w.-]+)"?: ?"?([^\s"|>][^"]*)"?,?$/d;
const LONGEST_INLINE = 20_000;

function* entriesAt(text: string, at: number, column: number): Iterable<[number, string]> {
  if (text[at - 1] === "\n") return yield* linesUnder(text, at, column);
  const [object = ""] = text.slice(at, at + LONGEST_INLINE).split(/[{}\n]/, 1);
  for (const { index, 0: entry } of object.matchAll(/[^,]+/g)) yield [at + index, entry];
}

function isEncoded(value: string): boolean {
  const isBase64 = value.length % 4 === 0 && /^[A-Za-z\d+/]{6,}={0,2}$/.test(value);
  return isBase64 && (value.endsWith("=") || /^[ -~\t\r\n]+$/.test(atob(value)));
}

/** In a Kubernetes Secret every entry is secret, whatever its name. Its `kind` may be out of view. */
export function* findSecretData(text: string): Iterable<Find> {
  for (const { index, 0: opening, 1: field } of text.matchAll(DATA)) {
    for (const [start, line] of entriesAt(
      text,
      index + opening.length,
      leadOf(text, index).length,
    )) {
      if (/[:{]$/.test(line)) break;
      const entry = ENTRY.exec(line);
      const [, key = "", value = ""] = entry ?? [];
      const isSecret =
        field === "data"
          ? isEncoded(value) && !key.endsWith(".crt")
          : isSecretValue("password", "literal", value);
      if (isSecret) yield findOf(start + (entry?.indices?.[2]?.[0] ?? 0), value);
    }
  }
}
