import type { RunnerTask, RunnerTestCase } from "vitest";
import { type RunnerTest, TestRun } from "../test-run.js";

/** For a hook of ours, which needs no timer of its own. */
const NO_TIMEOUT = 0;

const attempts = new WeakMap<RunnerTestCase, { name: string; run: WeakRef<TestRun> }>();

export const fullName = ({ suite, name }: RunnerTask): string =>
  suite ? `${fullName(suite)} > ${name}` : name;

/** A test that passes in the end leaves nothing, so only the last attempt counts. */
function willRetry({ retry = 0, result }: RunnerTestCase): boolean {
  const { count = 0, condition } = typeof retry === "number" ? { count: retry } : retry;
  const error = result?.errors?.at(-1);
  if (!error || (result?.retryCount ?? 0) >= count) return false;
  if (typeof condition === "function") return condition(error);
  return !condition || (error.message ?? "").search(condition) >= 0;
}

function describeTest(test: RunnerTestCase): RunnerTest {
  const { filepath, name: file, projectName: project } = test.file;
  return {
    identity() {
      const root = filepath.endsWith(`/${file}`) ? filepath.slice(0, -file.length) : process.cwd();
      return { root, project, file, id: test.id, name: fullName(test) };
    },
    errors: () => test.result?.errors ?? [],
    failure() {
      const error = test.result?.state === "fail" ? test.result.errors?.at(-1) : undefined;
      return error && { error, timedOut: /^(Test|Hook) timed out/.test(error.message ?? "") };
    },
  };
}

/** The attempt that is now being made at this test. */
export function runOf(test: RunnerTestCase | undefined): TestRun | undefined {
  if (!test) return undefined;
  const name = `${test.result?.repeatCount ?? 0} ${test.result?.retryCount}`;
  const known = attempts.get(test);
  // Weakly, since tests are kept to the end of the file, and their handlers are not.
  if (known?.name === name) return known.run.deref();
  const run = new TestRun(describeTest(test));
  const usual = Error.stackTraceLimit;
  // vitest takes a stack of 100 frames for each hook, which is most of what a trace would cost.
  Error.stackTraceLimit = 0;
  try {
    test.context.onTestFinished(async () => void (await run.finish()), NO_TIMEOUT);
    test.context.onTestFailed(async () => {
      if (!test.fails && !willRetry(test)) await run.saveTraces();
    }, NO_TIMEOUT);
  } catch {
    // vitest refuses from inside onTestFinished, where a session is only being tidied up.
    return undefined;
  } finally {
    Error.stackTraceLimit = usual;
  }
  attempts.set(test, { name, run: new WeakRef(run) });
  return run;
}
