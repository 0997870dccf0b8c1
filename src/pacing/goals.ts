import { DURATIONS } from "./durations.js";

export type Goal =
  /** The program can take the next input, in a read of its own. */
  | { type: "ready" }
  /** It has read the input just sent, and has begun to answer or gone back to sleep. */
  | { type: "taken" }
  /** It has done the work in hand. Its timers do not count. */
  | { type: "idle" }
  | Finished;

/** It has exited, or has read its input and sleeps with no short timer that this input set. */
export interface Finished {
  type: "finished";
  /** The longest timer that counts. */
  longestTimer: number;
  /** For how long after the input such timers are followed. */
  patience: number;
  /** For how long after its start a program that neither prints nor reads is waited for. */
  start?: number;
  /** When the terminal will send an answer that it holds back, to which the program may react. */
  replyAt?: number;
  /** The screen must also stay the same this long. */
  still?: number;
  /** The caller has a deadline, so a busy program or a changing screen is never given up on. */
  strict?: boolean;
}

const { shortTimer, slowTimer, restless, frame, still, stillToStore } = DURATIONS;

const reacted: Finished = { type: "finished", longestTimer: shortTimer, patience: restless };

export const GOALS = {
  ready: { type: "ready" },
  taken: { type: "taken" },
  idle: { type: "idle" },
  /** Before a check is judged. */
  reacted,
  /** For what comes after every test or call, and so does not sit through an animation. */
  reactedBriefly: { ...reacted, patience: shortTimer },
  /** Between the keys of a demo. */
  nextFrame: { ...reacted, patience: frame },
  /** Before a frame of a recording, which an animation must not hold up for long. */
  quiet: { ...reacted, patience: shortTimer, still },
  /** Before a screen is stored as the right one. */
  painted: { ...reacted, longestTimer: slowTimer, still: stillToStore },
} as const satisfies Record<string, Goal>;
