import type { Find } from "../find.js";
import { looksRandom } from "./randomness.js";
import { matchAt } from "./read-value.js";

/**
 * How each issuer's tokens start. Most of these facts are from the rules of gitleaks. Lengths are
 * left out, because issuers change them and a screen often shows a token cut off or half typed.
 */
const PREFIXES: Record<string, string> = {
  "github-token": "gh[pousr]_|github_pat_",
  "gitlab-token": "gl(?:pat|cbt|dt|ffct|ft|imt|agent|oas|ptt|rt|soat)-|GR1348941",
  "slack-token": String.raw`xoxe\.xox[bp]-|xox[a-eoprs]-|xapp-(?=\d-)|xwfp-`,
  "api-key": "sk-|gsk_|xai-|pplx-|r8_|hf_|api_org_|nvapi-|tvly-|lsv2_(?:pt|sk)_|pcsk_",
  "aws-key": "ABSK|bedrock-api-key-|IQoJb3JpZ2lu|F[wQ]oGZXIvYXdz",
  "google-key": String.raw`AIza|ya29\.|GOCSPX-|1\/\/0(?=[\w-]{30})`,
  "stripe-key": "[sr]k_(?:live|test|prod)_|whsec_",
  "docker-token": "dckr_(?:pat|oat)_|SWMTKN-1-|SWMKEY-1-",
  "npm-token": "npm_(?=[A-Za-z0-9]{20})",
  "shopify-token": "shp(?:at|ca|pa|ss)_",
  "vault-token": String.raw`hv[sbr]\.`,
  "private-key": "AGE-SECRET-KEY-1",
  token: [
    "pypi-(?=AgE)|rubygems_|CLOJARS_|AKCp|cmVmdGtu|oy2(?=[a-z0-9]{43})",
    "do[opr]_v1_|HRKU-|fo1_|fm[12][ar]?_|nf[pcoub]_|rnd_|vc[pkiar]_|sbp_|sb_secret_|napi_|npg_",
    String.raw`pscale_(?:tkn|oauth|pw)_|AVNS_|dapi(?=[\da-f]{16})|LTAI|sha256~|tskey-|pul-|dp\.(?:pt|st|sa|ct)\.`,
    String.raw`glc_|glsa_|eyJrIjoi|eyJhIjoi(?=[A-Za-z\d]{42})|sntry[su]_|NR(?:AK|II|AA)-|dt0[cs]\d\d\.|sq[apu]_|sgp_|phx_|PMAK-|bkua_|CCIPAT_`,
    String.raw`SG\.|xkeysib-|xsmtpsib-|key-(?=[\da-f]{32})|SK(?=[\da-f]{32}\b)|sq0(?:atp|csp)-|EAA[ACM](?=\w{50})`,
    String.raw`lin_(?:api|oauth)_|ntn_|secret_(?=[A-Za-z\d]{40})|AT[AC]TT3|ATBB|figd_|pat-(?:na|eu)\d-|pat(?=\w{14}\.[\da-f]{32})`,
    String.raw`ops_(?=eyJ)|A3-(?=[A-Z\d]{6}-)|p8e-|pnu_|rdme_|shippo_(?:live|test)_|duffel_(?:live|test)_|EZ[AT]K|FLWSECK|fio-u-`,
  ].join("|"),
};

/** Tokens and hashes of passwords that are known by more than their start. */
const SHAPES: [reason: string, pattern: string][] = [
  [
    "aws-key",
    String.raw`AKIA[A-Z\d]{8,}|A(?:SIA|BIA|CCA)(?<![A-Za-z\d]....)[A-Z\d]{16}(?![A-Z\d])`,
  ],
  ["password", String.raw`\*(?<!\S\*)[\dA-F]{40}(?!\w)|\{(?:SSHA|CRYPT)\}[\w+/=.$]{20,}`],
  ["github-token", String.raw`gh[pousr]_[A-Za-z\d]{16}\w*`],
  [
    "jwt",
    String.raw`eyJ(?<![\w-]eyJ)[\w-]{8,}\.(?:eyJ[\w-]{8,}|[\w-]*\.[\w-]{8,})(?:\.[\w-]+|\.(?=\.))*`,
  ],
  ["token", String.raw`(?<![\w~.-])[\w~.-]{3}\dQ~[\w~.-]{30,}`],
  ["token", String.raw`(?<![A-Za-z\d])[A-Za-z\d]{14}\.atlasv1\.[\w=-]{20,}`],
  ["token", String.raw`K10[\da-f]{64}::\w{1,20}:[\w.]+`],
  ["token", String.raw`(?<!\d)\d{8,10}:AA[\w-]{30,}`],
  ["token", String.raw`(?<![\w-])[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}`],
  [
    "password",
    String.raw`\$(?:2[abxy]|[156y]|apr1|argon2(?:id?|d)|scrypt|pbkdf2[\w-]{0,8})\$[\w./+=,$]{20,}|(?:SCRAM-SHA-256|pbkdf2_sha256)\$\d[\w./+=:$]{20,}`,
  ],
];

