import { patternRule, type Rule } from "./find.js";

// Not in the middle of a word, unless that word is an escaped newline or a percent escape.
const START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-Fa-f]{2})`;

// Shorter than the real tokens, because a screen often shows one cut off or half typed.
const TOKENS: [reason: string, pattern: string][] = [
  ["github-token", `gh[pousr]_[A-Za-z0-9]{16,}|${START}gh[pousr]_[A-Za-z0-9]{7,}`],
  ["github-token", String.raw`github_pat_\w{7,}`],
  ["gitlab-token", String.raw`glpat-[\w-]{7,}`],
  ["api-key", String.raw`sk-(?<=${START}sk-)(?=[\w-]{0,40}[A-Z\d])[\w-]{16,}`],
  ["api-key", String.raw`sk-(?<=${START}sk-)[a-z]{20,}[\w-]*`],
  ["slack-token", "xox[abeoprs]-[A-Za-z0-9-]{7,}"],
  ["aws-key", `AKIA[A-Z0-9]{8,}|${START}ASIA[A-Z0-9]{16}(?![A-Z0-9])`],
  ["google-key", String.raw`AIza[\w-]{30,}`],
  ["stripe-key", "[sr]k_(?:live|test)_[A-Za-z0-9]{8,}"],
  ["jwt", String.raw`eyJ(?<![\w-]eyJ)[\w-]{8,}\.eyJ[\w-]{8,}(?:\.[\w-]*)?`],
];

const CREDENTIALS: [reason: string, pattern: RegExp][] = [
  ["password", /:\/\/[^\s:/@]{0,100}:(?![$<{*%])(?<secret>[^\s/]{1,200})@(?=[\w[])/],
  ["authorization", /authorization["']?: ?["']?(?:basic|bearer|token) (?<secret>[\w.~+/=-]{8,})/i],
  ["authorization", /\bBearer (?=[\w.~+/=-]{0,40}\d)(?<secret>[\w.~+/=-]{16,})/],
];

export const TOKEN_RULES: readonly Rule[] = [
  ...TOKENS.map(([reason, pattern]) => patternRule(new RegExp(pattern), reason, "token")),
  ...CREDENTIALS.map(([reason, pattern]) => patternRule(pattern, reason, "secret")),
];
