import {
  describeGiven,
  type ExpectedStyle,
  isLocator,
  isRecord,
  type Locator,
  type Pattern,
  type Position,
} from "../model/index.js";
import { isPosition, type Session, showing, type WaitOptions } from "../session/index.js";
import { type Claim, cursorAt, havingStyle, showingLine } from "./claims.js";
import { checkEnding, expectCleanExit, expectExit } from "./exit.js";
import {
  beingStyled,
  beingVisible,
  havingCount,
  havingStyleInside,
  havingText,
  showingInside,
} from "./locator-claims.js";
import { type Call, check, type MatcherContext, type Outcome, onSession } from "./outcome.js";
import { printing } from "./printed.js";
import { matchScreen } from "./screen/match.js";
import { subjectOf } from "./subject.js";
import type { MatchScreenOptions, TerminalMatchers } from "./types.js";

export type MatcherName = keyof TerminalMatchers<unknown>;

function locatorOf({ name, locator }: Call): Locator {
  if (locator) return locator;
  throw new TypeError(`${name} needs a locator, such as session.getByText("Done")`);
}

function sessionOf({ name, session, locator }: Call): Session {
  if (session && !locator) return session;
  throw new TypeError(`${name}() needs a Session`);
}

function wholeScreen(call: Call): Call {
  if (!call.locator) return call;
  throw new TypeError(
    `${call.name} counts from the corner of a Session or a Screen, not a locator`,
  );
}

function styleClaim(
  { locator }: Call,
  target: Pattern | Position | Locator,
  style: ExpectedStyle,
): Claim {
  if (isLocator(target)) {
    if (locator) throw new TypeError("toHaveStyle takes one locator. Chain the two into one.");
    return beingStyled(target, style);
  }
  if (!locator) return havingStyle(target, style);
  const inner = isPosition(target)
    ? locator.region({ row: target.row, column: target.column, rows: 1, columns: 1 })
    : locator.getByText(target);
  return havingStyleInside(locator, inner, style);
}

const LOGIC = {
  toShow: (call, text: Pattern, options?: WaitOptions) =>
    check(call, call.locator ? showingInside(call.locator, text) : showing(text), options),

  toShowLine: (call, row: number, line: Pattern, options?: WaitOptions) =>
    check(wholeScreen(call), showingLine(row, line), options),

  toHaveCursorAt: (call, row: number, column: number, options?: WaitOptions) =>
    check(wholeScreen(call), cursorAt(row, column), options),

  toHaveStyle(
    call,
    first: Pattern | Position | Locator | ExpectedStyle,
    second?: object,
    options?: WaitOptions,
  ) {
    // A locator is its own target, so the style may come first.
    if (call.locator && isRecord(first) && !isPosition(first) && !isLocator(first)) {
      return check(call, beingStyled(call.locator, first), second);
    }
    return check(call, styleClaim(call, first as Pattern, second as ExpectedStyle), options);
  },

  toBeVisible: (call, options?: WaitOptions) => check(call, beingVisible(locatorOf(call)), options),

  toHaveText: (call, text: Pattern, options?: WaitOptions) =>
    check(call, havingText(locatorOf(call), text), options),

  toHaveCount: (call, count: number, options?: WaitOptions) =>
    check(call, havingCount(locatorOf(call), count), options),

  toMatchScreen: (call, options: MatchScreenOptions = {}) => matchScreen(call, options),

  toHavePrinted(call, text: Pattern, options?: WaitOptions) {
    const session = sessionOf(call);
    const condition = printing(session, text, call.negated);
    return onSession(call, session, () => session.until(condition, options));
  },

  toExitCleanly(call, options: WaitOptions = {}) {
    const session = sessionOf(call);
    return onSession(call, session, () => expectCleanExit(session, call.negated, options));
  },

  toExitWith(call, ending: number | NodeJS.Signals, options: WaitOptions = {}) {
    const session = sessionOf(call);
    checkEnding(ending);
    return onSession(call, session, () => expectExit(session, ending, call.negated, options));
  },
} satisfies Record<MatcherName, (call: Call, ...args: never[]) => Outcome>;

/** Options are left out, and a style is too long to list. */
function describeArguments(name: string, args: readonly unknown[]): string {
  const shown = args.flatMap((given) => {
    if (isLocator(given)) return String(given);
    if (isPosition(given)) return JSON.stringify(given);
    return given === undefined || isRecord(given) ? [] : describeGiven(given);
  });
  return [...shown, ...(name === "toHaveStyle" ? ["…"] : [])].join(", ");
}

type Matcher = (context: MatcherContext, subject: unknown, args: readonly unknown[]) => Outcome;

/** Each checks its own arguments, which come from a spec that may have no types. */
export const matchers = Object.fromEntries(
  Object.entries(LOGIC).map(([name, logic]): [string, Matcher] => [
    name,
    (context, given, args) => {
      const subject = subjectOf(name, given);
      const label = (): string =>
        `${subject.locator ? `expect(${subject.locator}).` : ""}${context.negated ? "not." : ""}` +
        `${name}(${describeArguments(name, args)})`;
      return Reflect.apply(logic, undefined, [{ ...context, ...subject, name, label }, ...args]);
    },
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
