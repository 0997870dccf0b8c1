// How a time is written, read and matched to a frame. The player imports this file too, so it
// must import nothing. The rule: a time that we show names its own frame when it is typed back.

/** Times are kept to the microsecond. */
export const roundTime = (milliseconds: number): number => Math.round(milliseconds * 1000) / 1000;

/** Milliseconds. An animation merges screens that are closer than this. */
export const MIN_IDLE_LIMIT = 40;

export interface ParsedTime {
  milliseconds: number;
  /** It had a unit or a colon, so it counts from the start. A bare number is a timestamp. */
  relative: boolean;
}

export const TIME_HINT = "Give a timestamp such as 2000, or a span: 500ms, 30s, 1.5m, 1:02.345.";

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const AMOUNT = /^(\d+(?:\.\d*)?|\.\d+)(ms|s|m|h)?$/;
const CLOCK = /^(?:(\d+):(?=[0-5]\d:))?(\d+):([0-5]\d(?:\.\d*)?)$/;
export const TIME_PATTERN = `${AMOUNT.source}|${CLOCK.source}`;

/** Reads `2000`, `500ms`, `1.5s`, `2m`, `1h`, `1:02.345` or `1:00:00`. Otherwise `null`. */
export function parseTime(text: string): ParsedTime | null {
  const [, amount, unit] = AMOUNT.exec(text) ?? [];
  const [, hours = 0, minutes, seconds] = CLOCK.exec(text) ?? [];
  // Rounded, since 1.001 * 1000 is just under 1001.
  const milliseconds = roundTime(
    amount === undefined
      ? ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000
      : Number(amount) * (UNITS[unit ?? "ms"] as number),
  );
  if (!Number.isFinite(milliseconds)) return null;
  return { milliseconds, relative: amount === undefined || unit !== undefined };
}

/** `0.8704s`. */
export function formatSeconds(milliseconds: number): string {
  return `${Math.round(milliseconds * 1000) / 1e6}s`;
}

/** `1:02.345`, with more digits if the time has them. `shortTime` drops those that it can. */
export function formatClock(milliseconds: number): string {
  const microseconds = Math.round(milliseconds * 1000);
  const seconds = ((microseconds % 60e6) / 1e6).toFixed(6).replace(/0{1,3}$/, "");
  return `${Math.floor(microseconds / 60e6)}:${seconds.replace(/^\d\./, "0$&")}`;
}

interface Timed {
  time: number;
}

/**
 * The item that a time names, of some in order: the last at or before it. Clocks show whole
 * milliseconds, so a whole time with no item of its own names the first within that millisecond.
 */
export function namedBy<Item extends Timed>(items: Iterable<Item>, time: number): Item | null {
  let limit = roundTime(time);
  let found: Item | null = null;
  for (const item of items) {
    const at = roundTime(item.time);
    const taken = found !== null && roundTime(found.time) === limit;
    if (at > limit && Math.floor(at) === limit && !taken) limit = at;
    if (at > limit) break;
    found = item;
  }
  return found;
}

/** The index of the last item at or before a time, or -1. */
export function indexAtOrBefore(items: readonly Timed[], time: number): number {
  let [low, high] = [-1, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((items[middle] as Timed).time <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A time that someone typed, moved on to the frame that it names if that is a little later. */
export function exactTime(frames: readonly Timed[], time: number): number {
  const index = indexAtOrBefore(frames, time);
  const frame = namedBy(frames.slice(Math.max(0, index), index + 2), time);
  return Math.max(time, frame?.time ?? time);
}

/** The time to show for a position: whole milliseconds, unless those would name another frame. */
export function shortTime(frames: readonly Timed[], time: number): number {
  const whole = Math.floor(roundTime(time));
  const same = indexAtOrBefore(frames, exactTime(frames, whole)) === indexAtOrBefore(frames, time);
  if (same) return whole;
  // A whole time would name the frame just after it, where a microsecond less does not.
  return roundTime(time) === whole ? Math.max(0, roundTime(whole - 0.001)) : roundTime(time);
}
