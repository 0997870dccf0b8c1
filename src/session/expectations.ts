// What waits and the mouse share with the matchers in `assert`.
import type { Position } from "../model/index.js";

export function describePosition({ row, column }: Position): string {
  return `row ${row}, column ${column}`;
}

export function isPosition(target: unknown): target is Position {
  return typeof target === "object" && target !== null && "row" in target && "column" in target;
}
