// Nothing here is a flag that a wait sets when it runs out. A program has been busy, or ticking, for
// so long, and that count starts again when it is seen to stop. So a bad habit costs its wait once.
import { DURATIONS } from "./durations.js";
import type { Input } from "./input.js";
import { type Sample, UNKNOWN_LENGTH } from "./sample.js";

/** The last input, and the time at which each part of the reaction to it was first seen. */
export interface Reaction extends Input {
  /** Whether output was coming by itself, and so is no proof that the input was handled. */
  animating: boolean;
  readAt?: number;
  answeredAt?: number;
  /** Asleep after reading it. Its timers were set by then. */
  asleepAt?: number;
  /** When the wait for the goal "taken" ended. */
  takenAt?: number;
  /** Asleep with a socket and no answer, as a relay would be. */
  passedOnAt?: number;
  /** When a new timer of up to a second will have run. */
  slowTimerEndsAt?: number;
}

/** What has been learnt of the foreground job. */
interface Job {
  id?: number;
  promptAnswers: number;
  silences: number;
  /** It has a socket, and has answered a key after going back to sleep. */
  isRelay: boolean;
  /** As in btop, where one thread reads keys and another naps and then joins all that it finds. */
  pollInterval: number;
  looksWithoutPoller: number;
}

export interface History {
  inMemory: boolean;
  startedAt: number;
  input: Reaction;
  /** The latest. */
  sample: Sample;
  job: Job;
  /** The latest answer to whether input is unread. */
  unread: boolean | null;
  /** Whether the key before this input got no answer. */
  ignoredKey: boolean;
  outputAt?: number;
  /** Since when output has come with no pause. */
  streamingSince: number;
  /** When the last two outputs came that no input had asked for. */
  unpromptedAt: readonly number[];
  /** For how long it has been seen to be so, without a break. */
  busyFor: number;
  unreadFor: number;
  asleepUnreadFor: number;
  tickingFor: number;
  changingFor: number;
  /** Since when each sample has shown it asleep, with nothing unread and no short timer. */
  restingSince?: number;
}

/** A thread that is awake shows no nap, so it takes this many looks to be sure that none polls. */
export const LOOKS_FOR_POLLER = 4;

const NEW_JOB: Job = {
  promptAnswers: 0,
  silences: 0,
  isRelay: false,
  pollInterval: 0,
  looksWithoutPoller: 0,
};

// Here and in `newHistory` every field is there from the start, since V8 copies an object many
// times faster while its shape stays the same, and each key makes a dozen copies.
function newReaction(input: Input, animating: boolean): Reaction {
  return {
    kind: input.kind,
    time: input.time,
    keyDelay: input.keyDelay,
    escapeDelay: input.escapeDelay,
    timersBefore: input.timersBefore,
    animating,
    readAt: undefined,
    answeredAt: undefined,
    asleepAt: undefined,
    takenAt: undefined,
    passedOnAt: undefined,
    slowTimerEndsAt: undefined,
  };
}

export function newHistory(time: number, inMemory = false): History {
  return {
    inMemory,
    startedAt: time,
    input: { ...newReaction({ kind: "start", time }, false), readAt: time, takenAt: time },
    sample: { time, state: "busy" },
    job: NEW_JOB,
    unread: false,
    ignoredKey: false,
    outputAt: undefined,
    streamingSince: time,
    unpromptedAt: [],
    busyFor: 0,
    unreadFor: 0,
    asleepUnreadFor: 0,
    tickingFor: 0,
    changingFor: 0,
    restingSince: undefined,
  };
}

/** The time of the last input or output. */
export function activeAt({ input, outputAt = 0 }: History): number {
  return Math.max(input.takenAt ?? input.time, outputAt);
}

/** Whether it has left input unread for so long that keys are sent without waiting. */
export function isTypingAhead({ asleepUnreadFor, unreadFor }: History): boolean {
  return asleepUnreadFor > DURATIONS.notReading || unreadFor > DURATIONS.busy;
}

/** Whether the program that takes the keys is one that we can see. */
export function isWatched(history: History): boolean {
  const { sample, unread, job } = history;
  if (sample.state === "unknown" || sample.relay === "remote" || job.isRelay) return false;
  // A relay that is stuck or flooded says nothing of what its program has read.
  return unread !== null && !(sample.relay && isTypingAhead(history));
}

export const isSlowTimer = (length: number): boolean =>
  length > DURATIONS.shortTimer && length <= DURATIONS.slowTimer;

export const hasTimerUpTo = (timers: Sample["timers"], longest: number): boolean =>
  !!timers?.some((length) => length !== UNKNOWN_LENGTH && length <= longest);

