import { type Pattern, type Position, quote } from "../model/index.js";
import {
  cursorAt,
  type ExpectedStyle,
  havingStyle,
  isPosition,
  Session,
  showing,
  showingLine,
  type WaitOptions,
} from "../session/index.js";
import { expectCleanExit } from "./exit.js";
import { type Call, check, type MatcherContext, type Outcome, onSession } from "./outcome.js";
import { matchScreen } from "./screen/match.js";
import type { MatchScreenOptions, TerminalMatchers } from "./types.js";

export type MatcherName = keyof TerminalMatchers<unknown>;

/** Takes how to show the arguments. */
type Called = (args?: string) => Call;

const LOGIC = {
  toShow: (called, subject, pattern: Pattern, options?: WaitOptions) =>
    check(called(quote(pattern)), subject, showing(pattern), options),

  toShowLine: (called, subject, row: number, line: Pattern, options?: WaitOptions) =>
    check(called(`${row}, ${quote(line)}`), subject, showingLine(row, line), options),

  toHaveCursorAt: (called, subject, row: number, column: number, options?: WaitOptions) =>
    check(called(`${row}, ${column}`), subject, cursorAt(row, column), options),

  toHaveStyle(
    called,
    subject,
    target: Pattern | Position,
    style: ExpectedStyle,
    options?: WaitOptions,
  ) {
    const call = called(`${isPosition(target) ? JSON.stringify(target) : quote(target)}, …`);
    return check(call, subject, havingStyle(target, style), options);
  },

  toMatchScreen: (called, subject, options: MatchScreenOptions = {}) =>
    matchScreen(called(), subject, options),

  toExitCleanly(called, subject, options: WaitOptions = {}) {
    if (!(subject instanceof Session)) throw new TypeError("toExitCleanly() needs a Session");
    const call = called();
    return onSession(call, subject, () => expectCleanExit(subject, call.negated, options));
  },
} satisfies Record<MatcherName, (called: Called, subject: unknown, ...args: never[]) => Outcome>;

type Matcher = (context: MatcherContext, subject: unknown, args: readonly unknown[]) => Outcome;

/** Each checks its own arguments, which come from a spec that may have no types. */
export const matchers = Object.fromEntries(
  Object.entries(LOGIC).map(([name, logic]): [string, Matcher] => [
    name,
    (context, subject, given) =>
      Reflect.apply(logic, undefined, [
        (args = "") => ({ ...context, name, args }),
        subject,
        ...given,
      ]),
  ]),
) as Record<MatcherName, Matcher>;

/** Resolves if the assertion holds, and rejects with its report if not. */
export async function runMatcher(
  name: MatcherName,
  context: MatcherContext,
  subject: unknown,
  args: readonly unknown[],
): Promise<void> {
  const outcome = matchers[name](context, subject, args);
  if ("done" in outcome) return outcome.done;
  if (!outcome.ok) throw new Error(outcome.message());
}
