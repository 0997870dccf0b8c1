import { sensitivityOf } from "../redact/rules/names.js";
import { looksRandom } from "../redact/rules/randomness.js";
import { isTalk } from "../redact/rules/vocabulary.js";

export type Variables = Readonly<Record<string, string | undefined>>;

/** A shorter value would match ordinary text. */
const SHORTEST = 4;
const SETTING = /^(?:true|false|none|null|always|never|debug|[\d.]+ ?(?:ms|[smhd]|[kmg]i?b?))$/i;
const PATH = /^(?:(?:~|\.\.?)?\/|[A-Z]:\\)|^[\w./-]+\.(?:json|ya?ml|txt|pem|key|p12|gpg|conf|env)$/;
const ADDRESS = /^[a-z][\w+.:-]*:\/\/(?:[^/@:]*(?::([^/]+))?@)?[^/?#]*(.*)$/i;
/** Its digits are a code, where those of `TOKEN_BUDGET` are an amount. */
const NUMERIC_NAME = /(?:pin|otp|code|pass|passw(?:or)?d|pwd?)$/i;

const isMixed = (value: string): boolean =>
  value.length >= 8 && (looksRandom(value, 12) || (/\d/.test(value) && /[a-z]{2}/i.test(value)));

/** Base64 may start with a slash too. */
const isPath = (value: string): boolean =>
  PATH.test(value) &&
  !(/^\/(?![A-Z]?[a-z]+\/)[\w+/]{19,}=*$/.test(value) && looksRandom(value, 20));

function isSecret(name: string, value: string): boolean {
  if (value.length < SHORTEST || SETTING.test(value) || isTalk(value.toLowerCase())) return false;
  if (!sensitivityOf(name) || isPath(value)) return false;
  // In capitals any `…_KEY` tells, as `QUIT_KEY` does. In small letters only the sure names do.
  const sure = sensitivityOf(name.toLowerCase()) ?? "hint";
  if (sure === "hint") {
    return sensitivityOf(name) === "hint" ? looksRandom(value, 12) : isMixed(value);
  }
  if (/^\d+$/.test(value)) return NUMERIC_NAME.test(name) || value.length >= 8;
  return sure === "password" || value.length >= 6;
}

/** What its name calls secret in a value, unless that is plainly a setting, such as `true`. */
export function* secretsOfVariable(name: string, given: string | undefined): Iterable<string> {
  // The option is checked later, with a better error than this would give.
  const value = typeof given === "string" ? given.trim() : "";
  const address = ADDRESS.exec(value);
  if (!address) {
    if (isSecret(name, value)) yield value;
    return;
  }
  // The host is shown all over, and a password in an address is one under any name.
  const [, password = "", rest = ""] = address;
  if (isSecret("PASSWORD", password)) yield password;
  if (sensitivityOf(name)) yield* rest.split(/[/?&=#]/).filter((part) => looksRandom(part, 12));
}
