import { after, now } from "../live/clock.js";
import type { CellSpan, Pattern, Screen } from "../model/index.js";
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
  /** For `verify`: it says that something is not there, as is so before the program has painted. */
  absence?: boolean;
  /**
   * For `verify`: whether it held when the screen was this earlier one. Without this, it is taken
   * to have held before the last input unless it was seen not to since.
   */
  heldOn?(before: Screen): boolean;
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

/** Throws if the session has closed during a wait, or the spec has aborted it. */
export function throwIfCutShort(
  state: SessionState,
  condition: Expectation,
  signal: AbortSignal | undefined,
): void {
  if (state.closed) {
    const { expected } = condition;
    const message = `The session closed during a wait for ${expected}. Is an \`await\` missing?`;
    const screen = state.emulator.closed ? undefined : frozenScreen(state);
    throw new WaitError(message, { reason: "closed", expected, screen });
  }
  if (!signal?.aborted) return;
  const options = { cause: signal.reason };
  throw waitError(state, condition, "aborted", ", but the wait was aborted", options);
}

/** Lists a wait among those in progress. Returns the way to take it off. */
export function explainWhile(state: SessionState, condition: Expectation): () => void {
  const explain = (reason: string): string => failureMessage(state, condition, reason);
  state.waits.add(explain);
  return () => void state.waits.delete(explain);
}

/** The one wait behind `waitFor`, `click` and every matcher. It looks whenever the screen changes. */
export function waitUntil(
  state: SessionState,
  condition: Condition,
  deadline: number,
  signal?: AbortSignal,
  end = now() + deadline,
): Promise<void> {
  let alarm: { at: number; cancel(): void } | undefined;

  /** Whether the wait is over. Throws if it has failed. */
  const isOver = (): boolean => {
    throwIfCutShort(state, condition, signal);
    if (state.live.paintingFor === 0 && condition.holds()) return true;
    state.failures.throwUnseen();
    const { exit } = state.live;
    if (exit) throw waitError(state, condition, "exit", `, but the program ${describeExit(exit)}`);
    if (now() < end) return false;
    // Other work in this process, such as another test's, may have held up output that came in time.
    state.live.flushAndSeeIfIdle();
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
      alarm = undefined;
      leave();
      signal?.removeEventListener("abort", look);
      stopExplaining();
    };
    const setAlarm = (): void => {
      const at = Math.min(
        end,
        now() + (state.live.paintingFor || (condition.lookAgainIn?.() ?? Infinity)),
      );
      if (alarm && alarm.at <= at) return;
      alarm?.cancel();
      const cancel = after(at - now(), () => {
        // It may have been due already when the wait ended.
        if (!alarm) return;
        alarm = undefined;
        look();
      });
      alarm = { at, cancel };
    };
    const stopExplaining = explainWhile(state, condition);
    const leave = state.live.subscribe({ change: look });
    signal?.addEventListener("abort", look);
    look();
  });
}
