import type { MatcherState } from "vitest";
import { type CallSite, thrownAt, Watched } from "../session/index.js";
import { NO_TIMEOUT } from "./running-test.js";

export interface Verdict {
  pass: boolean;
  message(): string;
}

interface TestContext {
  onTestFinished(handler: () => void, timeout: number): void;
}

/**
 * Makes the test fail if it does not await this assertion. vitest chains its own step onto what a
 * matcher returns and hands the spec the result, so that is the promise to watch.
 */
export function mustBeAwaited(
  state: MatcherState,
  label: string,
  site: CallSite,
  verdict: Promise<Verdict>,
): Promise<Verdict> {
  const context = (state.task as { context?: TestContext } | undefined)?.context;
  // Outside a test, a failure that nobody awaits is an unhandled rejection, which fails the run.
  if (!context) return verdict;
  const then = <Next>(next: (value: Verdict) => Next): Promise<Next> => {
    const watched = Watched.over(verdict.then(next), () => {});
    context.onTestFinished(() => {
      if (watched.observed) return;
      throw thrownAt(
        new Error(`expect(session).${label} was not awaited. Put \`await\` before it.`),
        site,
      );
    }, NO_TIMEOUT);
    return watched;
  };
  return { then } as unknown as Promise<Verdict>;
}
