import { type Find, patternRule, type Rule } from "./find.js";
import { MARKERS, withReasonsCrossedOut } from "./marker.js";
import { findAssignments } from "./rules/assignments.js";
import { findBlocks } from "./rules/blocks.js";
import { findCallPasswords } from "./rules/calls.js";
import { findCommandPasswords } from "./rules/commands.js";
import { encodedRule } from "./rules/encoded.js";
import { findAuthorizations, findCookies } from "./rules/headers.js";
import { findUnderHeadings } from "./rules/headings.js";
import { findJoiningSecrets } from "./rules/joining.js";
import { findSecretData } from "./rules/kubernetes.js";
import { alsoWithoutMargins } from "./rules/margins.js";
import { namesIn } from "./rules/names.js";
import { findNearby } from "./rules/nearby.js";
import { pathRules } from "./rules/paths.js";
import { findPrintedFiles } from "./rules/printed-files.js";
import { findOtherKeys, findPrivateKeys } from "./rules/private-keys.js";
import { findRandomFields } from "./rules/random-fields.js";
import { loadSecretlintRule } from "./rules/secretlint.js";
import { findAfterSentences } from "./rules/sentences.js";
import { findStoredSecrets } from "./rules/stored-secrets.js";
import { findTableCells } from "./rules/tables.js";
import { findTerraformSecrets } from "./rules/terraform.js";
import { findTokens } from "./rules/tokens.js";
import { findInTranscripts } from "./rules/transcripts.js";
import { URL_RULES } from "./rules/urls.js";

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

function findByName(text: string): Find[] {
  const names = [...namesIn(text)];
  if (names.length === 0) return [];
  return [findAssignments, findBlocks, findTableCells].flatMap((rule) => [...rule(text, names)]);
}

function together(rules: readonly Rule[]): Detector {
  return (text) => {
    const finds: Find[] = [];
    for (const rule of rules) for (const find of rule(text)) finds.push(find);
    return finds;
  };
}

/** All the rules as one, the most specific first. It finds nothing in its own markers. */
export async function createDetector(options: RedactionOptions): Promise<Detector> {
  const inPlainText = together([
    findTokens,
    await loadSecretlintRule(),
    findPrivateKeys,
    findOtherKeys,
    ...(options.patterns ?? []).map((pattern) => patternRule(pattern, "custom", "secret")),
    ...URL_RULES,
    findAuthorizations,
    findCommandPasswords,
    findStoredSecrets,
    findCookies,
    alsoWithoutMargins(together([findByName, findSecretData, findTerraformSecrets])),
    findCallPasswords,
  ]);
  const detect = together([
    inPlainText,
    encodedRule(inPlainText),
    alsoWithoutMargins(together([findRandomFields, findNearby, findInTranscripts])),
    findAfterSentences,
    findUnderHeadings,
    findPrintedFiles,
    findJoiningSecrets,
    ...pathRules(options.roots ?? [], "repo"),
    ...pathRules(options.homes ?? [], "home"),
  ]);
  return (text) => {
    const finds = detect(withReasonsCrossedOut(text));
    if (finds.length === 0 || !text.includes("[")) return finds;
    const marked = new Uint8Array(text.length);
    for (const { index, 0: found } of text.matchAll(MARKERS)) {
      marked.fill(1, index, index + found.length);
    }
    return finds.filter(({ start, end }) => marked.subarray(start, end).includes(0));
  };
}