const REASONS = Object.keys(PREFIXES);
// Not in the middle of a word, unless that word is an escaped newline or a percent escape.
const WORD_START = /(?<=^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-Fa-f]{2})/y;
const STARTS = new RegExp(
  Object.values(PREFIXES)
    .map((prefix) => `(${prefix})`)
    .join("|"),
  "g",
);
const WHOLE = new RegExp(SHAPES.map(([, pattern]) => `(${pattern})`).join("|"), "g");
/** Dots and the signs of base64 count where more of the token follows, unlike a full stop. */
const BODY =
  /(?:[\w-]|[.+/~%]{1,3}(?=[\w-]))*(?:\+[+/]*|\/+(?==))?(?:={1,2}(?![\w"']{2})|=(?==))*/y;
const FIRST_PART = /[\w+/.-]{0,64}/y;

const groupOf = (match: RegExpExecArray): number =>
  match.findIndex((group, index) => index > 0 && group !== undefined) - 1;

/** Where the token that reaches this place ends. A marker over its start alone would look safe. */
export function endOfToken(text: string, at: number): number {
  return at + (matchAt(BODY, text, at)?.[0].length ?? 0);
}

/** Words that start as a token does, such as `sk-learn` or `hf_hub_download`, go on as words. */
function isTokenBody(prefix: string, body: string): boolean {
  if (/^(?:gh._|github_pat_|glpat-|xox.-|[sr]k_|dckr_|AIza|xapp-|AGE-)/.test(prefix)) {
    return body.length >= 7 && !/^(?:[xX.]+|[a-z]+[_-][a-z_-]*|[A-Z]+_[A-Z_]*)$/.test(body);
  }
  const runs = body.match(/[A-Za-z\d]{8,}/g) ?? [];
  if (prefix === "sk-" && /^[a-z]{20}/.test(body) && !/^x+$/.test(body)) return true;
  return (
    body.length >= 12 && looksRandom(runs.join(""), 12) && (/\d/.test(body) || !body.includes("_"))
  );
}

export function* findTokens(text: string): Iterable<Find> {
  for (let match = matchAt(STARTS, text, 0), at = 0; match; match = matchAt(STARTS, text, at)) {
    const { index: start, 0: prefix } = match;
    at = start + prefix.length;
    const body = matchAt(FIRST_PART, text, at)?.[0] ?? "";
    const standsOut = prefix.length > 5 || prefix === "AIza" || matchAt(WORD_START, text, start);
    if (!standsOut || !isTokenBody(prefix, body)) continue;
    // Deep in other base64, a short prefix is chance.
    if (
      /^[A-Za-z\d]+$/.test(prefix) &&
      /[\w+/]{12}$/.test(text.slice(Math.max(0, start - 12), start))
    )
      continue;
    at = endOfToken(text, at);
    yield { start, end: at, reason: REASONS[groupOf(match)] ?? "token", kind: "token" };
  }
  for (let match = matchAt(WHOLE, text, 0), at = 0; match; match = matchAt(WHOLE, text, at)) {
    at = match.index + match[0].length;
    if (/EXAMPLE$|x{12}/i.test(match[0])) continue;
    yield {
      start: match.index,
      end: at,
      reason: SHAPES[groupOf(match)]?.[0] ?? "token",
      kind: "token",
    };
  }
}
