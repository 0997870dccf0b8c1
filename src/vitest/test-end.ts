// What a test's end means for the sessions that are still open in it.
import type { RunnerTestCase } from "vitest";
import {
  type CallSite,
  openListeners,
  type Session,
  type SessionObserver,
} from "../session/index.js";
import { NO_TIMEOUT, running } from "./running-test.js";
import { replaceMessage } from "./test-error.js";

const openIn = new WeakMap<RunnerTestCase, Set<OpenSession>>();

function sessionsOf(test: RunnerTestCase): Set<OpenSession> {
  const known = openIn.get(test);
  if (known) return known;
  const sessions = new Set<OpenSession>();
  const finish = (): void => {
    openIn.delete(test);
    for (const session of sessions) session.explainTimeout(test);
    if (test.result?.state === "fail" || ![...sessions].some(({ owner }) => owner === test)) return;
    throw new Error(
      "The test ended while Session.open(options, fn) was running. Put `await` before it.",
    );
  };
  try {
    test.context.onTestFinished(finish, NO_TIMEOUT);
    openIn.set(test, sessions);
  } catch {
    // vitest refuses from inside onTestFinished, where a session is only being tidied up.
  }
  return sessions;
}

class OpenSession implements SessionObserver {
  /** The test that must not end before this session does. */
  readonly owner: RunnerTestCase | undefined;
  readonly #session: Session;
  #test: RunnerTestCase | undefined;
  #site: CallSite | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.#claim();
    this.owner = session.closesItself ? this.#test : undefined;
  }

  action({ site }: { site: CallSite }): undefined {
    this.#site = site;
    this.#claim();
  }

  closing(): void {
    if (this.#test && openIn.get(this.#test)?.delete(this)) this.explainTimeout(this.#test);
  }

  /** vitest's timeout names no cause. It ties with a command's deadline, so it is a usual failure. */
  explainTimeout(test: RunnerTestCase): void {
    const error = test.result?.errors?.at(-1);
    const session = this.#session;
    if (!error?.message?.startsWith("Test timed out") || session.emulator.closed) return;
    const waits = session.describeWaits(", but the test ended first");
    const heading = error.message.replace(/\nIf this is a long-running test.*/, "");
    replaceMessage(error, `${heading}\n\n${waits.join("\n\n") || session.report()}`);
    const frames = this.#site?.stack?.replace(/^.*/, "");
    if (waits.length > 0 && frames) error.stack = `Error: ${error.message}${frames}`;
  }

  #claim(): void {
    const test = running.current;
    if (!test) return;
    this.#test = test;
    sessionsOf(test).add(this);
  }
}

export function watchTestEnds(): void {
  openListeners.set("testEnd", (session) => session.observe(new OpenSession(session)));
}
