// Terraform's state keeps secrets under the plain names `result` and `value`.
import type { Find } from "../find.js";
import { findOf } from "./values.js";

/** The resource, or the attribute that only it has, for when a pager leaves its type out of view. */
export const RANDOM_PASSWORD = /\brandom_password\b|\bbcrypt_hash\b/;
/** The field beside an output's `value` that marks it as secret. */
export const SENSITIVE = /"sensitive": ?true/;

const STRING = String.raw`"((?:[^"\\\n]|\\.){1,4096})`;
const NEXT_RESOURCE = String.raw`\b(?:resource "|data "|random_[a-z]|"(?:mode|address)":)`;
const RESULT = String.raw`(?:${RANDOM_PASSWORD.source})(?:(?!${NEXT_RESOURCE})[^]){0,4000}?\bresult"? {0,40}[:=] ?${STRING}`;
const TYPE = String.raw`,\s{0,200}(?:"type": ?"string",\s{0,200})?`;
const PATTERNS = [
  RESULT,
  String.raw`\bnonsensitive\([^\n]{1,200}\)\s{1,300}${STRING}`,
  `${SENSITIVE.source}${TYPE}"value": ?${STRING}`,
  `"value": ?${STRING}"${TYPE}${SENSITIVE.source}`,
].map((source) => new RegExp(source, "dg"));

/** The result of a `random_password`, what the console reveals, and a sensitive output's value. */
export function* findTerraformSecrets(text: string): Iterable<Find> {
  for (const pattern of PATTERNS) {
    // The value is not judged by its looks: a generated one may begin as a variable does.
    for (const { 1: value = "", indices } of text.matchAll(pattern)) {
      if (!/^\*+$/.test(value)) yield findOf(indices?.[1]?.[0] ?? 0, value);
    }
  }
}
