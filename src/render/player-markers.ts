import type { Marker } from "../recording/index.js";
import { exactTime, roundTime } from "../recording/time.js";
import { storedStep } from "../trace/stored-step.js";
import type { PlayerMarker } from "./player-data.js";
import { comparisonOf } from "./stored-screen.js";
import type { Frame } from "./timeline.js";

/** A labelled moment, listed beside the screen and shown on the scrubber. */
export interface Chapter {
  /** Milliseconds, on the same scale as the timestamps of the snapshots. */
  time: number;
  label: string;
  note?: string;
}

const textOf = (value: unknown): string | undefined =>
  typeof value === "string" ? value : undefined;

function checkChapter(chapter: Chapter, index: number): PlayerMarker {
  const { time, label, note } = Object(chapter) as Chapter;
  if (note !== undefined && typeof note !== "string") {
    throw new TypeError(`chapters[${index}].note must be a string`);
  }
  if (Number.isFinite(time) && typeof label === "string") return { time, label, note };
  throw new TypeError(`chapters[${index}] needs a time in milliseconds and a label`);
}

/** A recording's markers and the caller's chapters, in order, with times counted from `origin`. */
export function playerMarkers(
  markers: readonly Marker[],
  chapters: readonly Chapter[],
  origin: number,
  frames: readonly Frame[],
): PlayerMarker[] {
  if (!Array.isArray(chapters)) throw new TypeError("chapters must be a list of { time, label }");
  const recorded = markers.map(({ time, label, data }): PlayerMarker => {
    const { note } = (data ?? {}) as { note?: unknown };
    const stored = storedStep(data);
    const step = stored && { ...stored, compared: undefined };
    return { time, label, note: textOf(note), step, comparison: comparisonOf(stored?.compared) };
  });
  return [...recorded, ...chapters.map(checkChapter)]
    .map((marker) => ({ ...marker, time: roundTime(Math.max(0, marker.time - origin)) }))
    .map((marker) => (marker.step ? marker : { ...marker, time: exactTime(frames, marker.time) }))
    .sort((a, b) => a.time - b.time);
}
