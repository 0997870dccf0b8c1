import { now } from "../live/clock.js";
import type { Check } from "./check.js";

/** The rest of the deadline is left for the report, since a test runner's timeout often equals it. */
const SHARE_OF_DEADLINE = 0.5;
const LOOK_INTERVAL = 10;

export const unread: Check = {
  failsWhen: "a program that is still running never read keys that were sent to it in raw mode",
  onByDefault: true,
  start({ live, program }) {
    let lastInputAt = -Infinity;
    const isOverdue = (): boolean => now() >= lastInputAt + program.deadline() * SHARE_OF_DEADLINE;
    const keysWait = async (): Promise<boolean> => !program.exit() && program.hasUnreadKeys();
    return {
      beforeInput() {
        lastInputAt = now();
      },
      // A program that is only slow gets to its keys, and may then crash on them.
      async wait() {
        let waited = false;
        for (; await keysWait(); waited = true) {
          if (isOverdue()) return false;
          await live.nextChange(LOOK_INTERVAL);
        }
        return waited;
      },
      async findings() {
        if (!isOverdue() || !(await keysWait())) return [];
        const message = "The program has stopped reading its input, and keys are waiting for it";
        const advice =
          "It may be deadlocked or in an endless loop. If it is only slow, wait for what the keys do, or raise the deadline";
        return [{ message, advice }];
      },
    };
  },
};
