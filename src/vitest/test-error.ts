import type { RunnerTestCase } from "vitest";

/** An error as vitest keeps it for its reporters. */
export type TestError = NonNullable<NonNullable<RunnerTestCase["result"]>["errors"]>[number];

export function replaceMessage(error: TestError, message: string): void {
  // Some reporters print the stack, which begins with its own copy of the message or, for a
  // timeout, with a placeholder.
  const copy = error.message && error.stack?.includes(error.message) ? error.message : /(?<=: ).*/;
  error.stack = error.stack?.replace(copy, () => message);
  error.message = message;
}
