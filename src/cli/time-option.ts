import { InvalidArgumentError, Option } from "commander";
import type { Recording } from "../recording/index.js";
import { MIN_IDLE_LIMIT, type ParsedTime, parseTime, TIME_HINT } from "../recording/time.js";
import { UsageError } from "./errors.js";

/** A time from the command line, which becomes a timestamp once the recording is known. */
export type TimeOption = (recording: Recording) => number;

function parsed(text: string): ParsedTime {
  const time = parseTime(text);
  if (!time) throw new InvalidArgumentError(TIME_HINT);
  return time;
}

/** The longest pause to play, in milliseconds, which is also the unit of a bare number. */
export function idleLimitOption(): Option {
  const help = "shorten longer pauses to this, or `off` (default: the recording's own limit)";
  return new Option("--idle-limit <time>", help).argParser((text) => {
    const limit = text === "off" ? Infinity : parsed(text).milliseconds;
    if (limit >= MIN_IDLE_LIMIT) return limit;
    throw new UsageError(
      `--idle-limit must be at least ${MIN_IDLE_LIMIT}ms, not ${limit}ms. For seconds, write 2s`,
    );
  });
}

/** A bare number is a timestamp. One with a unit counts from the start of the recording. */
export function timeOption(text: string): TimeOption {
  const { milliseconds, relative } = parsed(text);
  return (recording) => (relative ? recording.start : 0) + milliseconds;
}
