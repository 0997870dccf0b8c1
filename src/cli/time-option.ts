import { InvalidArgumentError } from "commander";
import type { Recording } from "../recording/index.js";

/** A time from the command line, which becomes a timestamp once the recording is known. */
export type TimeOption = (recording: Recording) => number;

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** A length of time in milliseconds, which is also the unit of a bare number. */
export function spanOption(text: string): number {
  const [, amount, unit = "ms"] = /^(\d+(?:\.\d*)?|\.\d+)(ms|s|m|h)?$/.exec(text) ?? [];
  if (amount === undefined) {
    throw new InvalidArgumentError("Give a timestamp such as 2000, or a span: 500ms, 30s, 1.5m.");
  }
  // Rounded, since 1.001 * 1000 is just under 1001.
  return Math.round(Number(amount) * (UNITS[unit] as number) * 1000) / 1000;
}

/** A bare number is a timestamp. One with a unit counts from the start of the recording. */
export function timeOption(text: string): TimeOption {
  const span = spanOption(text);
  return /[a-z]$/.test(text) ? (recording) => recording.start + span : () => Number(text);
}
