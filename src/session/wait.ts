import { after, now } from "../live/clock.js";
import type { CellSpan, Pattern } from "../model/index.js";
import { Timeout, WaitError, type WaitFailure } from "./errors.js";
import { describeExit, describeSession, frozenScreen } from "./report.js";
import type { SessionState } from "./state.js";

export interface Condition {
  /** Completes "Expected …". */
  expected: string;
  holds(): boolean;
  /** What is there instead, as a line of the failure. */
  found?(): string;
  /** The cells to point at, on the printed screen and in the trace. */
  marks?(): readonly CellSpan[];
  /** A last paragraph for the failure. */
  footer?(): string;
  /** The text that should be on the screen, for the nearest match and the hints. */
  sought?: Pattern;
  /** For a condition that can change with no output: in how many milliseconds to look again. */
  lookAgainIn?(): number;
}

/** What a failure says of a condition. */
export type Expectation = Omit<Condition, "holds">;

export function checkDeadline(name: string, milliseconds: number): void {
  if (typeof milliseconds === "number" && milliseconds >= 0) return;
  throw new RangeError(`${name} must be a number of milliseconds, 0 or more, not ${milliseconds}`);
}

function failureMessage(state: SessionState, condition: Expectation, reason: string): string {
  const found = condition.found?.();
  return [
    `Expected ${condition.expected}${reason}`,
    ...(found ? [found] : []),
    "",
    describeSession(state, condition.sought, condition.marks?.()),
    ...(condition.footer ? ["", condition.footer()] : []),
  ].join("\n");
}

/** `ending` goes on from "Expected …", as in ", but it exited". */
export function waitError(
  state: SessionState,
  condition: Expectation,
  reason: WaitFailure,
  ending: string,
  options?: ErrorOptions,
): WaitError {
  const { expected } = condition;
  const marks = condition.marks?.();
  const details = { ...options, reason, expected, marks, screen: frozenScreen(state) };
  const message = failureMessage(state, condition, ending);
  return new (reason === "timeout" ? Timeout : WaitError)(message, details);
}

export function abortedWait(
  state: SessionState,
  condition: Expectation,
  cause: unknown,
): WaitError {
  return waitError(state, condition, "aborted", ", but the wait was aborted", { cause });
}

/** The one wait behind `waitFor`, `click` and every matcher. It looks whenever the screen changes. */
export function waitUntil(
  state: SessionState,
  condition: Condition,
  deadline: number,
  signal?: AbortSignal,
): Promise<void> {
  const end = now() + deadline;
  let alarm: { at: number; cancel(): void } | undefined;

  /** Whether the wait is over. Throws if it has failed. */
  const isOver = (): boolean => {
    if (state.closed) {
      const { expected } = condition;
      const message = `The session closed during a wait for ${expected}. Is an \`await\` missing?`;
      const screen = state.emulator.closed ? undefined : frozenScreen(state);
      throw new WaitError(message, { reason: "closed", expected, screen });
    }
    if (signal?.aborted) throw abortedWait(state, condition, signal.reason);
    if (state.live.paintingFor === 0 && condition.holds()) return true;
    state.failures.throwUnseen();
    const { exit } = state.live;
    if (exit) throw waitError(state, condition, "exit", `, but the program ${describeExit(exit)}`);
    if (now() < end) return false;
    // Other work in this process, such as another test's, may have held up output that came in time.
    state.live.rests();
    if (state.live.paintingFor === 0 && condition.holds()) return true;
    throw waitError(state, condition, "timeout", `, and timed out after ${deadline} ms`);
  };

  return new Promise((resolve, reject) => {
    const look = (): void => {
      try {
        if (!isOver()) {
          setAlarm();
          return;
        }
        resolve();
      } catch (error) {
        reject(error);
      }
      alarm?.cancel();
      leave();
      signal?.removeEventListener("abort", look);
      state.waits.delete(explain);
    };
    const setAlarm = (): void => {
      const at = Math.min(
        end,
        now() + (state.live.paintingFor || (condition.lookAgainIn?.() ?? Infinity)),
      );
      if (alarm && alarm.at <= at) return;
      alarm?.cancel();
      const cancel = after(at - now(), () => {
        alarm = undefined;
        if (state.waits.has(explain)) look();
      });
      alarm = { at, cancel };
    };
    const explain = (reason: string): string => failureMessage(state, condition, reason);
    state.waits.add(explain);
    const leave = state.live.subscribe({ change: look });
    signal?.addEventListener("abort", look);
    look();
  });
}
