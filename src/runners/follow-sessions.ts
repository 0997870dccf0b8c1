// Ties each session to the tests that use it.
import type { Pending } from "../assert/index.js";
import {
  type CallSite,
  openingListeners,
  openListeners,
  type Session,
  type SessionObserver,
  type SessionOptions,
  Watched,
} from "../session/index.js";
import { type TraceLog, traceSession, tracesAreOn } from "../trace/index.js";
import type { TestRun, UsedSession } from "./test-run.js";

export interface Runner {
  /** The test that the calling code belongs to. */
  currentRun(): TestRun | undefined;
  /** From now on, `useSharedSessions` must be called as each test starts. */
  needsStarts?(): void;
}

let runner: Runner | undefined;

/** Those that were opened outside any test, as in `beforeAll`. A test may only read their screens. */
const shared = new Set<FollowedSession>();

export const currentRun = (): TestRun | undefined => runner?.currentRun();

class FollowedSession implements SessionObserver, UsedSession {
  readonly session: Session;
  readonly log: TraceLog | undefined;
  readonly openedIn = currentRun();
  site: CallSite | undefined;
  #run: TestRun | undefined;

  constructor(session: Session, options: SessionOptions) {
    this.session = session;
    this.log = traceSession(session, options);
    this.useIn(this.openedIn);
    if (this.openedIn) return;
    shared.add(this);
    runner?.needsStarts?.();
  }

  useIn(run: TestRun | undefined): void {
    this.#run = run ?? this.#run;
    run?.use(this);
  }

  action({ site }: { site: CallSite }): undefined {
    this.site = site;
    this.useIn(currentRun());
  }

  specHasFailed(): boolean {
    return this.#run?.test.failure() !== undefined;
  }

  closing(): void {
    shared.delete(this);
    this.#run?.closing(this);
  }
}

export function useSharedSessions(run: TestRun | undefined): void {
  for (const session of shared) session.useIn(run);
}

/** The promise that the spec will get, which fails the test if the spec does not await it. */
export function mustBeAwaited<Value>(
  promise: Promise<Value>,
  pending: Pending,
  chainedSteps = 0,
): Promise<Value> {
  const run = currentRun();
  // Outside a test, a failure that nobody awaits is an unhandled rejection, which fails the run.
  if (!run) return promise;
  if (chainedSteps === 0) {
    const watched = Watched.over(promise, () => {});
    run.mustAwait(watched, pending.label, pending.site);
    return watched;
  }
  const then: Promise<Value>["then"] = (...handlers) =>
    mustBeAwaited(promise.then(...handlers), pending, chainedSteps - 1);
  return { then, catch: (handler) => then(undefined, handler) } as Promise<Value>;
}

export function followSessions(under: Runner): void {
  // A wrong setting fails now, and not in every test.
  tracesAreOn();
  runner = under;
  openingListeners.set("runner", (opening) => currentRun()?.awaitOpening(opening));
  openListeners.set("runner", (session, options) => {
    session.observe(new FollowedSession(session, options));
  });
}
