import type { MatcherState, RunnerTestCase } from "vitest";
import { quote, type Screen } from "../../model/index.js";
import { callSite, openListeners, type Session, type SessionOptions } from "../../session/index.js";
import type { Verdict } from "../awaited.js";
import { NO_TIMEOUT, running } from "../running-test.js";
import { TraceLog } from "./log.js";

/** A property test may open thousands. */
const MAX_SESSIONS = 5;
/** Enough frames to get from a matcher, through vitest, to the spec. */
const MATCHER_DEPTH = 7;
const SWITCH: Record<string, boolean> = { on: true, 1: true, off: false, 0: false };

const logs = new WeakMap<Screen, TraceLog>();
/** The logs of sessions that were opened outside any test, as in `beforeAll`. */
const shared = new Set<TraceLog>();
/** Weakly, since tests are kept to the end of the file, and their failure handlers are not. */
const attempts = new WeakMap<RunnerTestCase, { name: string; used: WeakRef<TraceLog[]> }>();

function tracesAreOn(): boolean {
  const setting = process.env.GHOSTSPEC_TRACES || "on";
  if (Object.hasOwn(SWITCH, setting)) return !!SWITCH[setting];
  throw new Error(`GHOSTSPEC_TRACES must be "on" or "off", not ${quote(setting)}`);
}

/** vitest has every stack trace go 100 frames deep, which is most of what a trace would cost. */
function withStackDepth<Result>(depth: number, run: () => Result): Result {
  const usual = Error.stackTraceLimit;
  Error.stackTraceLimit = depth;
  try {
    return run();
  } finally {
    Error.stackTraceLimit = usual;
  }
}

/** The logs of this attempt at the test, which are written out if it fails. */
function logsOf(test: RunnerTestCase): TraceLog[] {
  const name = `${test.result?.repeatCount ?? 0} ${test.result?.retryCount}`;
  const known = attempts.get(test);
  if (known?.name === name) return known.used.deref() ?? [];
  const used: TraceLog[] = [];
  attempts.set(test, { name, used: new WeakRef(used) });
  const report = async (): Promise<void> => {
    await (await import("./report.js")).reportTraces(test, used);
  };
  try {
    withStackDepth(0, () => test.context.onTestFailed(report, NO_TIMEOUT));
  } catch {
    // vitest refuses from inside onTestFinished, where a session is only being tidied up.
  }
  return used;
}

/** Ties a session to the running test, if there is one. */
function claim(log: TraceLog): boolean {
  const test = running.current;
  if (!test) return false;
  const used = logsOf(test);
  if (!used.includes(log) && used.push(log) > MAX_SESSIONS) {
    // One that is still open may yet be what fails.
    used.splice(
      Math.max(
        0,
        used.findIndex((other) => other.closed),
      ),
      1,
    );
  }
  return true;
}

function claimShared(): void {
  for (const log of shared) {
    if (log.closed) shared.delete(log);
    else claim(log);
  }
}

function observe(session: Session, options: SessionOptions): void {
  if (!tracesAreOn()) return;
  const log: TraceLog = new TraceLog(session, options, () => claim(log));
  session.observe(log);
  logs.set(session.screen, log);
  if (claim(log)) return;
  claimShared();
  shared.add(log);
  running.onStart(claimShared);
}

export function startTracing(): void {
  if (tracesAreOn()) openListeners.set("traces", observe);
  else openListeners.delete("traces");
}

/** Adds a matcher that answered at once to the trace of the session whose screen it read. */
export function traceAssertion<Result extends Verdict>(
  { isNot }: MatcherState,
  screen: Screen,
  call: string,
  verdict: Result,
): Result {
  const log = logs.get(screen);
  if (!log) return verdict;
  const label = `${isNot ? "not." : ""}${call}`;
  const site = withStackDepth(MATCHER_DEPTH, () => callSite(traceAssertion));
  const end = log.action({ kind: "assertion", type: call.replace(/\(.*/s, ""), label, site });
  end(verdict.pass === !isNot ? undefined : verdict.message());
  return verdict;
}
