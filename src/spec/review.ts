import { describeMismatch, describeSides } from "../assert/screen/mismatch.js";
import { placeOf } from "../files/yaml-value.js";
import type { DescribeOptions } from "../model/diff/describe.js";
import { escapeControls } from "../model/index.js";
import type { GoldenChange } from "../script/goldens.js";
import type { TestCase } from "./parse-spec.js";
import type { TestResult } from "./results.js";

/** Asks about each change, and calls `accept` for those to store. */
export type Reviewer = (
  changes: readonly GoldenChange[],
  accept: (change: GoldenChange) => void,
) => Promise<void>;

const CONTEXT = 2;

const describeNew = (actual: string): string =>
  ["It is new:", ...actual.split("\n").map(escapeControls)].join("\n");

const describeChange = ({ actual, expected }: GoldenChange, options?: DescribeOptions): string =>
  expected === undefined ? describeNew(actual) : describeMismatch(actual, expected, options);

/** What a reviewer is shown at first, and on request. */
export const reviewTexts = (change: GoldenChange, color: boolean) => ({
  difference: describeChange(change, { color, context: CONTEXT }),
  screens: describeSides(change.actual, change.expected ?? ""),
});

/** A test that passed only with a screen that was then rejected has failed. */
export function afterReview(
  result: TestResult,
  { position }: TestCase,
  rejected: readonly GoldenChange[],
): TestResult {
  if (rejected.length === 0 || result.status !== "passed") return result;
  const causes = rejected.map(
    (change) => `the change to ${change.path} was not accepted\n${describeChange(change)}`,
  );
  const failure = { ...position, message: `${placeOf(position)}: ${causes.join("\n\n")}` };
  return { ...result, status: "failed", failures: result.runs, failureRate: 1, failure };
}
