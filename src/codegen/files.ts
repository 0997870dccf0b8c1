// What to expect of the files that a session made, changed or removed.
import { escapeRegExp } from "../model/index.js";
import type { FileChange, Privacy } from "./history.js";
import type { Check } from "./steps.js";
import type { Volatile } from "./volatile.js";

/** A longer text would bury the steps, so only the lines that changed are expected. */
const MAX_WHOLE_TEXT = 2000;
const MAX_LINES = 3;
const MAX_LINE_LENGTH = 200;

export function fileChecks(
  { path: file, exists, text, oldText }: FileChange,
  volatile: Volatile,
  privacy: Privacy,
): Check[] {
  const isStorable = (one: string): boolean => privacy.storable(one) === one;
  if (!volatile.isSteady(file) || !isStorable(file)) return [];
  if (!exists) return [{ not: { file } }];
  if (text === undefined) return [{ file }];
  const masked = privacy.storable(text);
  if (text.length <= MAX_WHOLE_TEXT && masked === text) {
    if (volatile.isSteady(text)) return [{ file, equals: text }];
    const lines = text.replace(/\n$/, "").split("\n");
    const loosely = (line: string): string =>
      volatile.steadyParts(line).map(escapeRegExp).join(".*").replaceAll("\r", "\\r");
    return [{ file, regex: `^${lines.map(loosely).join("\\n")}$` }];
  }
  // A line of a secret that spans several is only known for one in the whole text.
  const usable = (whole: string, safe: string): string[] =>
    whole
      .split("\n")
      .filter(
        (line) => line.trim() !== "" && line.length <= MAX_LINE_LENGTH && safe.includes(line),
      );
  const firstAndLast = (lines: string[]): string[] => {
    const steady = [...new Set(lines)].filter((line) => volatile.isSteady(line));
    return [...new Set([...steady.slice(0, MAX_LINES - 1), ...steady.slice(-1)])];
  };
  const old = new Set(oldText?.split("\n"));
  const now = new Set(text.split("\n"));
  const added = firstAndLast(usable(text, masked).filter((line) => !old.has(line)));
  const removed = firstAndLast(
    usable(oldText ?? "", privacy.storable(oldText ?? "")).filter((line) => !now.has(line)),
  );
  const wholeLine = (line: string): Check => ({
    file,
    regex: `^${escapeRegExp(line.replace(/\r$/, ""))}$`,
  });
  const checks = [...added.map(wholeLine), ...removed.map((line) => ({ not: wholeLine(line) }))];
  return checks.length > 0 ? checks : [{ file }];
}
