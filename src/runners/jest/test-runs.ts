import { relative } from "node:path";
import { expect } from "@jest/globals";
import { Locator, Screen } from "../../model/index.js";
import { Session } from "../../session/index.js";
import { followSessions, useSharedSessions } from "../follow-sessions.js";
import { refuseAsList } from "../not-a-list.js";
import { type RunnerTest, TestRun } from "../test-run.js";
import { type CircusTest, fullName, watchTests, willRetry } from "./circus.js";

const TIMEOUT = /^Exceeded timeout of/;

/** Read now, since a spec may change its directory. */
const root = process.cwd();
const running = new Map<CircusTest, TestRun>();
const namesakes = new Map<string, CircusTest[]>();

function describeTest(test: CircusTest): RunnerTest {
  const name = fullName(test);
  const same = namesakes.get(name) ?? [];
  if (!same.includes(test)) namesakes.set(name, [...same, test]);
  return {
    identity() {
      const file = relative(root, expect.getState().testPath ?? "");
      return { root, file, name, id: (namesakes.get(name)?.indexOf(test) ?? 0) + 1 };
    },
    errors: () => [...test.errors.flat(), ...expect.getState().suppressedErrors],
    failure() {
      if (test.errors.length === 0) {
        // Jest's own snapshots fail a test without throwing.
        const [error] = test.concurrent ? [] : expect.getState().suppressedErrors;
        return error && { error, timedOut: false };
      }
      const [thrown, place] = [test.errors[0]].flat() as [unknown, Error?];
      let error = thrown as Error;
      // A timeout is a string, which Jest would print in quotes.
      if (typeof error?.stack !== "string") {
        const message = typeof thrown === "string" ? thrown : `thrown: ${JSON.stringify(thrown)}`;
        const frames = place?.stack?.match(/\n\s+at .*/g)?.join("") ?? "";
        error = Object.assign(new Error(message), { stack: `Error: ${message}${frames}` });
        test.errors[0] = error;
      }
      // Jest drops the message of node:assert's error unless the spec gave it.
      if ("generatedMessage" in error) error.generatedMessage = false;
      return { error, timedOut: TIMEOUT.test(error.message) };
    },
  };
}

function currentRun(): TestRun | undefined {
  const tests = [...running.keys()];
  const name = tests.some(({ concurrent }) => concurrent)
    ? expect.getState().currentConcurrentTestName?.()
    : undefined;
  const [test, other] = tests.filter((one) => !one.concurrent || fullName(one) === name);
  return test && !other ? running.get(test) : undefined;
}

function start(test: CircusTest): void {
  const run = new TestRun(describeTest(test));
  running.set(test, run);
  useSharedSessions(run);
}

async function end(test: CircusTest): Promise<void> {
  const run = running.get(test);
  running.delete(test);
  try {
    await run?.finish();
  } catch (error) {
    test.errors.push(error);
  }
  if (!willRetry(test)) await run?.saveTraces();
}

/** Jest 29's `toContain` asks any object for its length, and takes one that has none for empty. */
function refuseListMatchers(): void {
  for (const { prototype } of [Session, Screen, Locator]) {
    Object.defineProperty(prototype, "length", {
      configurable: true,
      // It throws only when used as a number, since Jest reads every getter to print a difference.
      get(this: unknown): object | undefined {
        if (this === prototype) return undefined;
        return { [Symbol.toPrimitive]: () => refuseAsList("A matcher for lists", this) };
      },
    });
  }
}

export function followJestTests(): void {
  watchTests(start, end);
  followSessions({ currentRun });
  refuseListMatchers();
}
