// What waits and the mouse share with the matchers in `assert`.
import { checkPattern, type Pattern, type Position, quote, type Screen } from "../model/index.js";

export function describePosition({ row, column }: Position): string {
  return `row ${row}, column ${column}`;
}

export function isPosition(target: unknown): target is Position {
  return typeof target === "object" && target !== null && "row" in target && "column" in target;
}

export function showing(pattern: Pattern) {
  checkPattern(pattern);
  return {
    expected: (negated: boolean): string =>
      `the screen ${negated ? "not to" : "to"} show ${quote(pattern)}`,
    holds: (screen: Screen): boolean => screen.includes(pattern),
    found(screen: Screen): string {
      const position = screen.find(pattern);
      return position ? `It is at ${describePosition(position)}` : "";
    },
    sought: pattern,
  };
}
