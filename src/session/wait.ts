import { after, now } from "../live/clock.js";
import type { Pattern } from "../model/index.js";
import { Timeout } from "./errors.js";
import { describeExit, describeSession } from "./report.js";
import type { SessionState } from "./state.js";

export interface Condition {
  /** Completes "Expected …". */
  expected: string;
  holds(): boolean;
  /** What is there instead, as a line of the failure. */
  found?(): string;
  /** A last paragraph for the failure. */
  footer?(): string;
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
    ...(condition.footer ? ["", condition.footer()] : []),
  ].join("\n");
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
    if (state.live.paintingFor === 0 && condition.holds()) return true;
    state.failures.throwUnseen();
    if (state.live.exit) {
      throw new Error(
        failureMessage(state, condition, `, but the program ${describeExit(state.live.exit)}`),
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
      leave();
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
    look();
  });
}
