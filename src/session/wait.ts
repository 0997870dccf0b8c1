import type { Pattern } from "../model/index.js";
import { after, now } from "./clock.js";
import { Timeout } from "./errors.js";
import { describeExit, describeSession } from "./report.js";
import type { SessionState } from "./state.js";

export interface Condition {
  /** Completes "Expected …". */
  expected: string;
  holds(): boolean;
  /** What is there instead, as a line of the failure. */
  found?(): string;
  /** The text that should be on the screen, for the nearest match and the hints. */
  sought?: Pattern;
  /** For a condition that can change with no output: in how many milliseconds to look again. */
  lookAgainIn?(): number;
}

export function checkDeadline(name: string, milliseconds: number): void {
  if (typeof milliseconds === "number" && milliseconds >= 0) return;
  throw new RangeError(`${name} must be a number of milliseconds, 0 or more, not ${milliseconds}`);
}

export function failureMessage(
  state: SessionState,
  condition: Omit<Condition, "holds">,
  reason: string,
): string {
  const found = condition.found?.();
  return [
    `Expected ${condition.expected}${reason}`,
    ...(found ? [found] : []),
    "",
    describeSession(state, condition.sought),
  ].join("\n");
}

/** Resolves on the next change, or after `patience` milliseconds. */
export function nextChange(state: SessionState, patience: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      cancel();
      state.listeners.delete(finish);
      resolve();
    };
    const cancel = after(patience, finish);
    state.listeners.add(finish);
  });
}

/** The one wait behind `waitFor`, `click` and every matcher. It looks whenever the screen changes. */
export function waitUntil(
  state: SessionState,
  condition: Condition,
  deadline: number,
): Promise<void> {
  const end = now() + deadline;
  let alarm: { at: number; cancel(): void } | undefined;

  /** Whether the wait is over. Throws if it has failed. */
  const isOver = (): boolean => {
    if (state.closed)
      throw new Error(
        `The session closed during a wait for ${condition.expected}. Is an \`await\` missing?`,
      );
    if (state.paintingFor === 0 && condition.holds()) return true;
    state.failures.throwUnseen();
    if (state.exit) {
      throw new Error(
        failureMessage(state, condition, `, but the program ${describeExit(state.exit)}`),
      );
    }
    if (now() < end) return false;
    throw new Timeout(failureMessage(state, condition, `, and timed out after ${deadline} ms`));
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
      state.listeners.delete(look);
      state.waits.delete(explain);
    };
    const setAlarm = (): void => {
      const at = Math.min(
        end,
        now() + (state.paintingFor || (condition.lookAgainIn?.() ?? Infinity)),
      );
      if (alarm && alarm.at <= at) return;
      alarm?.cancel();
      const cancel = after(at - now(), () => {
        alarm = undefined;
        if (state.listeners.has(look)) look();
      });
      alarm = { at, cancel };
    };
    const explain = (reason: string): string => failureMessage(state, condition, reason);
    state.waits.add(explain);
    state.listeners.add(look);
    look();
  });
}
