import { type CellSpan, currentGrid } from "../model/index.js";
import { secretsOf } from "../secrets/index.js";
import {
  type CallSite,
  type Condition,
  deadlineOf,
  describeScreen,
  type Session,
  type WaitOptions,
} from "../session/index.js";
import { traceAssertion } from "../trace/index.js";
import type { Compared } from "../trace/stored-step.js";
import type { Claim } from "./claims.js";
import { withColorHint } from "./color-hint.js";
import type { StoredScreen } from "./screen/stored-screen.js";
import type { Subject } from "./subject.js";

/** What a front end tells a matcher. */
export interface MatcherContext {
  negated: boolean;
  /** The spec's line. It is asked for at most once, before the matcher returns. */
  site(): CallSite;
  storedScreen(name: string | undefined): StoredScreen;
}

/** One use of a matcher. */
export interface Call extends MatcherContext, Subject {
  name: string;
  /** As the spec wrote it: `not.toShow("ready")`. */
  label(): string;
  /** Whether the answer may depend on colours. */
  readsStyles: boolean;
}

/** The answer about a screen. `ok` has taken negation into account. */
export interface Verdict {
  ok: boolean;
  message(): string;
  /** For a runner that can show a diff. */
  diff?: Compared;
  /** For the trace. */
  compared?: Compared;
}

/** An assertion on a session. `done` rejects with the whole report. */
export interface Pending {
  label: string;
  site: CallSite;
  done: Promise<void>;
}

export type Outcome = Verdict | Pending;

export const WAIT_OPTIONS = ["deadline", "signal"];

export function sessionOf({ name, session, locator }: Call): Session {
  if (session && !locator) return session;
  throw new TypeError(`${name}() needs a Session`);
}

const stepOf = (call: Call) => ({ type: call.name, label: call.label(), site: call.site() });

export function onSession(call: Call, session: Session, run: () => Promise<void>): Pending {
  const step = stepOf(call);
  const hinted = call.readsStyles && !session.command ? () => withColorHint(run(), step.site) : run;
  return { ...step, done: session.assertion(step, hinted) };
}

/** Waits for something about a session that is not on its screen. */
export function retry(call: Call, condition: Condition, options?: WaitOptions): Pending {
  const session = sessionOf(call);
  return onSession(call, session, () =>
    session.verify({ absence: call.negated, ...condition }, options),
  );
}

export function onScreen(call: Call, given: Verdict, marks?: readonly CellSpan[]): Verdict {
  const verdict = { ...given, message: () => secretsOf(call.screen).mask(given.message()) };
  const end = traceAssertion(call.screen, () => stepOf(call));
  const { ok, compared } = verdict;
  end?.(ok ? undefined : { message: verdict.message(), details: { marks, compared } });
  return verdict;
}

export function conditionFor({ screen, negated }: Call, claim: Claim): Condition {
  return {
    expected: claim.expected(negated),
    sought: claim.sought,
    holds: () => claim.holds(screen) === !negated,
    absence: negated || claim.absence,
    heldOn: (before) => (claim.held ?? claim.holds)(before) === true,
    found: () => claim.found(screen, negated),
    marks: () => claim.marks?.(screen) ?? [],
  };
}

/** Retries a claim on a session, or answers it at once on a screen. */
export function check(call: Call, claim: Claim, options: WaitOptions = {}): Outcome {
  const { session, screen } = call;
  const condition = conditionFor(call, claim);
  if (session) return onSession(call, session, () => session.verify(condition, options));
  // Nothing waits here, but a second text in the place of the options must not pass unread.
  deadlineOf(options, 0);
  const ok = condition.holds();
  const marks = ok ? undefined : condition.marks?.();
  const message = (): string => {
    const heading = [`Expected ${condition.expected}`, condition.found?.()].filter(Boolean);
    return `${heading.join("\n")}\n\n${describeScreen(secretsOf(screen).grid(currentGrid(screen)), claim.sought, marks)}`;
  };
  return onScreen(call, { ok, message }, marks);
}
