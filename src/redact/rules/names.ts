import { setOf, wordsOf } from "./vocabulary.js";

/**
 * What a name says of its value. A person chooses a `password`, so it can be any words. A machine
 * makes a `token`. A `hint`, such as `key` or `sig`, counts only for a value that looks random.
 */
export type Sensitivity = "password" | "token" | "hint";

/** Every name with a sensitivity holds one of these. */
export const NAME_PART =
  /pass|pw|secret|token|key|cred|auth|psk|salt|pepper|sig|sess|sid\b|cookie|mnemonic|seed|phrase|pin\b|otp|code\b|jwt|pat\b|licen[cs]e|hmac|bearer/i;

const PASSWORD = /(?:passw(?:or)?d|passwort|passphrase|passcode|mnemonic)$|^(?:psk|[a-z]+pwd)$/;
const JOINED_PASS =
  /^(?:require|store|key|db|ssh|smtp|admin|root|user|bind|master|src|dest)+(?:pass|pw)$|^masterauth$/;
const TOKEN = /(?:token|credentials?|(?:api|access|secret|private|auth|app|account|master)key)$/;
const HINTS = setOf(`
  key keys tokens secrets passwords creds auth authorization salt pepper seed pat jwt hmac otp totp
  cookie sid sessionid jsessionid phpsessid license licence bearer pass pw pwd
`);
const HINTS_IN_A_URL = setOf("sig signature code session sess");
const SECRET_KEYS = setOf(`
  api access secret private priv auth signing encryption master license licence client account app
  application shared preshared subscription admin service session consumer deploy recovery unseal
  hmac jwt aes crypto cipher activation integration routing write ingest stream
`);
/** Before `key`, `token` or `secret`, these make it something that may be shown. */
const HARMLESS = setOf(`
  public pub publishable cache primary foreign sort partition idempotency host gpg pgp object row
  next page continuation pagination cancellation cancel existing pull max min num has is no use show
  hide require ask prompt skip unexpected expected start end eos bos pad unk sep
`);
/** Last words that change nothing, as in `SECRET_KEY_BASE` or `password_confirmation`. */
const TRAILERS = setOf(`
  value val data string str text plain plaintext raw base b64 base64 hex encoded json pem confirm
  confirmation again old new prod production dev staging test live primary secondary
`);
/** Last words that make it a name about a secret, as in `KEY_FILE`. */
export const ABOUT = setOf(`
  path file filename dir directory name names url uri type length len size count limit id ids ttl
  timeout helper store endpoint header prefix suffix env var stdin enabled required usage format arn
  ref version algorithm alg method mode policy provider command cmd expiry expires expiration at
  lifetime age days seconds field label prompt regex pattern re hint location source host port user
  username email issuer audience scope scopes fingerprint thumbprint checksum digest sha sha1 sha256
  md5 commit revision etag integrity error index sock socket bits fd manager backend
`);

export const isVariable = (name: string): boolean => /^[A-Z_][A-Z\d_]*$/.test(name);

function ofWord(word: string, previous: string, variable: boolean): Sensitivity | undefined {
  if (PASSWORD.test(word) || JOINED_PASS.test(word)) return "password";
  if (word === "phrase")
    return /^(?:pass|seed|recovery|secret)$/.test(previous) ? "password" : undefined;
  // Alone, `PASS` is test output and `PWD` is a directory.
  if (/^(?:pass|pw|pwd)$/.test(word) && (previous ? variable : !variable)) {
    return word === "pass" && !previous ? "token" : "password";
  }
  if (word === "pin") return previous && !variable ? undefined : "token";
  if (word.endsWith("secret")) return previous || variable ? "password" : "token";
  if (TOKEN.test(word)) return "token";
  if (word === "key" && (variable || SECRET_KEYS.has(previous))) return "token";
  if (/^(?:pass|pw|pwd)$/.test(word) && previous) return "token";
  if (word === "code" && /^(?:auth|authorization|access|recovery|backup)$/.test(previous))
    return "hint";
  return HINTS.has(word) ? "hint" : undefined;
}

/** `lead` is the word before a name with spaces, such as the `API` of `API key`. */
export function sensitivityOf(name: string, lead = "", inUrl = false): Sensitivity | undefined {
  const words = wordsOf(name).map((word) => word.replace(/(?<=[a-z]{3})(?<!base|sha)\d+$/, ""));
  while (words.length > 1 && (TRAILERS.has(words.at(-1) ?? "") || /^\d+$/.test(words.at(-1) ?? "")))
    words.pop();
  const [last = "", previous = ""] = words.toReversed();
  const variable = isVariable(name);
  // Vault's `secret_id` is a password in all but name.
  if (last === "id" && previous === "secret") return "hint";
  if (ABOUT.has(last)) return undefined;
  const qualifier = previous || lead.toLowerCase();
  const spaced = !previous && (last === "key" || last === "phrase" || last === "code");
  const own = ofWord(last, spaced ? qualifier : previous, variable);
  if (own && HARMLESS.has(qualifier))
    return last === "key" || qualifier === "next" ? undefined : "hint";
  if (own) return last === "key" && words.includes("public") ? "hint" : own;
  if (inUrl && HINTS_IN_A_URL.has(last)) return "hint";
  if (words.includes("public")) return undefined;
  for (const [index, word] of words.entries()) {
    const inner = ofWord(word, words[index - 1] ?? "", false);
    if (inner && inner !== "hint" && word !== "pass") return variable ? "token" : "hint";
  }
  return undefined;
}
