// vitest and Jest take custom matchers in the same shape.
import { matchers, type Pending, type StoredScreen } from "../assert/index.js";
import { type CallSite, callSite, thrownAt, Watched } from "../session/index.js";
import { currentRun } from "./follow-sessions.js";

interface Result {
  pass: boolean;
  message(): string;
}

type Extension<State> = (
  this: State,
  subject: unknown,
  ...args: unknown[]
) => Result | Promise<Result>;

export interface ExpectOfRunner<State> {
  /** How many steps the runner chains onto a matcher's promise before the spec gets it. */
  chainedSteps: number;
  storedScreen(state: State, name: string | undefined): StoredScreen;
}

/** The promise that the spec will get, which fails the test if the spec does not await it. */
export function mustBeAwaited<Value>(
  promise: Promise<Value>,
  pending: Pending,
  chainedSteps = 0,
): Promise<Value> {
  const run = currentRun();
  // Outside a test, a failure that nobody awaits is an unhandled rejection, which fails the run.
  if (!run) return promise;
  if (chainedSteps === 0) {
    const watched = Watched.over(promise, () => {});
    run.mustAwait(watched, pending.label, pending.site);
    return watched;
  }
  const then: Promise<Value>["then"] = (...handlers) =>
    mustBeAwaited(promise.then(...handlers), pending, chainedSteps - 1);
  return { then, catch: (handler) => then(undefined, handler) } as Promise<Value>;
}

/** Our matchers, for `expect.extend`. */
export function extensions<State extends { isNot?: boolean }>(
  runner: ExpectOfRunner<State>,
): Record<string, Extension<State>> {
  const entries = Object.entries(matchers).map(([name, matcher]) => {
    const extension: Extension<State> = function (subject, ...args) {
      const negated = !!this.isNot;
      // No frame of ours is left in a stack, or the runner's code frame might show it.
      const site = (): CallSite => callSite(extension);
      const storedScreen = (hint?: string): StoredScreen => runner.storedScreen(this, hint);
      try {
        const outcome = matcher({ negated, site, storedScreen }, subject, args);
        if ("ok" in outcome) {
          return { pass: outcome.ok !== negated, message: outcome.message, ...outcome.diff };
        }
        const passed = outcome.done.then(() => ({ pass: !negated, message: () => "" }));
        return mustBeAwaited(passed, outcome, runner.chainedSteps);
      } catch (error) {
        throw thrownAt(error, site());
      }
    };
    return [name, extension];
  });
  return Object.fromEntries(entries);
}
