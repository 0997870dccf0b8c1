import { findAssignments } from "./assignments.js";
import { COMMAND_PASSWORD_RULES } from "./command-passwords.js";
import { findCookies } from "./cookies.js";
import { type Find, patternRule, type Rule } from "./find.js";
import { MARKERS } from "./marker.js";
import { pathRules } from "./paths.js";
import { findPrivateKeys } from "./private-keys.js";
import { loadSecretlintRule } from "./secretlint.js";
import { TOKEN_RULES } from "./tokens.js";

export interface RedactionOptions {
  /** The user's own. Where one has a group named `secret`, only that is masked. */
  patterns?: readonly RegExp[];
  /** Repository roots. */
  roots?: readonly string[];
  homes?: readonly string[];
  /** Gets the number of frames read so far, over all passes. */
  onProgress?: (frames: number) => void;
}

export type Detector = (text: string) => Find[];

/** All the rules as one, the most specific first. It finds nothing in its own markers. */
export async function createDetector(options: RedactionOptions): Promise<Detector> {
  const rules: Rule[] = [
    ...TOKEN_RULES,
    await loadSecretlintRule(),
    findPrivateKeys,
    ...(options.patterns ?? []).map((pattern) => patternRule(pattern, "custom", "secret")),
    ...COMMAND_PASSWORD_RULES,
    findAssignments,
    findCookies,
    ...pathRules(options.roots ?? [], "repo"),
    ...pathRules(options.homes ?? [], "home"),
  ];
  return (text) => {
    const finds = rules.flatMap((rule) => [...rule(text)]);
    if (finds.length === 0 || !text.includes("[")) return finds;
    const marked = new Uint8Array(text.length);
    for (const { index, 0: found } of text.matchAll(MARKERS)) {
      marked.fill(1, index, index + found.length);
    }
    return finds.filter(({ start, end }) => marked.subarray(start, end).includes(0));
  };
}
