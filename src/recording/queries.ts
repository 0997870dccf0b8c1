import type { Difference } from "../model/diff/difference.js";
import { richTextToPlainText, screenTopOf } from "../model/index.js";
import { diffSnapshots, sameLines } from "./diff.js";
import { changeBetween } from "./frame-codec.js";
import { matchingLines } from "./line-search.js";
import type { Recording } from "./recording.js";
import { shownFrame } from "./shown.js";
import { roundTime } from "./time.js";
import type { Shown } from "./types.js";

/** Timestamps, both included. */
export interface Range {
  from: number;
  to: number;
  /** Takes in the screens between the frames too. */
  screens?: boolean;
  /** Called with the time of each frame that is read. */
  onFrame?: (time: number) => void;
}

export interface FramePlace {
  /** `null` for a screen that is no frame. */
  index: number | null;
  timestamp: number;
}

export interface ListEntry extends FramePlace {
  cols: number;
  rows: number;
  alternate: boolean;
  /** How many lines differ from the frame before. */
  changed: number;
  /** The last changed line that is not blank. */
  preview: string;
  /** When searching: the matching lines, by absolute index. */
  matches?: { line: number; text: string }[];
}

export interface FrameDiff {
  from: FramePlace;
  to: FramePlace;
  difference: Difference;
}

export type DiffLevel = 0 | 1 | 2;

export function placeOf({ frame, time }: Shown): FramePlace {
  return { index: frame?.index ?? null, timestamp: time };
}

function* seriesOf(recording: Recording, { from, screens }: Range): Generator<Shown> {
  if (screens) return yield* recording.shown(from);
  for (const frame of recording.source.framesFrom(from)) yield shownFrame(frame);
}

/** Each frame in the range, with the one before it, even if that is outside. */
function* framesIn(recording: Recording, range: Range): Generator<[Shown, Shown | null]> {
  let before: Shown | null = null;
  for (const frame of seriesOf(recording, range)) {
    if (roundTime(frame.time) > roundTime(range.to)) return;
    range.onFrame?.(frame.time);
    if (roundTime(frame.time) >= roundTime(range.from)) yield [frame, before];
    before = frame;
  }
}

function lastIn(recording: Recording, range: Range): Shown | null {
  let last: Shown | null = null;
  for (const frame of seriesOf(recording, { ...range, from: range.to })) {
    if (roundTime(frame.time) > roundTime(range.to)) break;
    last = frame;
  }
  return last;
}

/** A search covers each frame's screen, and the lines that scrolled past since the one before. */
export function* listFrames(
  recording: Recording,
  range: Range,
  search?: RegExp,
): Generator<ListEntry> {
  for (const [frame, before] of framesIn(recording, range)) {
    const { snapshot } = frame;
    const { lines: changed = [] } = changeBetween(before?.snapshot ?? null, snapshot);
    const top = Math.min(screenTopOf(snapshot), changed[0]?.[0] ?? Infinity);
    const found = search && [...matchingLines(snapshot, search, top)];
    if (found?.length === 0) continue;
    const texts = changed.map(([, content]) => richTextToPlainText(content));
    yield {
      ...placeOf(frame),
      cols: snapshot.cols,
      rows: snapshot.rows,
      alternate: snapshot.alternate,
      changed: changed.length,
      preview: texts.findLast((text) => text.trim() !== "") ?? "",
      matches: found?.map(({ index, text }) => ({
        line: (snapshot.linesOffset ?? 0) + index,
        text,
      })),
    };
  }
}

/** Level 0 is first against last, 1 each frame whose lines changed, and 2 every frame. */
export function* diffFrames(
  recording: Recording,
  range: Range,
  level: DiffLevel,
): Generator<FrameDiff> {
  const between = (from: Shown, to: Shown): FrameDiff => ({
    from: placeOf(from),
    to: placeOf(to),
    difference: diffSnapshots(from.snapshot, to.snapshot, true),
  });
  let base: Shown | null = null;
  for (const [frame] of framesIn(recording, range)) {
    if (level === 0) {
      const last = lastIn(recording, range);
      const later = last && (last.time > frame.time || last.frame?.index !== frame.frame?.index);
      if (later) yield between(frame, last);
      return;
    }
    if (base && level === 1 && sameLines(base.snapshot, frame.snapshot)) continue;
    if (base) yield between(base, frame);
    base = frame;
  }
}
