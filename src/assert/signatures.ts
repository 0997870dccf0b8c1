// The matchers as a spec sees them, derived from their definitions.
import type { Locator } from "../model/index.js";
import type { Session } from "../session/index.js";
import type { DEFINITIONS } from "./matchers.js";
import type { Pending } from "./outcome.js";

type Definitions = typeof DEFINITIONS;

export type MatcherArguments<Name extends keyof Definitions> = Definitions[Name] extends (
  call: never,
  ...args: infer Arguments
) => unknown
  ? Arguments
  : never;

/**
 * On a session, and on a locator made from one, a matcher retries and must be awaited. On a screen
 * and its locators it answers at once.
 */
export type MatcherResult<Subject> = Subject extends Session | Locator ? Promise<void> : undefined;

export type TerminalMatchers<Result> = {
  [Name in keyof Definitions]: (
    ...args: MatcherArguments<Name>
  ) => ReturnType<Definitions[Name]> extends Pending ? Promise<void> : Result;
};
