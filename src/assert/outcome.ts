import { currentGrid, isScreen, type Screen } from "../model/index.js";
import {
  type CallSite,
  describeScreen,
  type Expectation,
  Session,
  type WaitOptions,
} from "../session/index.js";
import { traceAssertion } from "../trace/index.js";
import type { StoredScreen } from "./screen/stored-screen.js";

/** What a front end tells a matcher. */
export interface MatcherContext {
  negated: boolean;
  /** The spec's line. It is asked for at most once, before the matcher returns. */
  site(): CallSite;
  storedScreen(name: string | undefined): StoredScreen;
}

/** One use of a matcher. `args` is for people, as in `toShow("ready")`. */
export interface Call extends MatcherContext {
  name: string;
  args: string;
}

/** The answer about a screen. `ok` has taken negation into account. */
export interface Verdict {
  ok: boolean;
  message(): string;
  /** For a runner that can show a diff. */
  diff?: { actual: string; expected: string };
}

/** An assertion on a session. `done` rejects with the whole report. */
export interface Pending {
  label: string;
  site: CallSite;
  done: Promise<void>;
}

export type Outcome = Verdict | Pending;

const labelOf = ({ negated, name, args }: Call): string =>
  `${negated ? "not." : ""}${name}(${args})`;

export function onSession(call: Call, session: Session, run: () => Promise<void>): Pending {
  const [label, site] = [labelOf(call), call.site()];
  return { label, site, done: session.assertion(call.name, label, site, run) };
}

export function onScreen(call: Call, screen: Screen, verdict: Verdict): Verdict {
  traceAssertion(screen, () => ({ type: call.name, label: labelOf(call), site: call.site() }))?.(
    verdict.ok ? undefined : verdict.message(),
  );
  return verdict;
}

export function screenOf({ name }: Call, subject: unknown): Screen {
  if (isScreen(subject)) return subject;
  const advice =
    typeof subject === "string" ? ", not its text" : ". For a snapshot, use Screen.from(snapshot)";
  throw new TypeError(`${name} needs a Session or a Screen${advice}.`);
}

/** Retries a claim on a session, or answers it at once on a screen. */
export function check(
  call: Call,
  subject: unknown,
  claim: Expectation,
  options: WaitOptions = {},
): Outcome {
  const screen = subject instanceof Session ? subject.screen : screenOf(call, subject);
  const expected = claim.expected(call.negated);
  const holds = (): boolean => claim.holds(screen) === !call.negated;
  const found = (): string => claim.found(screen);
  if (subject instanceof Session) {
    const condition = { expected, sought: claim.sought, holds, found };
    return onSession(call, subject, () => subject.until(condition, options));
  }
  const message = (): string => {
    const heading = [`Expected ${expected}`, found()].filter(Boolean).join("\n");
    return `${heading}\n\n${describeScreen(currentGrid(screen), claim.sought)}`;
  };
  return onScreen(call, screen, { ok: holds(), message });
}
