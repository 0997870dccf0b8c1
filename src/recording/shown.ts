// A recording has frames, which someone chose to keep, and screens: all that a viewer saw.

import { withEmulator } from "../emulator/index.js";
import type { Snapshot } from "../model/index.js";
import { emulatorFor } from "./emulation.js";
import { changeBetween } from "./frame-codec.js";
import { ScreenTaker } from "./screen-taker.js";
import type { Entry, Frame, RecordingHeader, Shown, Source } from "./types.js";

export const shownFrame = (frame: Frame): Shown => ({
  time: frame.time,
  snapshot: frame.snapshot,
  frame,
});

/** What to write to store a screen again, with its content replaced. */
export function entryFor({ time, frame }: Shown, snapshot: Snapshot): Entry {
  if (!frame) return { type: "screen", time, snapshot };
  return { ...frame, snapshot: { ...snapshot, linesOffset: frame.snapshot.linesOffset } };
}

/** The times of a script's dump or of a trace are made up, and its frames are all that it means to show. */
function hasUnmarkedScreens({ header, summary }: Source): boolean {
  if (header.format !== "ghostspec" || header.framesOnly) return false;
  return header.startedAt !== undefined || summary.frames === 0;
}

function differs(before: Snapshot | null, after: Snapshot): boolean {
  const { length, ...changes } = changeBetween(before, after);
  return length !== before?.lines.length || Object.keys(changes).length > 0;
}

/** A screen for each millisecond in which the output changed it, and every frame. */
function* emulated(source: Source, from: number): Generator<Shown> {
  const taker = new ScreenTaker(source.header);
  let last: Snapshot | null = null;
  /** The first millisecond that no screen has yet, so that each time names one screen. */
  let free = 0;
  function* flush(before: number): Generator<Shown> {
    for (let time = Math.max(taker.due, free); time < before; time = Math.max(taker.due, free)) {
      const snapshot = taker.take(time);
      if (!differs(last, snapshot)) continue;
      [last, free] = [snapshot, Math.floor(time) + 1];
      yield { time, snapshot, frame: null };
    }
  }
  try {
    for (const entry of source.entries()) {
      const { time } = entry;
      if (time >= from) yield* flush(Math.floor(time));
      if (entry.type === "frame") {
        last = { ...entry.snapshot, linesOffset: taker.takeNow(time).linesOffset };
        free = Math.floor(time) + 1;
        yield { time, snapshot: last, frame: entry };
      } else if (entry.type !== "screen") taker.apply(entry);
    }
    yield* flush(Infinity);
  } finally {
    taker.close();
  }
}

function* stored(source: Source, from: number): Generator<Shown> {
  if (!source.summary.screens) {
    for (const frame of source.framesFrom(from)) yield shownFrame(frame);
    return;
  }
  for (const entry of source.entries()) {
    if (entry.type === "frame") yield shownFrame(entry);
    if (entry.type === "screen") yield { time: entry.time, snapshot: entry.snapshot, frame: null };
  }
}

function blank(header: RecordingHeader): Shown {
  const snapshot = withEmulator(emulatorFor(header), (blank) => blank.createSampler().take(0));
  return { time: 0, snapshot, frame: null };
}

/**
 * Every screen in order, the frames among them. Those before the last one that is earlier than
 * `from` may be left out. `start` is the time at which the terminal was blank.
 */
export function* shownIn(source: Source, start: number, from: number): Generator<Shown> {
  const unmarked = hasUnmarkedScreens(source);
  let opened = start > 0 || !(unmarked || source.header.format === "asciicast");
  for (const shown of (unmarked ? emulated : stored)(source, from)) {
    if (!opened && shown.time >= Math.max(1, from)) yield blank(source.header);
    opened = true;
    yield shown;
  }
  if (!opened) yield blank(source.header);
}
