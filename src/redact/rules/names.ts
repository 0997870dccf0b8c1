import { leadOf, matchAt } from "./read-value.js";
import { setOf, wordsOf } from "./vocabulary.js";

/**
 * What a name says of its value. A person chooses a `password`, so it can be any words. A machine
 * makes a `token`. A `hint`, such as `key` or `sig`, counts only for a value that looks random.
 */
export type Sensitivity = "password" | "token" | "hint";

/** The word for a password in other widely used languages, and its short spellings. */
const OTHER_PASSWORDS =
  "kennwort|wachtwoord|contrase[ñn]a|senha|mot[ _]de[ _]passe|has[łl]o|l[öo]senord|пароль|密码|密碼|パスワード|비밀번호|psswd|pswd|passw";
const OTHER_PASSWORD = new RegExp(`(?:${OTHER_PASSWORDS})$`, "i");

/** Every other name with a sensitivity holds one of these. */
const NAME_PART =
  /pass|pw|secret|SecureString|token|key|cred|auth|psk|salt|pepper|sig|sess|sid\b|cookie|mnemonic|seed|phrase|pin\b|otp|code\b|jwt|pat\b|licen[cs]e|hmac|bearer|api|appid|BUNDLE_/i;

const PASSWORD = /(?:passw(?:or)?d|passwort|passphrase|passcode|mnemonic)$|^(?:psk|[a-z]+pwd)$/;
const JOINED_PASS =
  /^(?:require|store|key|db|ssh|smtp|admin|root|user|bind|master|src|dest)+(?:pass|pw)$|^masterauth$/;
const TOKEN = /(?:token|credentials?|(?:api|access|secret|private|auth|app|account|master)key)$/;
const HINTS = setOf(`
  key keys tokens secrets passwords creds auth authorization salt pepper seed pat jwt hmac totp
  cookie sid sessionid jsessionid phpsessid license licence bearer oauth api appid
`);
const HINTS_IN_A_URL = setOf("sig signature code session sess");
const SECRET_KEYS = setOf(`
  api access secret private priv auth signing encryption master license licence client account app
  application shared preshared subscription admin service session consumer deploy recovery unseal
  hmac jwt aes crypto cipher activation integration routing write ingest stream
`);
// Words before the telling one that give it another meaning.
const OPEN_KEYS = setOf("public pub publishable cache idempotency host gpg pgp object");
const OTHER_TOKENS = setOf(`
  primary foreign sort partition row next page continuation pagination cancellation cancel existing
  pull max min num unexpected expected start end eos bos pad unk sep
`);
const OTHER_PASSES = setOf(
  "proxy fastcgi uwsgi grpc first second single multi render to tests test",
);
const SWITCHES = setOf("has is no use show hide require ask prompt skip");
/** Last words that change nothing, as in `SECRET_KEY_BASE` or `password_confirmation`. */
const TRAILERS = setOf(`
  value val content data string str text plain plaintext raw base b64 base64 hex encoded json pem confirm
  confirmation again old new prod production dev staging test live primary secondary
`);
/** Last words that make it a name about a secret, as in `KEY_FILE`. */
export const ABOUT = setOf(`
  path file filename dir directory name names url uri type length len size count limit id ids ttl
  timeout helper store endpoint header prefix suffix env var stdin enabled required usage format arn
  ref version algorithm alg method mode policy provider command cmd expiry expires expiration at
  lifetime age days seconds field label prompt regex pattern re hint location source host port user
  username email issuer audience scope scopes fingerprint thumbprint checksum digest sha sha1 sha256
  md5 commit revision etag integrity error identifier index sock socket bits fd manager backend
`);

export const isVariable = (name: string): boolean => /^[A-Z_][A-Z\d_]*$/.test(name);