export function afterInput(history: History, input: Input): History {
  const { input: last, job, unpromptedAt } = history;
  const [earlier = 0] = unpromptedAt;
  const animating = unpromptedAt.length > 1 && input.time - earlier < DURATIONS.animation;
  const answered = last.answeredAt !== undefined && last.answeredAt <= (last.takenAt ?? Infinity);
  const silent = last.passedOnAt !== undefined && !answered;
  return {
    ...history,
    input: newReaction(input, animating),
    ignoredKey: last.kind === "key" ? !answered : history.ignoredKey,
    job: {
      ...job,
      promptAnswers: job.promptAnswers + Number(last.kind === "key" && answered),
      silences: job.silences + Number(silent),
    },
    restingSince: undefined,
  };
}

export function afterTaken(history: History, time: number): History {
  return { ...history, input: { ...history.input, takenAt: time } };
}

export function afterOutput(history: History, time: number): History {
  const { outputAt = -Infinity, unpromptedAt, streamingSince } = history;
  let { input, job } = history;
  if (input.answeredAt === undefined) {
    if (input.passedOnAt !== undefined && input.takenAt === undefined)
      job = { ...job, isRelay: true };
    // However long the start took, the timers that matter are those set with the first screen.
    input =
      input.kind === "start"
        ? { ...input, time, takenAt: time, answeredAt: time, asleepAt: undefined }
        : { ...input, answeredAt: time };
  }
  const unprompted = time - activeAt(history) > DURATIONS.unprompted;
  return {
    ...history,
    input,
    job,
    outputAt: time,
    streamingSince: time - outputAt < DURATIONS.endOfAnswer ? streamingSince : time,
    unpromptedAt: unprompted ? [...unpromptedAt.slice(-1), time] : unpromptedAt,
  };
}

export function afterSample(history: History, sample: Sample): History {
  const { time, state, timers, olderTimers } = sample;
  const gap = time - history.sample.time;
  // Never 0, so that a count above 0 means that it was so at the last look.
  const longer = (so: number): number =>
    so > 0 ? so + Math.min(Math.max(gap, 0), DURATIONS.sampleGap) : Number.MIN_VALUE;
  const next = { ...history, sample, job: learn(history.job, sample) };
  next.busyFor = state === "busy" ? longer(history.busyFor) : 0;
  if (sample.unread !== undefined) {
    next.unread = sample.unread;
    const dozing = state === "asleep" || isTypingAhead(history);
    next.unreadFor = sample.unread ? longer(history.unreadFor) : 0;
    next.asleepUnreadFor = sample.unread && dozing ? longer(history.asleepUnreadFor) : 0;
  }
  const ticking = timers
    ? hasTimerUpTo([...timers, ...(olderTimers ?? [])], DURATIONS.shortTimer)
    : history.tickingFor > 0;
  next.tickingFor = ticking ? longer(history.tickingFor) : 0;
  const resting = state === "asleep" && !next.unread && !ticking;
  if (sample.stillFor !== undefined) {
    const changing = sample.stillFor < DURATIONS.still && !(resting && timers);
    next.changingFor = changing ? longer(history.changingFor) : 0;
  }
  next.restingSince = resting ? (history.restingSince ?? time) : undefined;
  next.input = follow(history.input, sample);
  return next;
}

function follow(last: Reaction, sample: Sample): Reaction {
  const { time, state, unread, timers } = sample;
  const input = { ...last };
  if (unread === false) input.readAt ??= time;
  if (state === "asleep" && input.readAt !== undefined) input.asleepAt ??= time;
  // A throttle would explain the missing answer.
  const mayHavePassedOn =
    sample.socket && sample.canonical === false && !hasTimerUpTo(timers, DURATIONS.throttle);
  if (mayHavePassedOn && timers !== undefined && input.answeredAt === undefined)
    input.passedOnAt ??= time;
  // A clock that ticks every second had such a timer before the input too.
  const slow = input.timersBefore?.some(isSlowTimer) === false && timers?.filter(isSlowTimer);
  if (slow && slow.length > 0)
    input.slowTimerEndsAt ??= time + Math.max(...slow) + DURATIONS.lateness;
  return input;
}

function learn(last: Job, { job: id = last.id, pollInterval }: Sample): Job {
  const job = id === last.id ? last : { ...NEW_JOB, id };
  if (pollInterval === undefined) return job;
  const looksWithoutPoller = pollInterval > 0 ? 0 : job.looksWithoutPoller + 1;
  const known = looksWithoutPoller < LOOKS_FOR_POLLER;
  return {
    ...job,
    looksWithoutPoller,
    pollInterval: known ? Math.max(job.pollInterval, pollInterval) : 0,
  };
}
