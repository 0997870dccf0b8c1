import type { Find } from "./find.js";

const HINT = /token|key|secret|pass|pwd|credential/i;
const NAME = /(?<![\w-])([\w-]{3,100})(\\?["']?[ \t]{0,40}(?::=|=>|=|:)[ \t]{0,40}| )/g;
const VALUE =
  /\\"([^\n"]*?)\\"|"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|((?:[^\s"'`]|(?<=\w)["'`](?=\w))+)/y;

const ALWAYS_SECRET = /(?:token|secret|password|passwd|passphrase|credentials?|apikey)$/;
const KINDS_OF_KEY =
  /^(?:api|access|secret|private|auth|signing|encryption|master|license|client)$/;
const ABOUT_A_SECRET =
  /^(?:path|file|dir|name|url|uri|type|length|size|count|limit|id|ttl|timeout|helper|store|endpoint|header|prefix|env|var|stdin|enabled|required|usage|format)$/;

const SETTINGS = ["true", "false", "null", "none", "undefined", "yes", "off", "0", "1"];
/** A variable, a template's hole, a row of stars, or the start of one that is being typed. */
const STAND_IN =
  /^(?:\$[{(]|\$(?:[A-Z_][A-Z\d_]*|[a-z_]*)(?:$|[/:-])|<[A-Za-z _.-]*(?:>|$)|\{\{|\{[A-Za-z_.]*(?:[}(]|$)|[*•.…]+$|x{3,}$|[=[(]$|==)/;
const PATH = /^(?:~|\.\.?|\/(?:home|Users|root|etc|opt|run|tmp|usr|var))\//;
const TYPE = /^(?:string|str|number|int|boolean|required|missing|unset|set)$/i;
const CODE = /^[A-Za-z_$][\w$]*(?:[([<]|\??\.[A-Za-z_]+(?:$|\W))/;

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split(/[_-]+/)
    .filter(Boolean);
}

const isVariable = (name: string): boolean => /^[A-Z_][A-Z\d_]*$/.test(name);

function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  if (ABOUT_A_SECRET.test(words.at(-1) ?? "") || words.includes("public")) return false;
  return words.some((word, index) => {
    if (ALWAYS_SECRET.test(word)) return isVariable(name) || index === words.length - 1;
    // `key` alone is everywhere in code, `PASS` in test output, and `PWD` is a directory.
    if (word === "key") return isVariable(name) || KINDS_OF_KEY.test(words[index - 1] ?? "");
    return (word === "pass" || word === "pwd") && isVariable(name) && index > 0;
  });
}

/** A setting counts while it is half typed, too. */
function standsForNoSecret(value: string): boolean {
  const lower = value.trim().toLowerCase();
  return (
    SETTINGS.some((word) => word.startsWith(lower)) || STAND_IN.test(value) || PATH.test(value)
  );
}

/** Whether a variable or a field with this name and value holds a secret. */
export function isSecretField(name: string, value: string): boolean {
  return HINT.test(name) && isSecretName(name) && !standsForNoSecret(value);
}

/** After a colon or a space, a bare word is more often prose or a type than a password. */
function isLiteral(name: string, sign: string, value: string, endsLine: boolean): boolean {
  if (sign === "=" && isVariable(name)) return true;
  if (CODE.test(value) || wordsOf(value).join() === wordsOf(name).join()) return false;
  if (sign === "=") return true;
  if (sign === ": " && isVariable(name) && name.includes("_") && endsLine) return !TYPE.test(value);
  return value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value);
}

/** The values in `API_KEY=…`, `"password": "…"` and `--token …`. */
export function* findAssignments(text: string): Iterable<Find> {
  if (!HINT.test(text)) return;
  let covered = 0;
  for (const match of text.matchAll(NAME)) {
    const [whole, name = "", sign = ""] = match;
    if (match.index < covered || (sign === " " && !name.startsWith("--"))) continue;
    if (!HINT.test(name) || !isSecretName(name)) continue;
    const from = match.index + whole.length;
    VALUE.lastIndex = from;
    const [, escaped, double, single, bare] = VALUE.exec(text) ?? [];
    const inQuery = /[?&]/.test(text[match.index - 1] ?? "");
    const unquoted = inQuery ? bare?.split("&")[0] : bare?.replace(/(?<=\w)[,;:)}]{1,3}$/, "");
    const value = (escaped ?? double ?? single ?? unquoted ?? "").trimEnd();
    const start = from + (bare !== undefined ? 0 : escaped !== undefined ? 2 : 1);
    // A long value is looked at once, whatever it turns out to be.
    if (value.length > 1000) covered = start + value.length;
    const endsLine = /^\r?(?:\n|$)/.test(
      text.slice(start + value.length, start + value.length + 2),
    );
    if (standsForNoSecret(value)) continue;
    if (bare !== undefined && !isLiteral(name, sign, value, endsLine)) continue;
    covered = start + value.length;
    yield { start, end: covered, reason: "secret", kind: "secret" };
  }
}
