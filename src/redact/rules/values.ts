import type { Find } from "../find.js";
import { MARKERS, withoutMarkers } from "../marker.js";
import { isFullCommit } from "./hashes.js";
import type { Sensitivity } from "./names.js";
import { isHex, looksRandom } from "./randomness.js";
import { isTalk, shareOfTalk, startsTalk, wordsOf } from "./vocabulary.js";

/**
 * How firmly a format ties a value to its name. A variable's value is `exact`, a quoted one is a
 * `literal`, a bare one after a sign may be code or prose and is `likely`, and a word that only
 * follows the name is `loose`.
 */
export type Tie = "exact" | "literal" | "likely" | "loose";

const SETTINGS = ["true", "false", "null", "none", "undefined", "yes", "off", "nil", "0", "1"];

/** The patterns end early too, since a screen shows a value while it is being typed. */
const STAND_INS = new RegExp(
  [
    // Variables and the holes of templates.
    String.raw`^\\?\$(?:[{(]|\d$|(?:[A-Z_][A-Z\d_]*|[A-Za-z_]*)(?:$|[/:.[ ]|->|-[a-z$]))`,
    String.raw`^(?:%[A-Za-z_]*%?$|%\(\w+\)s|[#%]\{|<%|\{\{|\{[A-Za-z_.]*(?:\d?\}$|\(|$)|\{\w+[.[][^ ]*\}$)`,
    String.raw`^(?:<[A-Za-z _.:/|'-]*(?:>|$)|\[[A-Za-z _.=|-]*(?:\]+$|$)|\([A-Za-z _.,-]*(?:\)\W?$|$))`,
    String.raw`^(?:(?:%s|\{\d?\})\W?)+$`,
    // The next flag, or a word that a manual breaks at the line's end.
    "^--[a-z]{2,}(?:$|[-=])|‐$",
    // A YAML tag.
    "^!!(?:s|st|str)?$",
    // Hidden already.
    String.raw`^(?:[\w-]{0,12}(?:\*{3,}|•+|\.{3}|…|x{4,}|X{4,})[\w*]{0,4}$|[xX]{3}[xX-]*$|==)`,
    // Where it is kept.
    String.raw`^(?:@?(?:~|\.\.?|\/(?:home|Users|root|etc|opt|run|tmp|usr|var|dev|path|mnt|srv))\/|[A-Z]:\\)`,
    String.raw`^(?:[a-z][a-z\d+]{1,12}:\/\/|(?:arn|env|file|urn):|projects\/|!(?:Ref|Sub|GetAtt|vault|secret)\b)`,
    String.raw`^[a-z_./-]+\.(?:json|ya?ml|txt|pem|key|crt|p12|[cm]?[jt]s|py|gpg|conf|env)$`,
    // Versions, as of a package with a telling name, and times.
    String.raw`^(?:[\^~<>=]*(?:npm:[\^~]?)?v?\d{1,4}\.[\dx]{1,4}(?:\.[\dx]+(?:-[a-z]+[.\d]*)?)?(?:$|[ ,(])|\d{4}-\d\d-\d\d|workspace:)`,
    "^(?:your|YOUR|Your)[ _-]|[_-](?:here|HERE)$",
  ].join("|"),
);

