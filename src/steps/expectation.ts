// What the definition of an expectation holds. `expectations/` has one for each.
import { locatorOn, type MatcherName, runMatcher } from "../assert/index.js";
import { defined } from "../files/unless.js";
import type { LocatorData } from "../model/index.js";
import type { Condition, SessionOptions } from "../session/index.js";
import { awaited, subjectCode } from "./code.js";
import { flag, type Rules, type Values } from "./grammar.js";
import type { StepContext } from "./verb.js";

/** What every `expect` may say besides its claim. */
export interface Terms {
  negated: boolean;
  timeout?: number;
}

export interface Expectation<Keys extends Rules, Claim> {
  /** It is the one that is meant when one of these keys is given. */
  chosenBy: readonly string[];
  /** Those, and the keys that may go with them. */
  keys: Keys;
  /** Makes its key a switch in a call, where it says to look for the call's text or regex here. */
  looksIn?: true;
  read(given: Values<Keys>): Claim;
  /** Why it cannot work in a session with these options. */
  needs?(claim: Claim, options: SessionOptions): string | undefined;
  run(claim: Claim, terms: Terms, context: StepContext): Promise<unknown>;
  code(claim: Claim, terms: Terms): string;
}

export const defineExpectation = <Keys extends Rules, const Claim extends { is: string }>(
  expectation: Expectation<Keys, Claim>,
): Expectation<Keys, Claim> => expectation;

/** The call that a spec in JavaScript would make. With no links, `where` is the session. */
export interface MatcherCall {
  is: "matcher";
  name: MatcherName;
  where: LocatorData;
  args: unknown[];
  options?: object;
}

export const matcher = (
  name: MatcherName,
  where: LocatorData,
  args: unknown[] = [],
  options?: object,
): MatcherCall => ({ is: "matcher", name, where, args, options });

export function runCall(
  { name, where, args, options }: MatcherCall,
  { negated, timeout }: Terms,
  { session, site, signal, golden }: StepContext,
): Promise<void> {
  const context = { negated, site: () => site, storedScreen: (label = "") => golden(label) };
  const subject = where.length > 0 ? locatorOn(session, where) : session;
  const last = defined({ ...options, deadline: timeout, signal });
  return runMatcher(name, context, subject, [...args, last]);
}

export const codeOfCall = (
  { name, where, args, options }: MatcherCall,
  { negated, timeout }: Terms,
): string =>
  awaited(`expect(${subjectCode(where)})${negated ? ".not" : ""}.${name}`, args, {
    ...options,
    deadline: timeout,
  });

export const echo = flag.about("The echo of a line that was entered counts too.");

/** An expectation that is one call of a matcher, as most are. */
export const defineMatcher = <Keys extends Rules>(
  expectation: Omit<Expectation<Keys, MatcherCall>, "run" | "code">,
): Expectation<Keys, MatcherCall> => ({
  ...expectation,
  read(given) {
    const call = expectation.read(given);
    return given.echo ? { ...call, options: { ...call.options, echo: true } } : call;
  },
  run: runCall,
  code: codeOfCall,
});

/** Retries a condition that no matcher stands for. `argument` is for its label in a trace. */
export function runCondition(
  type: string,
  argument: string,
  condition: Condition,
  { negated, timeout }: Terms,
  { session, site, signal }: StepContext,
): Promise<void> {
  const label = `${negated ? "not." : ""}${type}(${argument})`;
  return session.assertion({ type, label, site }, () =>
    session.verify({ absence: negated, ...condition }, { deadline: timeout, signal }),
  );
}
