// The one rule for whether a program has finished reacting. Linux does not tell how old a timer is,
// so a command that always has a short one counts as a spinner.
import { silence } from "./by-output.js";
import { type Hold, need, pause, poll } from "./decision.js";
import { DURATIONS } from "./durations.js";
import type { Finished } from "./goals.js";
import { type History, hasTimerUpTo, isWatched } from "./history.js";
import { asleep, heldEscape } from "./keys.js";
import { UNKNOWN_LENGTH } from "./sample.js";

export function finished(history: History, goal: Finished, busyLimit: number): Hold | undefined {
  const { sample, input } = history;
  // Whatever a program that never rests is doing, the input's own timers have run by then.
  const timersEnd = (input.readAt ?? input.time) + Math.min(goal.longestTimer, goal.patience);
  const busy = sample.state === "busy" ? poll(history, "busy", timersEnd) : undefined;
  return (
    pause(history, "reply", goal.replyAt ?? 0) ??
    started(history, goal) ??
    asleep(history, goal.strict ? Infinity : busyLimit) ??
    busy ??
    (isWatched(history) ? watched(history, goal) : unwatched(history, goal)) ??
    heldEscape(history) ??
    still(history, goal)
  );
}

/** A program has started once it has printed something, or waits for a key. */
function started(history: History, { start = 0 }: Finished): Hold | undefined {
  const { outputAt, sample, startedAt } = history;
  const hold = outputAt === undefined ? poll(history, "starting", startedAt + start) : undefined;
  if (!hold || sample.state !== "asleep" || !isWatched(history)) return hold;
  return need(history, "reading") ?? (sample.reading ? undefined : hold);
}

function watched(history: History, { longestTimer, patience }: Finished): Hold | undefined {
  const { input, sample, tickingFor, unreadFor, restingSince } = history;
  const ownTimers = Math.min(longestTimer, patience);
  if (history.unread) {
    const hold = poll(
      history,
      "unread",
      input.time + (unreadFor < patience ? patience : ownTimers),
    );
    if (hold) return hold;
  }
  if (sample.state !== "asleep") return undefined;
  const since = input.asleepAt ?? input.time;
  const missing = need(history, "timers", "olderTimers");
  if (missing) return missing;
  const timers = sample.timers && [...sample.timers, ...(sample.olderTimers ?? [])];
  // Each timer may set the next. Once that has gone on for long, the program is one that ticks.
  if (tickingFor > 0)
    return poll(history, "timer", since + (tickingFor < patience ? patience : ownTimers));
  if (hasTimerUpTo(timers, longestTimer)) return poll(history, "timer", since + patience);
  if (!timers || timers.includes(UNKNOWN_LENGTH))
    return poll(history, "unseenTimer", since + ownTimers);
  if (sample.relay !== "local" || restingSince === undefined) return undefined;
  return poll(history, "relay", Math.min(restingSince + DURATIONS.relayTransit, since + patience));
}

function unwatched(history: History, { patience }: Finished): Hold | undefined {
  const { shortTimer, unseenRead } = DURATIONS;
  const timersEnd = history.input.time + Math.min(shortTimer, patience) + unseenRead;
  return pause(history, "unseenTimer", timersEnd) ?? silence(history);
}

function still(history: History, { still, strict }: Finished): Hold | undefined {
  if (still === undefined) return undefined;
  const { time, stillFor = 0, unownedTimers } = history.sample;
  return (
    need(history, "stillFor", "unownedTimers") ??
    (strict || history.changingFor < DURATIONS.busy
      ? pause(history, "changing", time + still - stillFor)
      : undefined) ??
    (hasTimerUpTo(unownedTimers, DURATIONS.shortTimer)
      ? poll(history, "timer", time - stillFor + DURATIONS.shortTimer)
      : undefined)
  );
}

/** Whether a program that is no longer waited for had really come to rest. */
export function isAtRest({ sample, unread, changingFor }: History): boolean {
  if (sample.state === "exited") return true;
  return sample.state !== "busy" && !unread && (sample.stillFor === undefined || changingFor === 0);
}
