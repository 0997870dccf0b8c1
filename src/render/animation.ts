// What every moving picture shares: which screen and which keys show, and for how long.
import { FileError } from "../files/errors.js";
import { MIN_IDLE_LIMIT } from "../recording/time.js";
import { type Film, isRecording, readFilm } from "./film.js";
import { type Caption, captionsFor, type KeyPress, keyPresses } from "./key-captions.js";
import type { MotionOptions, PictureOptions } from "./options.js";
import { Surround, type SurroundOptions } from "./surround.js";
import { type Frame, largestSize, type Timeline } from "./timeline.js";

// Centiseconds, the unit of GIF. Browsers slow down a frame that is shorter than two.
export const TICK = MIN_IDLE_LIMIT / 10;
const FINAL_PAUSE = 200;
const MAX_SHOTS = 20_000;
/** Reading a recording takes about this share of an export, and drawing it the rest. */
const READING_SHARE = 0.2;

/** What shows for a while without change. */
export interface Shot {
  frame: Frame;
  keys: readonly string[];
  /** Centiseconds. */
  start: number;
  delay: number;
}

export interface Animation {
  timeline: Timeline;
  surround: Surround;
  shots: Shot[];
  /** Centiseconds. */
  duration: number;
  /** Takes the share of the drawing that is done, from 0 to 1. */
  report(share: number): void;
}

function pressesOf(caller: string, film: Film): KeyPress[] {
  if (!isRecording(film)) throw new TypeError(`${caller} needs a recording to show its keys`);
  const presses = keyPresses(film);
  if (presses.length > 0) return presses;
  const remedy = "Record it from a script with a typing speed, or with recordInput: true";
  throw new FileError(film.path, `it holds no keys to show. ${remedy}`);
}

/** Maps each of these times to when it plays: from the first, with long pauses shortened. */
function playbackClock(times: number[], idleLimit: number): (item: { time: number }) => number {
  const clock = new Map<number, number>();
  let elapsed = 0;
  times.sort((a, b) => a - b);
  times.forEach((time, index) => {
    elapsed += Math.min(idleLimit, time - (times[index - 1] ?? time));
    clock.set(time, elapsed);
  });
  return ({ time }) => clock.get(time) ?? elapsed;
}

/** The last state of each tick. `changes` are in order, and their times are playback's. */
function shotsOf(changes: (Caption | Frame)[], first: Frame): Shot[] {
  const shots: Shot[] = [];
  for (const change of changes) {
    const start = Math.round(change.time / 10);
    const last = shots.at(-1);
    const fresh = !last || start - last.start >= TICK;
    const shot = fresh ? { frame: first, keys: [], ...last, start, delay: 0 } : last;
    if ("labels" in change) shot.keys = change.labels;
    else shot.frame = change;
    if (fresh) shots.push(shot);
  }
  return shots;
}

export function planAnimation(
  caller: string,
  film: Film,
  options: PictureOptions & MotionOptions & SurroundOptions,
): Animation {
  const { onProgress } = options;
  const presses = options.keys ? pressesOf(caller, film) : [];
  const { timeline, end, idleLimit } = readFilm(caller, film, {
    ...options,
    onProgress: (done, total) => onProgress?.(total && (READING_SHARE * done) / total, 1),
  });
  const times = [...timeline.frames, ...presses].map(({ time }) => time);
  const playsAt = playbackClock([...times, Math.max(end, times.at(-1) ?? 0)], idleLimit);
  const played = <Item extends { time: number }>(item: Item) => ({ ...item, time: playsAt(item) });
  const frames = timeline.frames.map(played);
  const changes = [...frames, ...captionsFor(presses.map(played))].sort((a, b) => a.time - b.time);
  const shots = shotsOf(changes, frames[0] as Frame);
  if (shots.length > MAX_SHOTS) {
    throw new RangeError(
      `The animation would have ${shots.length} frames, over the limit of ${MAX_SHOTS}. Use HTML.`,
    );
  }
  const lastScreen = shots.find(({ frame }) => frame === frames.at(-1)) as Shot;
  const duration = Math.max(
    lastScreen.start + FINAL_PAUSE,
    (shots.at(-1) as Shot).start + TICK,
    Math.round(playsAt({ time: Infinity }) / 10),
  );
  shots.forEach((shot, index) => {
    shot.delay = (shots[index + 1]?.start ?? duration) - shot.start;
  });
  return {
    timeline,
    surround: new Surround(largestSize(timeline), options),
    shots,
    duration,
    report: (share) => onProgress?.(READING_SHARE + (1 - READING_SHARE) * share, 1),
  };
}
