import { createRequire } from "node:module";
import { quote } from "./escape.js";

type Levenshtein = typeof import("fastest-levenshtein");
let levenshtein: Levenshtein | undefined;

/** Edit distance. Only failures need it, so it loads on first use. */
export function editDistance(a: string, b: string): number {
  levenshtein ??= createRequire(import.meta.url)("fastest-levenshtein") as Levenshtein;
  return levenshtein.distance(a, b);
}

function isShortFor(short: string, name: string): boolean {
  return short.length > 2 && name.length > short.length && name.startsWith(short.replace(/s$/, ""));
}

/** The name closest to a misspelt one, ignoring case, or `null` if none is close. */
function nearestName(name: string, names: Iterable<string>): string | null {
  const given = name.slice(0, 100).toLowerCase();
  const letters = (text: string): string => [...text].sort().join("");
  let best: string | null = null;
  let bestScore = Math.max(2, given.length / 2) + 0.5;
  for (const candidate of names) {
    const lower = candidate.toLowerCase();
    // Swapped letters are one slip, though two edits, and so is a short form such as "cols".
    const slip = letters(given) === letters(lower) || isShortFor(given, lower);
    const score = Math.min(editDistance(given, lower), slip && given !== lower ? 1.5 : Infinity);
    if (score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** ` Did you mean "…"?`, or nothing. */
export function didYouMean(name: string, names: Iterable<string>): string {
  const nearest = nearestName(name, names);
  return nearest === null ? "" : ` Did you mean ${quote(nearest)}?`;
}
