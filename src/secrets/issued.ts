import { namesIn } from "../redact/rules/names.js";
import { looksRandom } from "../redact/rules/randomness.js";
import { matchAt } from "../redact/rules/read-value.js";
import { findTokens } from "../redact/rules/tokens.js";

const VALUE = /["']? ?[=:] *["']?([\w+/.~-]{12,}=*)/y;

/**
 * The tokens in a text, by their shape or their name. Only sure finds count, since what is masked
 * here is missing from a golden too.
 */
export function* tokensIn(text: string): Iterable<string> {
  for (const { start, end } of findTokens(text)) yield text.slice(start, end);
  for (const { end, sensitivity } of namesIn(text)) {
    const value = sensitivity === "hint" ? undefined : matchAt(VALUE, text, end)?.[1];
    if (value && looksRandom(value, 12)) yield value;
  }
}
