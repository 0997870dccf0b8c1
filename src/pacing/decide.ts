import { silence } from "./by-output.js";
import type { Decision, Hold } from "./decision.js";
import { DURATIONS } from "./durations.js";
import { finished } from "./finished.js";
import type { Goal } from "./goals.js";
import { type History, isWatched } from "./history.js";
import { asleep, ready, taken } from "./keys.js";

/** What to do at the moment of the history's latest sample. `deadline` is the session's. */
export function decide(history: History, goal: Goal, deadline: number): Decision {
  if (history.sample.state === "exited") return { go: true };
  return holdFor(history, goal, Math.min(DURATIONS.busy, deadline / 2)) ?? { go: true };
}

function holdFor(history: History, goal: Goal, busyLimit: number): Hold | undefined {
  switch (goal.type) {
    case "ready":
      return ready(history, busyLimit);
    case "taken":
      return taken(history, busyLimit);
    case "idle":
      return asleep(history, busyLimit) ?? (isWatched(history) ? undefined : silence(history));
    case "finished":
      return finished(history, goal, busyLimit);
  }
}

/** Whether the next sample must say if input is unread, which has to be found out first. */
export function needsUnread({ input, sample }: History, goal: Goal): boolean {
  if (goal.type === "taken") return input.readAt === undefined;
  // The terminal's answer to a query is input too, so this is asked each time.
  if (goal.type === "finished") return true;
  return goal.type === "ready" && input.kind === "escape" && sample.relay === "local";
}
