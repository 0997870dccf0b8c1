// Answers "has the program finished?" for every front end, in memory and on a pseudo-terminal.
//
//   sample.ts     What a program is doing at one moment, as plain data.
//   history.ts    What the inputs, the output and the samples so far add up to.
//   goals.ts      What can be waited for.
//   decide.ts     From a history and a goal to "go on" or "wait, because…". It has no clock.
//   durations.ts  Every length of time that the decision uses, and why.
//   pacer.ts      The loop that samples, decides and sleeps.
export { DURATIONS } from "./durations.js";
export { GOALS, type Goal } from "./goals.js";
export { type Input, type InputKind, kindOf } from "./input.js";
export { type Outcome, Pacer, type Probe, type WaitLimits } from "./pacer.js";
export { describeWaiting, type TimeSpent } from "./reasons.js";
export { type Detail, type Details, type Sample, UNKNOWN_LENGTH } from "./sample.js";
