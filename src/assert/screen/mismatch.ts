import { type DescribeOptions, describeDifference } from "../../model/diff/describe.js";
import { differenceOf, gridOfSheet } from "../../model/diff/difference.js";
import { escapeControls, reportRows } from "../../model/index.js";
import { readStoredScreen } from "../../render/stored-screen.js";

/** For stored text that was edited in a way which changes no cell. */
function strayLines(actual: string, stored: string): string[] {
  const [now, was] = [actual.split("\n"), stored.split("\n")];
  const only = (sign: string, lines: string[], others: string[]): string[] =>
    lines.filter((line) => !others.includes(line)).map((line) => `${sign} ${escapeControls(line)}`);
  return [
    "The cells are the same, but the stored text is not as ghostspec writes it.",
    ...only("-", was, now),
    ...only("+", now, was),
  ];
}

/** What differs between two screens, each as the text that is stored. */
export function describeMismatch(
  actual: string,
  stored: string,
  options?: DescribeOptions,
): string {
  const [now, was] = [readStoredScreen(actual), readStoredScreen(stored)];
  if (!now || !was) return "The stored snapshot is not a screen.";
  const lines = describeDifference(differenceOf(was, now), options);
  return (lines.length > 0 ? lines : strayLines(actual, stored)).join("\n");
}

/** Both screens, as a report prints one. */
export function describeSides(actual: string, stored: string): string {
  const sides = Object.entries({ "Stored (-)": stored, "Now (+)": actual }).flatMap(
    ([name, text]) => {
      const sheet = readStoredScreen(text);
      if (!sheet) return [];
      const heading = escapeControls(`${name}: Screen ${sheet.facts.size}`);
      return [heading, ...reportRows(gridOfSheet(sheet))].join("\n");
    },
  );
  return sides.join("\n\n");
}
