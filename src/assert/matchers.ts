import {
  checkOptionNames,
  describeGiven,
  type ExpectedStyle,
  isLocator,
  isRecord,
  type Locator,
  locatorParts,
  type Pattern,
  type Position,
} from "../model/index.js";
import { isPosition, type WaitOptions } from "../session/index.js";
import { type Claim, cursorAt, havingStyle, showing, showingLine } from "./claims.js";
import { checkEnding, expectCleanExit, expectExit } from "./exit.js";
import { failable } from "./failable.js";
import { expectFile, type FileArguments } from "./file.js";
import { havingLines, type Lines, type LinesOptions } from "./lines.js";
import {
  beingStyled,
  beingVisible,
  havingCount,
  havingStyleInside,
  havingText,
  showingInside,
} from "./locator-claims.js";
import {
  type Call,
  check,
  type MatcherContext,
  type Outcome,
  onSession,
  type Pending,
  retry,
  sessionOf,
  WAIT_OPTIONS,
} from "./outcome.js";
import { expectPrinted } from "./printed.js";
import { type ReadOptions, read } from "./read-screen.js";
import type { Reader } from "./reader.js";
import { matchScreen } from "./screen/match.js";
import { expectShown } from "./shown.js";
import { stateCondition, type TerminalState } from "./state.js";
import { subjectOf } from "./subject.js";
import { holdingTable, type Table } from "./table.js";
import type { MatchScreenOptions } from "./types.js";

function locatorOf({ name, locator }: Call): Locator {
  if (locator) return locator;
  throw new TypeError(`${name} needs a locator, such as session.getByText("Done")`);
}

function wholeScreen(call: Call): Call {
  if (!call.locator) return call;
  throw new TypeError(
    `${call.name} counts from the corner of a Session or a Screen, not a locator`,
  );
}

function styleClaim(
  reader: Reader,
  { locator }: Call,
  target: Pattern | Position | Locator,
  style: ExpectedStyle,
): Claim {
  if (isLocator(target)) {
    if (locator) throw new TypeError("toHaveStyle takes one locator. Chain the two into one.");
    return beingStyled(reader, target, style);
  }
  if (!locator) return havingStyle(reader, target, style);
  const inner = isPosition(target)
    ? locator.region({ row: target.row, column: target.column, rows: 1, columns: 1 })
    : locator.getByText(target);
  return havingStyleInside(reader, locator, inner, style);
}

type StyleArguments =
  | [style: ExpectedStyle, options?: ReadOptions]
  | [target: Pattern | Position | Locator, style: ExpectedStyle, options?: ReadOptions];

/**
 * The one definition of each matcher. Its comment and its arguments after `call` are what a spec
 * sees, and every runner's adapter and types are made from this table.
 */
