// vitest and Jest take custom matchers in the same shape.
import type { StoredScreen } from "../assert/index.js";
// Not by way of the index, which would load what reads files into every spec.
import { matchers } from "../assert/matchers.js";
import { type CallSite, callSite, thrownAt } from "../session/index.js";
import { mustBeAwaited } from "./follow-sessions.js";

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
