import type { MatcherState } from "vitest";
import { currentGrid, isScreen, type Pattern, type Position, quote } from "../model/index.js";
import {
  callSite,
  cursorAt,
  describeExit,
  describeModes,
  describeScreen,
  type Expectation,
  type ExpectedStyle,
  havingStyle,
  isPosition,
  Session,
  showing,
  showingLine,
  type WaitOptions,
} from "../session/index.js";
import { mustBeAwaited, type Verdict } from "./awaited.js";
import { traceAssertion } from "./trace/index.js";

type Outcome = Verdict | Promise<Verdict>;

/** Runs a wait that throws the whole failure itself, so reaching its end is a pass. */
export function onSession(
  state: MatcherState,
  session: Session,
  call: string,
  run: () => Promise<void>,
): Promise<Verdict> {
  const label = `${state.isNot ? "not." : ""}${call}`;
  const site = callSite(onSession);
  const verdict = session
    .assertion(call.replace(/\(.*/s, ""), label, site, run)
    .then(() => ({ pass: !state.isNot, message: () => "" }));
  return mustBeAwaited(state, label, site, verdict);
}

function check(
  state: MatcherState,
  subject: unknown,
  call: string,
  claim: Expectation,
  options: WaitOptions = {},
): Outcome {
  const wanted = !state.isNot;
  const expected = claim.expected(!wanted);
  if (subject instanceof Session) {
    const { screen } = subject;
    const condition = {
      expected,
      sought: claim.sought,
      holds: () => claim.holds(screen) === wanted,
      found: () => claim.found(screen),
    };
    return onSession(state, subject, call, () => subject.until(condition, options));
  }
  if (!isScreen(subject)) {
    throw new TypeError(
      `${call} needs a Session or a Screen${typeof subject === "string" ? ", not its text" : ". For a snapshot, use Screen.from(snapshot)"}.`,
    );
  }
  const message = (): string => {
    const heading = [`Expected ${expected}`, claim.found(subject)].filter(Boolean).join("\n");
    return `${heading}\n\n${describeScreen(currentGrid(subject), claim.sought)}`;
  };
  return traceAssertion(state, subject, call, { pass: claim.holds(subject) ?? !wanted, message });
}

/** What a program must put back before it exits. */
const RESTORED_MODES = [
  "cursorVisible",
  "alternateScreen",
  "mouse",
  "bracketedPaste",
  "kittyKeyboard",
  "modifyOtherKeys",
  "focusEvents",
] as const;

async function expectCleanExit(
  session: Session,
  wanted: boolean,
  options: WaitOptions,
): Promise<void> {
  const status = await session.untilExit(options);
  const modes = describeModes(session.emulator.modes);
  const left = RESTORED_MODES.flatMap((name) => modes[name] ?? []);
  const faults = [
    ...(status.code === 0 ? [] : [`it ${describeExit(status)}`]),
    ...(left.length === 0 ? [] : [`it left on: ${left.join(", ")}`]),
  ];
  if ((faults.length === 0) === wanted) return;
  const expected = `the program ${wanted ? "to" : "not to"} exit cleanly`;
  throw session.failure({ expected }, `, but ${faults.join(", and ") || "it did"}`);
}

export const matchers = {
  toShow(this: MatcherState, subject: unknown, pattern: Pattern, options?: WaitOptions): Outcome {
    return check(this, subject, `toShow(${quote(pattern)})`, showing(pattern), options);
  },

  toShowLine(
    this: MatcherState,
    subject: unknown,
    row: number,
    line: Pattern,
    options?: WaitOptions,
  ): Outcome {
    return check(
      this,
      subject,
      `toShowLine(${row}, ${quote(line)})`,
      showingLine(row, line),
      options,
    );
  },

  toHaveCursorAt(
    this: MatcherState,
    subject: unknown,
    row: number,
    column: number,
    options?: WaitOptions,
  ): Outcome {
    return check(
      this,
      subject,
      `toHaveCursorAt(${row}, ${column})`,
      cursorAt(row, column),
      options,
    );
  },

  toHaveStyle(
    this: MatcherState,
    subject: unknown,
    target: Pattern | Position,
    style: ExpectedStyle,
    options?: WaitOptions,
  ): Outcome {
    const call = `toHaveStyle(${isPosition(target) ? JSON.stringify(target) : quote(target)}, …)`;
    return check(this, subject, call, havingStyle(target, style), options);
  },

  toExitCleanly(this: MatcherState, subject: unknown, options: WaitOptions = {}): Outcome {
    if (!(subject instanceof Session)) throw new TypeError("toExitCleanly() needs a Session");
    return onSession(this, subject, "toExitCleanly()", () =>
      expectCleanExit(subject, !this.isNot, options),
    );
  },
};