export const DEFINITIONS = {
  /** The screen, or the locator's one match, shows this text or RegExp somewhere. */
  toShow: (call: Call, text: Pattern, options?: ReadOptions): Outcome =>
    read(
      call,
      (reader) =>
        call.locator ? showingInside(reader, call.locator, text) : showing(reader, text),
      options,
    ),

  /** The whole row is this text, or matches this RegExp. Row -1 is the bottom one. */
  toShowLine: (call: Call, row: number, line: Pattern, options?: ReadOptions): Outcome =>
    read(wholeScreen(call), (reader) => showingLine(reader, row, line), options),

  /** The rows of the screen or the locator are these, in order, with no others. */
  toHaveLines(call: Call, lines: Lines, options: LinesOptions = {}): Outcome {
    checkOptionNames("toHaveLines", options, ["selected", "echo", ...WAIT_OPTIONS]);
    const { selected, ...wait } = options;
    return read(call, (reader) => havingLines(reader, call.locator, lines, selected), wait);
  },

  /** The table on the screen, or at the locator's one match, has these cells. The header is first. */
  toHaveTable: (call: Call, rows: Table, options?: ReadOptions): Outcome =>
    read(call, (reader) => holdingTable(reader, call.locator, rows), options),

  /** The cursor is visible at this cell. */
  toHaveCursorAt: (call: Call, row: number, column: number, options?: WaitOptions): Outcome =>
    check(wholeScreen(call), cursorAt(row, column), options),

  /** The cell, every cell of some match of the text, or all of the locator's one match has this style. */
  toHaveStyle(call: Call, ...[first, second, options]: StyleArguments): Outcome {
    // A locator is its own target, so the style may come first.
    const { locator } = call;
    if (locator && isRecord(first) && !isPosition(first) && !isLocator(first)) {
      const claimOf = (reader: Reader): Claim => beingStyled(reader, locator, first);
      return read(call, claimOf, second as ReadOptions, { style: first });
    }
    const style = second as ExpectedStyle;
    const claimOf = (reader: Reader): Claim => styleClaim(reader, call, first as Pattern, style);
    return read(call, claimOf, options, { style, target: isLocator(first) ? first : locator });
  },

  /** The locator has a match. */
  toBeVisible: (call: Call, options?: ReadOptions): Outcome =>
    read(call, (reader) => beingVisible(reader, locatorOf(call)), options),

  /** The locator's one match is this text, whatever its blanks, or has a match of this RegExp. */
  toHaveText: (call: Call, text: Pattern, options?: ReadOptions): Outcome =>
    read(call, (reader) => havingText(reader, locatorOf(call), text), options),

  /** The locator has this many matches. */
  toHaveCount: (call: Call, count: number, options?: ReadOptions): Outcome =>
    read(call, (reader) => havingCount(reader, locatorOf(call), count), options, {
      absence: count === 0,
    }),

  /** The screen, or the locator's one match, is as it was stored: text, cursor and styles. */
  toMatchScreen: (call: Call, options: MatchScreenOptions = {}): Outcome =>
    matchScreen(call, options),

  /** The session's transcript has this text or RegExp, even if it has scrolled away. */
  toHavePrinted: (call: Call, text: Pattern, options?: ReadOptions): Pending =>
    expectPrinted(call, text, options),

  /** Some whole frame since the start showed this text or RegExp, however briefly. */
  toHaveShown: (call: Call, text: Pattern, options?: ReadOptions): Pending =>
    expectShown(call, text, options),

  /** The terminal has this title, count of bells, clipboard, cursor shape or screen. */
  toHaveState: (call: Call, state: TerminalState, options?: WaitOptions): Pending =>
    retry(call, stateCondition(sessionOf(call).emulator, state, call.negated), options),

  /** The program's directory has this file, which is all this text or has a match of this RegExp. */
  toHaveFile: (call: Call, path: string, ...rest: FileArguments): Pending =>
    expectFile(call, path, ...rest),

  /** The program exits with code 0 and leaves the terminal as it found it. */
  toExitCleanly(call: Call, options: WaitOptions = {}): Pending {
    const session = sessionOf(call);
    return onSession(call, session, () => expectCleanExit(session, call.negated, options));
  },

  /** The program exits with this code, or is ended by this signal. */
  toExitWith(call: Call, ending: number | NodeJS.Signals, options: WaitOptions = {}): Pending {
    const session = sessionOf(call);
    checkEnding(ending);
    return onSession(call, session, () => expectExit(session, ending, call.negated, options));
  },
};

export type MatcherName = keyof typeof DEFINITIONS;

/** Options are left out, and a style, a state or a list is too long to show. */
function describeArguments(name: string, args: readonly unknown[]): string {
  const shown = args.flatMap((given) => {
    if (isLocator(given)) return String(given);
    if (isPosition(given)) return JSON.stringify(given);
    if (Array.isArray(given)) return "[…]";
    return given === undefined || isRecord(given) ? [] : describeGiven(given);
  });
  return [...shown, ...(["toHaveStyle", "toHaveState"].includes(name) ? ["…"] : [])].join(", ");
}

function isAboutStyles(name: string, locator: Locator | undefined): boolean {
  if (["toHaveStyle", "toMatchScreen", "toHaveLines"].includes(name)) return true;
  const links = locator ? locatorParts(locator).links : [];
  return links.some((link) => "style" in link || ["highlighted", "focused"].includes(link.type));
}

type Matcher = (context: MatcherContext, subject: unknown, args: readonly unknown[]) => Outcome;

/** Each checks its own arguments, which come from a spec that may have no types. */
export const matchers = Object.fromEntries(
  Object.entries(DEFINITIONS).map(([name, logic]): [string, Matcher] => [
    name,
    (context, given, args) => {
      const subject = subjectOf(name, given);
      // These two also need their place or their style, so they can fail with any pattern.
      if (name !== "toHaveText" && name !== "toHaveStyle") args.forEach(failable);
      const label = (): string =>
        `${subject.locator ? `expect(${subject.locator}).` : ""}${context.negated ? "not." : ""}` +
        `${name}(${describeArguments(name, args)})`;
      const readsStyles = isAboutStyles(name, subject.locator);
      const call: Call = { ...context, ...subject, name, label, readsStyles };
      return Reflect.apply(logic, undefined, [call, ...args]);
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
