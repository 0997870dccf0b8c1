import { relative } from "node:path";
import type { TestContext } from "node:test";
import { followSessions, useSharedSessions } from "../follow-sessions.js";
import { type RunnerTest, TestRun } from "../test-run.js";
import { afterHookFailed, callingTestSignal, whenNodeTestIsUsed } from "./node-test-internals.js";

/** Documented members that @types/node 20 lacks. `filePath` came with Node 22. */
interface Context extends TestContext {
  error?: (Error & { failureType?: string }) | null;
  filePath?: string;
}

/** By each test's signal. */
const runs = new WeakMap<object, TestRun>();
const running = new Map<TestRun, Context>();
const namesakes = new Map<string, number>();
const started = new Map<TestRun, Context>();

export const someTestFailed = (): boolean => [...started.values()].some(({ error }) => error);

/** Whether the test has failed, or a hook around it. */
export function hasFailed(run: TestRun): boolean {
  const context = started.get(run);
  return !!context && (!!context.error || afterHookFailed(context.signal));
}

function describeTest(context: Context): RunnerTest {
  const [root, name] = [process.cwd(), context.fullName];
  const file = relative(root, context.filePath ?? process.argv[1] ?? "");
  const key = JSON.stringify([file, name]);
  const id = (namesakes.get(key) ?? 0) + 1;
  namesakes.set(key, id);
  return {
    identity: () => ({ root, file, name, id }),
    failure() {
      const { error } = context;
      if (!error) return undefined;
      // Reporters print the cause, which for a timeout is a string.
      if (typeof error.cause !== "object" || error.cause === null) {
        const { message } = error;
        error.cause = Object.assign(new Error(message), { stack: `Error: ${message}` });
      }
      return { error: error.cause as Error, timedOut: error.failureType === "testTimeoutFailure" };
    },
  };
}

function currentRun(): TestRun | undefined {
  const signal = callingTestSignal();
  const run = signal && runs.get(signal);
  // Work that a test left behind can outlive it.
  if (run) return running.has(run) ? run : undefined;
  // A hook belongs to no test, so it is taken for the one that is running, if that is clear.
  const tests = [...running];
  const innermost = tests.filter(
    ([, outer]) => !tests.some(([, inner]) => inner.fullName.startsWith(`${outer.fullName} > `)),
  );
  return innermost.length === 1 ? innermost[0]?.[0] : undefined;
}

function start(context: Context): void {
  const run = new TestRun(describeTest(context));
  runs.set(context.signal, run);
  running.set(run, context);
  started.set(run, context);
  useSharedSessions(run);
  // A test that is cancelled with its parent runs no hook.
  context.signal.addEventListener("abort", () => running.delete(run));
  context.after(async () => {
    running.delete(run);
    try {
      await run.finish();
    } catch (error) {
      await run.saveTraces(error as Error);
      throw error;
    }
    await run.saveTraces();
  });
}

/** Does nothing in a process that has no use for node:test, where a hook would start its reporter. */
export function followNodeTests(): void {
  whenNodeTestIsUsed(({ beforeEach }) => {
    beforeEach((context) => start(context as Context));
    followSessions({ currentRun });
  });
}
