// The rules that give each key a read of its own, and keep Escape from joining the next key.
import { answer, endOfAnswer, firstOutput } from "./by-output.js";
import { type Hold, need, pause, poll } from "./decision.js";
import { DURATIONS } from "./durations.js";
import {
  activeAt,
  type History,
  isSlowTimer,
  isTypingAhead,
  isWatched,
  LOOKS_FOR_POLLER,
} from "./history.js";

/** A relay answers at once only by a race, and a key that it passes on is seldom ignored. */
const PROMPT_ANSWERS_OF_A_PROGRAM = 5;
const SILENCES_OF_A_PROGRAM = 2;

export function asleep({ sample, busyFor }: History, busyLimit: number): Hold | undefined {
  return sample.state === "busy" && busyFor < busyLimit ? { wait: "busy" } : undefined;
}

export function taken(history: History, busyLimit: number): Hold | undefined {
  const { kind, keyDelay, escapeDelay, readAt, answeredAt, time } = history.input;
  if (history.unread && !isTypingAhead(history)) return { wait: "unread" };
  const guesses = (kind === "escape" ? escapeDelay : keyDelay) === undefined;
  // The program's timer starts only when it has handled the key.
  const handled = kind === "escape" && guesses ? asleep(history, busyLimit) : undefined;
  if (!isWatched(history)) return (guesses ? answer(history) : undefined) ?? handled;
  const busy = asleep(history, busyLimit);
  // In memory, being busy is a few turns of the event loop, which each input gets.
  if (history.inMemory) return busy ?? (answeredAt === undefined ? heldEscape(history) : undefined);
  const unanswered = answeredAt === undefined;
  return (
    (unanswered && busy
      ? poll(history, "busy", (readAt ?? time) + DURATIONS.firstOutput)
      : handled) ??
    (unanswered && guesses && kind !== "escape" ? answerOfRelay(history) : undefined) ??
    (unanswered || history.job.looksWithoutPoller < LOOKS_FOR_POLLER
      ? need(history, "pollInterval")
      : undefined)
  );
}

export function ready(history: History, busyLimit: number): Hold | undefined {
  const { input, job, sample } = history;
  const { kind, keyDelay = 0, escapeDelay = 0, takenAt = input.time } = input;
  const delay = Math.max(keyDelay, kind === "escape" ? escapeDelay : 0);
  const relayGap = sample.relay === "local" ? DURATIONS.relayKeyGap : 0;
  const hold =
    pause(history, "delay", takenAt + delay) ??
    pause(history, "relay", takenAt + relayGap) ??
    // By then the thread is awake, or has taken the key.
    pause(history, "poller", takenAt + 2 * job.pollInterval + relayGap) ??
    heldEscape(history) ??
    asleep(history, busyLimit);
  if (hold || isWatched(history)) return hold;
  return firstOutput(history) ?? (kind === "start" ? endOfAnswer(history) : undefined);
}

/** Whether the job might still turn out to be a relay that is not known by its name. */
function mayBeRelay({ job, sample, inMemory }: History): boolean {
  const cleared =
    job.promptAnswers >= PROMPT_ANSWERS_OF_A_PROGRAM || job.silences >= SILENCES_OF_A_PROGRAM;
  return !inMemory && !cleared && !sample.relay;
}

/** Such a relay has a socket, goes back to sleep without answering a key, and answers later. */
function answerOfRelay(history: History): Hold | undefined {
  const { input, sample } = history;
  if (input.passedOnAt !== undefined)
    return pause(history, "relay", input.passedOnAt + DURATIONS.answerAfterSilence);
  if (isTypingAhead(history) || !mayBeRelay(history) || sample.socket === false) return undefined;
  return need(history, "socket", "canonical", "timers");
}

/**
 * Waits out the timer that tells Escape from the start of a sequence. A program that always has a
 * timer, or whose timers cannot be seen, gets the time that the slowest usual one takes.
 */
export function heldEscape(history: History): Hold | undefined {
  const { input, sample, inMemory } = history;
  if (input.kind !== "escape" || (input.escapeDelay !== undefined && !inMemory)) return undefined;
  const { shortTimer, slowTimer, lateness, unseenRead, escapeTimerInMemory } = DURATIONS;
  if (inMemory) {
    const longest = input.escapeDelay ?? escapeTimerInMemory;
    const end = (input.asleepAt ?? sample.time) + longest + lateness;
    const pending = sample.timers?.some((length) => length > 0 && length <= longest);
    return need(history, "timers") ?? (pending ? poll(history, "escape", end) : undefined);
  }
  const { takenAt = input.time, answeredAt = Infinity, slowTimerEndsAt } = input;
  if (sample.time >= takenAt + 2 * shortTimer + slowTimer + lateness) return undefined;
  // A prompt answer, and then silence, shows that it was taken for a key. A timer that is still
  // running is then for something else, such as a second Escape.
  const answered = answeredAt <= takenAt && !input.animating;
  const silent = sample.time - activeAt(history) >= DURATIONS.silenceAfterEscape;
  if (answered && silent && sample.state !== "busy") return undefined;
  const suspect = isWatched(history) && !answered && mayBeRelay(history);
  const seen = isWatched(history) && !(suspect && sample.socket);
  const missing =
    (suspect ? need(history, "socket") : undefined) ??
    (seen ? need(history, "timers", "relayed") : need(history, "relayed"));
  if (missing) return missing;
  // A relay's timer may run first, and then its program's.
  const usualEnd = takenAt + shortTimer * (sample.relayed ? 2 : 1) + (seen ? 0 : unseenRead);
  const pending =
    !seen ||
    !sample.timers ||
    sample.timers.some(
      (length) => length <= shortTimer || (slowTimerEndsAt !== undefined && isSlowTimer(length)),
    );
  if (pending) return poll(history, "escape", Math.max(usualEnd, slowTimerEndsAt ?? 0));
  // The relay may have let go of the key just now, and its program may hold it next.
  const { restingSince = sample.time } = history;
  const inTransit = sample.relay === "local" && restingSince === sample.time;
  return inTransit ? poll(history, "relay", usualEnd) : undefined;
}
