// The rules for a program that cannot be watched, as on macOS and behind ssh. Its answer shows that
// it has read a key, and a pause after that shows that it has finished.
import { type Hold, pause } from "./decision.js";
import { DURATIONS } from "./durations.js";
import { activeAt, type History } from "./history.js";

export function firstOutput(history: History): Hold | undefined {
  if (history.outputAt !== undefined) return undefined;
  return pause(history, "starting", history.startedAt + DURATIONS.start);
}

export function endOfAnswer(history: History): Hold | undefined {
  const { input, outputAt, streamingSince } = history;
  if (outputAt === undefined || input.answeredAt === undefined) return undefined;
  const { endOfAnswer, longestAnswer } = DURATIONS;
  const flood = Math.min(streamingSince, input.answeredAt) + longestAnswer;
  const latest = Math.max(flood, input.answeredAt + endOfAnswer);
  return pause(history, "silence", Math.min(outputAt + endOfAnswer, latest));
}

export function answer(history: History): Hold | undefined {
  const { kind, time, answeredAt, animating } = history.input;
  if (answeredAt === undefined) {
    const forKey = history.ignoredKey ? DURATIONS.answerAfterSilence : DURATIONS.answer;
    // Escape is waited for before the next key, and its answer can come then.
    return pause(history, "answer", time + (kind === "key" ? forKey : DURATIONS.answerToReport));
  }
  // The program gets a line whole, and this was only its echo.
  if (kind === "text") return undefined;
  const framesOnly = animating && kind === "key" ? time + DURATIONS.animatedAnswer : 0;
  return pause(history, "answer", framesOnly) ?? endOfAnswer(history);
}

/** An animation is never silent for long enough, so this ends some time after the input. */
export function silence(history: History): Hold | undefined {
  const { takenAt = history.input.time } = history.input;
  const end = Math.min(activeAt(history) + DURATIONS.silence, takenAt + DURATIONS.restless);
  return firstOutput(history) ?? pause(history, "silence", end);
}
