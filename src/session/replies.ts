import { after, now } from "../live/clock.js";
import { wrongArgument } from "../model/index.js";

/** Milliseconds, or "never". */
export type ReplyDelay = number | "never";

export function checkReplyDelay(delay: unknown): void {
  if (delay === undefined || delay === "never") return;
  if (typeof delay === "number" && delay >= 0 && delay < Infinity) return;
  throw wrongArgument("replyDelay", 'a number of milliseconds, 0 or more, or "never"', delay);
}

/** Holds back the terminal's answers to queries, as a slow link or a mute terminal does. */
export class LateReplies {
  /** When the last answer that is held back will be sent. */
  dueAt = 0;
  /** How many have been held back, and how many of those are through. */
  held = 0;
  sent = 0;
  readonly #delay: ReplyDelay;
  readonly #cancels = new Set<() => void>();

  constructor(delay: ReplyDelay = 0) {
    this.#delay = delay;
  }

  /** Timers of one length run in the order in which they were set, so the answers keep theirs. */
  add(send: () => void): void {
    if (this.#delay === "never") return;
    if (this.#delay === 0) {
      send();
      return;
    }
    this.held++;
    this.dueAt = now() + this.#delay;
    const cancel = after(this.#delay, () => {
      if (!this.#cancels.delete(cancel)) return;
      this.sent++;
      send();
    });
    this.#cancels.add(cancel);
  }

  /** Drops those that have not been sent. */
  discard(): void {
    for (const cancel of this.#cancels) cancel();
    this.#cancels.clear();
    this.sent = this.held;
  }
}