function ofWord(word: string, previous: string, variable: boolean): Sensitivity | undefined {
  if (PASSWORD.test(word) || JOINED_PASS.test(word)) return "password";
  if (word === "pass") return OTHER_PASSES.has(previous) ? undefined : "password";
  if (word === "pw" || word === "pwd") return "password";
  if (word === "pin")
    return !previous || /^(?:sim|card|user|so|hsm|admin)$/.test(previous) ? "token" : undefined;
  if (word.endsWith("secret")) return previous || variable ? "password" : "token";
  if (TOKEN.test(word) || (previous === "auth" && word === "ident")) return "token";
  if (word === "key" && (variable || SECRET_KEYS.has(previous))) return "token";
  if (word === "phrase" && /^(?:pass|seed|recovery|secret)$/.test(previous)) return "password";
  if (
    word === "otp" ||
    (word === "code" && /^(?:mfa|2fa|otp|verification|security|time)$/.test(previous))
  )
    return "token";
  if (word === "code" && /^(?:auth|authorization|access|recovery|backup)$/.test(previous))
    return "hint";
  return HINTS.has(word) ? "hint" : undefined;
}

/** `lead` is the word before a name with spaces, such as the `API` of `API key`. */
export function sensitivityOf(name: string, lead = "", inUrl = false): Sensitivity | undefined {
  // Bundler names its credentials after their hosts, and Windows shows a network's password so.
  if (/^BUNDLE_\w+__(?:COM|IO|ORG|NET|DEV)$|^Key Content$|^SecureString$/.test(name))
    return "password";
  if (OTHER_PASSWORD.test(name)) return "password";
  if (name === "PWD" || name === "OLDPWD") return "hint";
  const words = wordsOf(name).map((word) => word.replace(/(?<=[a-z]{3})(?<!base|sha)\d+$/, ""));
  while (words.length > 1 && (TRAILERS.has(words.at(-1) ?? "") || /^\d+$/.test(words.at(-1) ?? "")))
    words.pop();
  const [last = "", previous = ""] = words.toReversed();
  const variable = isVariable(name);
  // Vault's `secret_id` is a password in all but name.
  if (last === "id" && previous === "secret") return "hint";
  if (ABOUT.has(last)) return undefined;
  const qualifier = previous || (/^(?:key|phrase|code|pass)$/.test(last) ? lead.toLowerCase() : "");
  if (last === "key" && OPEN_KEYS.has(qualifier)) return undefined;
  const own = ofWord(last, qualifier, variable);
  if (!own) {
    if (inUrl && HINTS_IN_A_URL.has(last)) return "hint";
    const inner = words.map(
      (word, index) => word !== "pass" && ofWord(word, words[index - 1] ?? "", false),
    );
    if (words.includes("public") || !inner.some((one) => one && one !== "hint")) return undefined;
    return variable ? "token" : "hint";
  }
  const harmless = SWITCHES.has(qualifier) || (!/^p/.test(last) && OTHER_TOKENS.has(qualifier));
  return harmless || (last === "key" && words.includes("public")) ? "hint" : own;
}

/** A telling name where it stands in a text. */
export interface Name {
  text: string;
  start: number;
  end: number;
  /** What precedes it in its line. */
  lead: string;
  sensitivity: Sensitivity;
}

const PARTS = new RegExp(`${NAME_PART.source}|${OTHER_PASSWORDS}`, "gi");
const NAME_CHARACTER = /[\w.-]/;
const REST_OF_NAME = /(?:[\w-]|\.(?=\w)){0,80}(?: Content|(?<=Secret) ID)?/y;
const LONGEST_START = 80;

export function* namesIn(text: string): Iterable<Name> {
  for (let part = matchAt(PARTS, text, 0), end = 0; part; part = matchAt(PARTS, text, end)) {
    let start = part.index;
    const floor = Math.max(end, start - LONGEST_START);
    while (start > floor && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
    // The letter of an escaped line break is no part of the name.
    if (text[start - 1] === "\\" && start < part.index && /[nrt]/.test(text.charAt(start))) start++;
    end = part.index + part[0].length;
    end += matchAt(REST_OF_NAME, text, end)?.[0].length ?? 0;
    const [name, lead] = [text.slice(start, end), leadOf(text, start)];
    const previous = lead.endsWith(" ") ? /[A-Za-z\d]*$/.exec(lead.slice(-16, -1))?.[0] : "";
    const sensitivity = sensitivityOf(
      name,
      previous,
      /(?:[?&#]|&amp;|\\u0026)$/.test(lead.slice(-6)),
    );
    if (sensitivity) yield { text: name, start, end, lead, sensitivity };
  }
}
