import { checkOptionNames } from "../model/index.js";

/** Fixed pauses between inputs, in real milliseconds, for a program that pacing gets wrong. */
export interface Delays {
  /** The pause after each key. It replaces the guess that is made where a program cannot be watched. */
  keyDelay?: number;
  /** The pause after Escape, in place of waiting for the program's own timer. */
  escapeDelay?: number;
}

export const DELAY_NAMES = ["keyDelay", "escapeDelay"] satisfies (keyof Delays)[];

export function checkDelays(delays: Delays): void {
  for (const name of DELAY_NAMES) {
    const value: unknown = delays[name];
    if (value === undefined) continue;
    const wanted = `${name} must be a number of milliseconds, 0 or more`;
    if (typeof value !== "number") throw new TypeError(`${wanted}, not a ${typeof value}`);
    if (!(value >= 0 && value < Infinity)) throw new RangeError(`${wanted}, not ${value}`);
  }
}

/** The delays of one call of `method`, over those of its session. */
export function delaysOf(method: string, call: Delays, session: Delays): Delays {
  if (typeof call !== "object" || call === null || Array.isArray(call))
    throw new TypeError(`${method} takes options last, such as { keyDelay: 20 }`);
  checkOptionNames(method, call, DELAY_NAMES);
  checkDelays(call);
  return {
    keyDelay: call.keyDelay ?? session.keyDelay,
    escapeDelay: call.escapeDelay ?? session.escapeDelay,
  };
}
