import { richTextToPlainText, screenTopOf } from "../model/index.js";
import { diffSnapshots, type SnapshotDiff, sameLines } from "./diff.js";
import { changeBetween } from "./frame-codec.js";
import { matchingLines } from "./line-search.js";
import type { Recording } from "./recording.js";
import type { Frame } from "./types.js";

/** Timestamps, both included. */
export interface Range {
  from: number;
  to: number;
  /** Called with the index of each frame that is read. */
  onFrame?: (index: number) => void;
}

export interface FramePlace {
  index: number;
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

export interface FrameDiff extends SnapshotDiff {
  from: FramePlace;
  to: FramePlace;
}

export type DiffLevel = 0 | 1 | 2;

const placeOf = ({ index, time }: Frame): FramePlace => ({ index, timestamp: time });

/** Each frame in the range, with the one before it, even if that is outside. */
function* framesIn(recording: Recording, range: Range): Generator<[Frame, Frame | null]> {
  let before: Frame | null = null;
  for (const frame of recording.source.framesFrom(range.from)) {
    if (frame.time > range.to) return;
    range.onFrame?.(frame.index);
    if (frame.time >= range.from) yield [frame, before];
    before = frame;
  }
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
  context: number,
): Generator<FrameDiff> {
  const between = (from: Frame, to: Frame): FrameDiff => ({
    from: placeOf(from),
    to: placeOf(to),
    ...diffSnapshots(from.snapshot, to.snapshot, { context, successive: true }),
  });
  let base: Frame | null = null;
  for (const [frame] of framesIn(recording, range)) {
    if (level === 0) {
      const last = recording.frameAt(range.to);
      if (last && last.index > frame.index) yield between(frame, last);
      return;
    }
    if (base && level === 1 && sameLines(base.snapshot, frame.snapshot)) continue;
    if (base) yield between(base, frame);
    base = frame;
  }
}
