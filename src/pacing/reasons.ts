import { DURATIONS } from "./durations.js";

/** Why a wait goes on. Each completes "Waited 120 ms …". */
const REASONS = {
  starting: "for the program to start",
  unread: "for the program to read its input",
  busy: "while the program was busy",
  timer: "for the program's short timers",
  unseenTimer: "for timers that cannot be seen",
  escape: "for the program to take Escape as a key",
  relay: "for a relay to pass things on",
  poller: "for a thread that polls for keys",
  answer: "for an answer from a program that cannot be watched",
  silence: "for silence from a program that cannot be watched",
  changing: "for the screen to stay the same",
  reply: "for an answer that replyDelay held back",
  delay: "for keyDelay or escapeDelay",
} as const;

export type Reason = keyof typeof REASONS;

/** In milliseconds. */
export type TimeSpent = Partial<Record<Reason, number>>;

/** What was waited for between two readings of a pacer's `spent`, if that took long. */
export function describeWaiting(before: TimeSpent, after: TimeSpent): string | undefined {
  const parts = (Object.keys(after) as Reason[])
    .map((reason) => ({ reason, time: (after[reason] ?? 0) - (before[reason] ?? 0) }))
    .filter(({ time }) => time >= DURATIONS.worthTelling)
    .sort((a, b) => b.time - a.time)
    .map(({ reason, time }) => `${Math.round(time)} ms ${REASONS[reason]}`);
  return parts.length > 0 ? `Waited ${parts.join(", and ")}.` : undefined;
}
