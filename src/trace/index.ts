// A trace is the recent past of a session, kept in case its test fails. `log` keeps the events,
// `steps` finds the spec's steps in them, `replay` makes a dump of both, and `stored-step` is the
// shape that the dump holds. No test runner is known here.
import { quote, type Screen } from "../model/index.js";
import type { Session, SessionAction, SessionOptions } from "../session/index.js";
import { TraceLog } from "./log.js";

export type { TraceLog };

const SWITCH: Record<string, boolean> = { on: true, 1: true, off: false, 0: false };

const logs = new WeakMap<Screen, TraceLog>();

export function tracesAreOn(): boolean {
  const setting = process.env.GHOSTSPEC_TRACES || "on";
  if (Object.hasOwn(SWITCH, setting)) return !!SWITCH[setting];
  throw new Error(`GHOSTSPEC_TRACES must be "on" or "off", not ${quote(setting)}`);
}

/** Starts the log of a session that was just opened with these options, unless traces are off. */
export function traceSession(session: Session, options: SessionOptions): TraceLog | undefined {
  if (!tracesAreOn()) return undefined;
  const log = new TraceLog(session, options);
  session.observe(log);
  logs.set(session.screen, log);
  return log;
}

export const isTraced = (screen: Screen): boolean => logs.has(screen);

/** Begins a step in the trace of the session that has this screen, if any. The result ends it. */
export function traceAssertion(
  screen: Screen,
  assertion: () => Omit<SessionAction, "kind">,
): ((error?: unknown) => void) | undefined {
  return logs.get(screen)?.action({ kind: "assertion", ...assertion() });
}

/** Begins a step of a YAML spec, which the trace lists in place of its actions. The result ends it. */
export function traceWrittenStep(
  { screen }: Session,
  step: () => SessionAction,
): ((error?: unknown) => void) | undefined {
  return logs.get(screen)?.action(step(), true);
}
