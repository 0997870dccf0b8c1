import { InvalidArgumentError } from "commander";
import type { Recording } from "../recording/index.js";
import { type ParsedTime, parseTime, TIME_HINT } from "../recording/time.js";

/** A time from the command line, which becomes a timestamp once the recording is known. */
export type TimeOption = (recording: Recording) => number;

function parsed(text: string): ParsedTime {
  const time = parseTime(text);
  if (!time) throw new InvalidArgumentError(TIME_HINT);
  return time;
}

/** A length of time in milliseconds, which is also the unit of a bare number. */
export function spanOption(text: string): number {
  return parsed(text).milliseconds;
}

/** The longest pause to keep. `off` keeps them all, whatever the recording asks for. */
export function idleLimitOption(text: string): number {
  return text === "off" ? Infinity : spanOption(text);
}

/** A bare number is a timestamp. One with a unit counts from the start of the recording. */
export function timeOption(text: string): TimeOption {
  const { milliseconds, relative } = parsed(text);
  return (recording) => (relative ? recording.start : 0) + milliseconds;
}