const IDENTIFIER = String.raw`[A-Za-z_$][\w$]*`;
const BRACKETS = String.raw`(?:\([^()]*\)|\[[^[\]]*\]|<[^<>]*>)`;
const EXPRESSION = new RegExp(
  String.raw`^[&*!(@:[{]{0,2}${IDENTIFIER}(?:(?:[?!]?\.|::|->)#?${IDENTIFIER}|${BRACKETS})*(?:[([<][^)\]>]*|[([].*[("'[].*|[!?]?[)\]}>,;:.]*)$`,
);
const TECHNICAL =
  /^(?:(?:sha|md|aes|des|rsa|ed|utf|base|x|pkcs|oauth|argon|pbkdf|ipv|tlsv?|sslv?|http|u?int|[ui]|float|krb|rfc|ntlmv|scram-sha|hmac-sha|wpa|fido|ec|[hre]s|v)[-_#]?\d[\w.-]{0,8}|\d+-[a-z-]+|\(?\d+(?:\.\d+)?[a-z]{1,5}\)?|md5-[a-z]+|[\w.-]+\(\d\w{0,4}\))$/i;

/** As in the help text `--password=PASSWORD` or `KEY=VALUE,...`. */
function isMetavariable(value: string): boolean {
  const word = /^\[?([A-Z][A-Z_|-]*)\d?(?:$|[\]>,;:[=)]|\.(?:$|[. ])| +[a-z[(]|(‐))/.exec(value);
  return !!word && (!!word[2] || startsTalk(value) || shareOfTalk(word[1] ?? "") >= 0.3);
}

export function standsForNoSecret(value: string): boolean {
  if (isMetavariable(value)) return true;
  const lower = value.trim().toLowerCase();
  if (
    !/[\p{L}\d]/u.test(value.replace(MARKERS, "")) &&
    (value.length < 8 || /(.)\1\1|REDACTED/.test(value))
  )
    return true;
  if (SETTINGS.some((word) => word.startsWith(lower))) return true;
  return (
    STAND_INS.test(value) &&
    !(value.startsWith("$") && /^\$[A-Za-z]+$/.test(value) && looksRandom(value, 12))
  );
}

/** `PASSWORD`, `my-token` or `userSecret`: the words that describe a value, not one. */
function isDescription(value: string): boolean {
  if (/[^\w .,:'|/[\]<>-]|\d/.test(value)) return false;
  if (startsTalk(value)) return true;
  return wordsOf(value).every(
    (word) =>
      isTalk(word.replace(/^(?:my|your|new|old|the|fake|dummy)(?=.{3})/, "")) || isTalk(word),
  );
}

/** A sentence about the value, as in help text. A passphrase has few such words. */
export function isProse(value: string): boolean {
  if (!value.includes(" ")) return false;
  const opensSentence = /^[A-Z][a-z]*,? [a-z]/.test(value) || /[a-z][.:,]$/.test(value);
  return shareOfTalk(value) > (opensSentence ? 0.24 : 0.5);
}

/** An expression of a programming language. A password can be spelt like one, with other words. */
function isCode(value: string): boolean {
  if (!EXPRESSION.test(value)) return false;
  const parts = value.split(/[^\w$]+/);
  if (/^\w*\d\w*[!?.]+$/.test(value)) return false;
  if (parts.some((part) => looksRandom(part, /\d/.test(part) ? 8 : 14))) return false;
  if (parts.length === 1)
    return !/\d/.test(value) && /_|[a-z][A-Z]/.test(value) && shareOfTalk(value) >= 0.5;
  if (
    /\(\)|[([]["']|[([]$|^(?:self|this|os|process)\.|^![a-z]+$|^[a-z_][\w.]{4,}(?:\([a-z_.]+\)?|\[\d\])\W*$/.test(
      value,
    )
  )
    return true;
  return shareOfTalk(value) >= (/\d/.test(value) ? 0.5 : 0.2);
}

/** Letters mixed with digits or symbols in a way that no word, name or term is. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 6 || !/\p{L}/u.test(value) || TECHNICAL.test(value)) return false;
  if (
    /^--?[a-z][a-z\d-]*(?:$|[=[])|^[a-z_-]+=|:\/\/|^[\w.+-]+@[a-z\d-]+\.[a-z.]+$|^\/?(?:[a-z_.-]+\d?\/)+[\w.-]*$/.test(
      value,
    )
  )
    return false;
  return /\d|[\p{L}][!@#$%^&*+?~]+\p{L}/u.test(value) || looksRandom(value, 10);
}

/** Under a weak name, such as `key`, only the looks of a value can tell. */
function isSecretByLooks(tie: Tie, value: string): boolean {
  if (tie !== "loose" && value.length >= 32 && !/[a-z]{3} [a-z]{3}/.test(value) && /\s/.test(value))
    return looksRandom(value, 32) && !/^ssh-|^ecdsa-/.test(value);
  if (/\s|^sha\d+[-:]|^[a-z]+[,|][\da-f]{40}$|^[\w.-]{1,30}=[^=]/i.test(value) || isCode(value))
    return false;
  if (tie === "loose" ? isHex(value) : tie !== "exact" && isFullCommit(value)) return false;
  const hasSymbol = /^[A-Za-z][^/=:]*[A-Za-z][!@#$%^&*]/.test(value) && /\d/.test(value);
  if (hasSymbol && value.length >= 8 && looksLikePassword(value)) return true;
  return looksRandom(value, tie === "loose" ? 20 : 12);
}

export function isSecretValue(sensitivity: Sensitivity, tie: Tie, value: string): boolean {
  if (standsForNoSecret(value)) return false;
  if (sensitivity === "hint") return isSecretByLooks(tie, value);
  if (tie === "exact") return true;
  if (isProse(value) || isDescription(withoutMarkers(value))) return false;
  if (tie === "literal")
    return sensitivity === "password" || !value.includes(" ") || !/^[A-Z]/.test(value);
  if (isCode(value) || TECHNICAL.test(value)) return false;
  if (sensitivity === "password")
    return tie === "likely" ? value.length >= 4 : looksLikePassword(value);
  if (tie === "loose") return looksRandom(value, 16);
  return looksLikePassword(value) || /^\d{6,}$/.test(value);
}

/** The word "password", or a JSON object, is masked in its place alone, or labels would go too. */
export function findOf(start: number, value: string, reason = "secret"): Find {
  const common = (value.length < 12 && isDescription(value)) || /^\{\\*"/.test(value);
  return { start, end: start + value.length, reason, kind: common ? "word" : "secret" };
}
