import type { History } from "./history.js";
import type { Reason } from "./reasons.js";
import type { Detail } from "./sample.js";

/** A rule's objection to going on: to wait, or first to find out more about this same moment. */
export type Hold =
  | {
      wait: Reason;
      /** Set if nothing but output can end the wait before this time, so no look is needed. */
      until?: number;
    }
  | { look: Detail };

export type Decision = Hold | { go: true };

/** Waits for what has no event, until this time at the latest. */
export const poll = ({ sample }: History, wait: Reason, end: number): Hold | undefined =>
  sample.time < end ? { wait } : undefined;

/** Waits until this time, unless output changes things. */
export const pause = ({ sample }: History, wait: Reason, until: number): Hold | undefined =>
  sample.time < until ? { wait, until } : undefined;

/** Asks for the first of these that the sample lacks. */
export function need({ sample }: History, ...details: Detail[]): Hold | undefined {
  const look = details.find((detail) => sample[detail] === undefined);
  return look && { look };
}
