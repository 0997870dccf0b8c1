import { setMaxListeners } from "node:events";
import { rmSync } from "node:fs";
import type { StoreMode } from "../assert/index.js";
import { describeMismatch } from "../assert/screen/mismatch.js";
import { onFile } from "../files/errors.js";
import { GoldenDrafts, Goldens } from "../script/goldens.js";
import type { Discovery } from "./discover.js";
import type { TestCase } from "./parse-spec.js";
import type { Filters, Plan } from "./plan.js";
import type { Report, TestResult } from "./results.js";
import { afterReview, type Reviewer } from "./review.js";
import { failureOf, runTest } from "./run-test.js";
import { runSideBySide } from "./side-by-side.js";
import { unusedGoldens } from "./unused-goldens.js";

export interface RunOptions extends Filters {
  /** If left out, it follows how idle the processor is. */
  jobs?: number;
  repeat: number;
  goldens: StoreMode;
  /** Leaves the workspace of each test that fails. */
  keep?: boolean;
  /** With it, an update stores only what is accepted, and removes nothing. */
  review?: Reviewer;
  /** Ends the tests that are running, and starts no more. */
  signal: AbortSignal;
  /** After each run of a test. */
  onRun(): void;
  onResult(result: TestResult): Promise<void>;
}

/** The runs of one test follow each other, since it may not be safe beside a copy of itself. */
async function repeatTest(
  test: TestCase,
  goldens: GoldenDrafts,
  options: RunOptions,
): Promise<TestResult> {
  const { repeat, signal } = options;
  const began = performance.now();
  const warnings = new Set<string>();
  let [runs, failures] = [0, 0];
  let first: TestResult["failure"];
  while (!test.skip && runs < repeat && !signal.aborted) {
    const onWarning = (warning: string): void => void warnings.add(warning);
    const outcome = await runTest(test, {
      goldens,
      signal,
      traced: !first,
      keep: !first && !!options.keep,
      onWarning,
    });
    if (outcome === "interrupted") break;
    runs++;
    options.onRun();
    if (outcome === "passed") continue;
    failures++;
    first ??= outcome;
  }
  try {
    if (!first && runs === repeat) goldens.store();
  } catch (error) {
    failures++;
    first = failureOf(error, test);
  }
  const { name, position } = test;
  const unfailed = test.skip ? "skipped" : runs < repeat ? "interrupted" : "passed";
  return {
    ...{ file: position.file, line: position.line, name },
    status: first ? "failed" : unfailed,
    duration: Math.round(performance.now() - began),
    ...{ runs, failures, failureRate: failures && failures / runs },
    failure: first,
    warnings: [...warnings],
  };
}

/**
 * Runs the tests side by side in this process. The programs are processes of their own, and a
 * test's share of the work here is small, so a worker for each job would cost more than it saves.
 */
export async function runSpecs(
  discovery: Discovery,
  plan: Plan,
  options: RunOptions,
): Promise<Report> {
  const { chosen, errors, nothingRan } = plan;
  const began = performance.now();
  // Each test that is running listens.
  setMaxListeners(0, options.signal);
  const { review } = options;
  const goldens = new Goldens(options.goldens, !!review);
  const drafts = chosen.map(() => new GoldenDrafts(goldens));
  const tests: TestResult[] = [];
  /** The tests whose result hangs on the review. */
  const waiting: number[] = [];
  const tasks = chosen.map((test, index) => async (): Promise<void> => {
    const result = await repeatTest(test, drafts[index] as GoldenDrafts, options);
    tests[index] = result;
    if (drafts[index]?.held.length) waiting.push(index);
    else await options.onResult(result);
  });
  await runSideBySide(tasks, options.jobs);
  const duration = Math.round(performance.now() - began);

  if (goldens.held.size > 0 && !options.signal.aborted) {
    const changes = [...goldens.held.values()].sort((a, b) => a.path.localeCompare(b.path));
    await review?.(changes, (change) => goldens.accept(change));
  }
  for (const index of waiting) {
    const rejected = drafts[index]?.held ?? [];
    const result = afterReview(tests[index] as TestResult, chosen[index] as TestCase, rejected);
    tests[index] = result;
    await options.onResult(result);
  }

  const counts = { passed: 0, failed: 0, skipped: 0, interrupted: 0 };
  for (const { status } of tests) counts[status]++;
  const unused = unusedGoldens(discovery, plan.specs);
  const success = counts.passed > 0 && counts.failed + counts.interrupted + errors.length === 0;
  const unfiltered = !review && !options.pattern && !options.shard && !options.signal.aborted;
  const removed = options.goldens === "update" && unfiltered && success ? unused.splice(0) : [];
  for (const file of removed) onFile(file, "write", () => rmSync(file));
  return {
    success,
    counts,
    duration,
    ...{ tests, errors, nothingRan },
    goldens: {
      written: goldens.written.toSorted(),
      changed: [...goldens.changed].sort(),
      unused,
      removed,
    },
    updates: goldens.replaced
      .map(({ path, actual, expected }) => ({
        file: path,
        difference: describeMismatch(actual, expected),
      }))
      .sort((a, b) => a.file.localeCompare(b.file)),
  };
}
