import { currentGrid, freezeGrid, type Grid, holdsScreen, reportScreen } from "../model/index.js";
import { Secrets } from "../secrets/index.js";
import { type CallSite, type Session, thrownAt, type Watched } from "../session/index.js";
import type { TraceLog } from "../trace/index.js";
import type { TestIdentity } from "./test-identity.js";

/** An error as a runner keeps it for its reporters. Changing it changes the report. */
export interface TestError {
  message?: string;
  stack?: string;
}

/** What an adapter knows of one attempt at a test. */
export interface RunnerTest {
  identity(): TestIdentity;
  /** The error that has failed it so far. */
  failure(): { error: TestError; timedOut: boolean } | undefined;
  /** All that it has kept for its reporters, as of soft assertions, hooks and earlier attempts. */
  errors?(): readonly unknown[];
}

/** A session, as the tests that use it see it. */
export interface UsedSession {
  readonly session: Session;
  readonly log: TraceLog | undefined;
  readonly openedIn: TestRun | undefined;
  /** The line of its latest action. */
  readonly site: CallSite | undefined;
}

/** A property test may open thousands. */
const MAX_TRACES = 5;

function replaceMessage(error: TestError, message: string): void {
  // Some reporters print the stack, which begins with its own copy of the message or, for a
  // timeout, with a placeholder.
  const copy = error.message && error.stack?.includes(error.message) ? error.message : /(?<=: ).*/;
  error.stack = error.stack?.replace(copy, () => message);
  error.message = message;
}

/** When a spec fails and then its `await using` does, the error that wraps both says neither. */
function revealSuppressed(
  wrapper: TestError & { suppressed?: TestError; error?: TestError },
): void {
  const [first, second] = [wrapper.suppressed?.message, wrapper.error?.message];
  if (first && second) replaceMessage(wrapper, `${first}\n\nThen, at the close: ${second}`);
}

/** One attempt at a test, under any runner: the sessions that it used, and what its end means for them. */
export class TestRun {
  readonly test: RunnerTest;
  readonly #open = new Set<UsedSession>();
  readonly #logs: TraceLog[] = [];
  /** The last screens of sessions that have no trace to take them from. */
  readonly #screens: { grid: Grid; secrets: Secrets }[] = [];
  readonly #secrets = new Set<Secrets>();
  readonly #assertions: { promise: Watched<unknown>; label: string; site: CallSite }[] = [];
  #opening = 0;

  constructor(test: RunnerTest) {
    this.test = test;
  }

  use(used: UsedSession): void {
    if (this.#open.has(used)) return;
    this.#open.add(used);
    this.#secrets.add(used.session.secrets);
    // The checks use a session once more after the test has ended.
    if (!used.log || this.#logs.includes(used.log)) return;
    if (this.#logs.push(used.log) <= MAX_TRACES) return;
    // One that is still open may yet be what fails.
    const oldestClosed = this.#logs.findIndex((log) => log.closed);
    this.#logs.splice(Math.max(0, oldestClosed), 1);
  }

  /** A hook may close a session after the timeout, and its screen would be lost. */
  closing(used: UsedSession): void {
    if (!this.#open.delete(used)) return;
    this.#keepScreen(used);
    this.#explainTimeout(used);
  }

  /** A session whose setup is still running has not been heard of in any other way. */
  awaitOpening(opening: Promise<unknown>): void {
    const end = (): void => void this.#opening--;
    this.#opening++;
    opening.then(end, end);
  }

  mustAwait(promise: Watched<unknown>, label: string, site: CallSite): void {
    this.#assertions.push({ promise, label, site });
  }

  /** Call it when the test is over. It throws if the test passed only because it did not wait. */
  finish(): Promise<unknown> | undefined {
    const open = [...this.#open];
    const own = open.filter(({ openedIn }) => openedIn === this);
    const forgotten = this.#assertions.splice(0).find(({ promise }) => !promise.observed);
    const failure = this.test.failure();
    this.#open.clear();
    // An attempt that is retried saves no trace, and its errors are still reported.
    if (failure) this.#mask(failure.error, []);
    if (failure?.timedOut) {
      for (const used of open) this.#explainTimeout(used);
      for (const { log } of own) log?.closing();
      return Promise.all(own.map(({ session }) => session.abort()));
    }
    if (failure) {
      for (const used of open) this.#keepScreen(used);
      return undefined;
    }
    if (forgotten) {
      const message = `${forgotten.label} was not awaited. Put \`await\` before its \`expect\`.`;
      throw thrownAt(new Error(message), forgotten.site);
    }
    if (this.#opening === 0 && !own.some(({ session }) => session.closesItself)) {
      // A session that is closed later, or never, answers to this test all the same.
      const checked = own.map(({ session, site = {} }) => session.runChecks(site));
      return checked.length > 0 ? Promise.all(checked) : undefined;
    }
    throw new Error(
      "The test ended while Session.open(options, fn) was running. Put `await` before it.",
    );
  }

  /** If the test has failed, writes its traces. Its error, or else `thrown`, gets their paths and a screen. */
  async saveTraces(thrown?: Error): Promise<void> {
    const [logs, kept] = [this.#logs.splice(0), this.#screens.splice(0)];
    const failure = this.test.failure() ?? (thrown && { error: thrown, timedOut: false });
    if (!failure) return;
    const { error, timedOut } = failure;
    revealSuppressed(error);
    this.#mask(error, logs);
    if (logs.length + kept.length === 0) return;
    const { message = "", stack } = error;
    const { saveTraces } = await import("./save-traces.js");
    const saved = await saveTraces(this.test.identity(), logs, { message, stack, timedOut });
    // Any other assertion, such as toBe, says nothing of what the program showed.
    const screens = holdsScreen(message)
      ? []
      : [...saved.screens, ...kept.map(({ grid, secrets }) => secrets.grid(grid))];
    const parts = [message.trimEnd(), ...screens.map((grid) => reportScreen(grid))];
    if (saved.lines.length > 0) parts.push(saved.lines.join("\n"));
    if (parts.length === 1) return;
    replaceMessage(error, parts.join("\n\n"));
    if (kept.length > 0) this.#mask(error, []);
  }

  #keepScreen({ session, log }: UsedSession): void {
    if (log || session.emulator.closed) return;
    const grid = freezeGrid(currentGrid(session.screen));
    if (this.#screens.push({ grid, secrets: session.secrets }) > MAX_TRACES) this.#screens.shift();
  }

  /** Any assertion may quote the screen, and one session may show what was typed in another. */
  #mask(error: TestError, logs: readonly TraceLog[]): void {
    if (this.#secrets.size === 0) return;
    const all = new Secrets([]);
    for (const secrets of this.#secrets) all.share(secrets);
    for (const log of logs) if (this.#secrets.size > 1) log.secrets.share(all);
    for (const one of new Set([error, ...(this.test.errors?.() ?? [])])) all.maskError(one);
  }

  /** A runner's timeout names no cause. It ties with a command's deadline, so it is a usual failure. */
  #explainTimeout({ session, site }: UsedSession): void {
    const failure = this.test.failure();
    if (!failure?.timedOut) return;
    const { error } = failure;
    const waits = session.describeWaits(", but the test ended first");
    const heading = (error.message ?? "").replace(/\n.*long-running test.*/, "");
    replaceMessage(error, `${heading}\n\n${waits.join("\n\n") || session.report()}`);
    const frames = site?.stack?.replace(/^.*/, "");
    if (waits.length > 0 && frames) error.stack = `Error: ${error.message}${frames}`;
  }
}
