// The `wait` and `expect` calls, as the library's matchers.
import { locatorOn, runMatcher } from "../assert/index.js";
import { type Check, matcherFor } from "../codegen/steps.js";
import { defined } from "../files/unless.js";
import { callSite, type Session, type WaitOptions } from "../session/index.js";
import { CallError, type CallOf, checkRegex } from "./calls.js";
import type { KeptSession } from "./kept-session.js";
import { GLANCE } from "./readiness.js";
import type { Reply } from "./reply.js";

function checkOf({ verb, name, not, printed, ...given }: CallOf<"wait">): Check | null {
  const { text, regex, exit, timeout, ...narrowing } = defined(given);
  checkRegex(regex);
  if (text !== undefined && regex !== undefined)
    throw new CallError("give text or a regex, not both");
  const pattern = regex === undefined ? text : { regex };
  const narrows = Object.values(narrowing).some((value) => value !== false);
  if (exit !== undefined) {
    if (pattern || narrows || not || printed) throw new CallError("exit is a check of its own");
    return defined({ exit, timeout });
  }
  if (printed) {
    if (!pattern || narrows) throw new CallError("printed takes text or a regex, and no place");
    return defined({ printed: pattern, negated: not, timeout });
  }
  if (pattern || narrowing.pane) return defined({ ...given, negated: not });
  if (narrows || not) throw new CallError("give the text to look for, or a pane");
  return null;
}

async function verify(session: Session, check: Check, options: WaitOptions): Promise<void> {
  const { name, subject, args } = matcherFor(check);
  if (name === "waitForExit") return void (await session.waitForExit(options));
  const context = {
    negated: !!check.negated,
    site: () => callSite(verify),
    storedScreen(): never {
      throw new Error("a session stores no screens");
    },
  };
  const on = subject.length > 0 ? locatorOn(session, subject) : session;
  await runMatcher(name, context, on, [...args, options]);
}

export async function wait(
  kept: KeptSession,
  call: CallOf<"wait">,
  signal: AbortSignal,
): Promise<Reply> {
  const { session, readiness, journal } = kept;
  const check = checkOf(call);
  const deadline = call.timeout ?? session.deadline;
  if (check) {
    // An absence would hold on a screen that the program has yet to paint.
    if (check.negated || check.count === 0) await readiness.reaction({ signal });
    await verify(session, check, { deadline, signal });
    journal.current.checks.push(check);
  } else {
    const { state } = await readiness.reaction({ asleep: deadline, working: deadline, signal });
    if (state === "busy") {
      throw session.failure(
        { expected: "the program to wait for input or to exit" },
        `, but it was still busy after ${deadline} ms`,
      );
    }
  }
  return kept.reply({ signal, ...(check && { asleep: GLANCE }) });
}
