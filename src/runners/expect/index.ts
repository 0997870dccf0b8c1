// `ghostspec/expect`: the matchers with no framework. Under `node:test` it also follows the tests.
import {
  type MatcherResult,
  type MatchScreenOptions,
  matchers,
  type TerminalMatchers,
} from "../../assert/index.js";
import { subjectOf } from "../../assert/subject.js";
import type { ExpectedStyle, Locator, Screen } from "../../model/index.js";
import { type CallSite, callSite, type Session, thrownAt } from "../../session/index.js";
import { mustBeAwaited } from "../follow-sessions.js";
import "../in-color.js";
import { followNodeTests } from "./node-test.js";
import { screenFileFor } from "./screen-files.js";

export type { ExpectedStyle, MatchScreenOptions };

export interface Assertions<Result> extends TerminalMatchers<Result> {
  /** The same matchers, negated. */
  readonly not: TerminalMatchers<Result>;
}

function bindMatchers<Result>(subject: unknown, negated: boolean): TerminalMatchers<Result> {
  const entries = Object.entries(matchers).map(([name, matcher]) => {
    const method = (...args: unknown[]): Promise<void> | undefined => {
      const site = (): CallSite => callSite(method);
      const storedScreen = (hint?: string) => screenFileFor(hint, site);
      try {
        const outcome = matcher({ negated, site, storedScreen }, subject, args);
        if ("done" in outcome) return mustBeAwaited(outcome.done, outcome);
        if (outcome.ok) return undefined;
        throw new Error(outcome.message());
      } catch (error) {
        throw thrownAt(error, site());
      }
    };
    return [name, method];
  });
  return Object.fromEntries(entries);
}

/** The matchers for a session, a screen or a locator. For any other value, use `node:assert`. */
export function expect<Subject extends Session | Screen | Locator>(
  subject: Subject,
): Assertions<MatcherResult<Subject>> {
  subjectOf("This expect", subject);
  return { ...bindMatchers(subject, false), not: bindMatchers(subject, true) };
}

followNodeTests();
