import type { Marker } from "../recording/index.js";
import { storedStep } from "../trace/stored-step.js";
import { type PlayerMarker, roundTime } from "./player/data.js";

/** A labelled moment, listed beside the screen and shown on the scrubber. */
export interface Chapter {
  /** Milliseconds, on the same scale as the timestamps of the snapshots. */
  time: number;
  label: string;
  note?: string;
}

const textOf = (value: unknown): string | undefined =>
  typeof value === "string" ? value : undefined;

function checkChapter({ time, label, note }: Chapter, index: number): PlayerMarker {
  if (Number.isFinite(time) && typeof label === "string")
    return { time, label, note: textOf(note) };
  throw new TypeError(`chapters[${index}] needs a time in milliseconds and a label`);
}

/** A recording's markers and the caller's chapters, in order, with times counted from `origin`. */
export function playerMarkers(
  markers: readonly Marker[],
  chapters: readonly Chapter[],
  origin: number,
): PlayerMarker[] {
  const recorded = markers.map(({ time, label, data }): PlayerMarker => {
    const { note } = (data ?? {}) as { note?: unknown };
    return { time, label, note: textOf(note), step: storedStep(data) };
  });
  return [...recorded, ...chapters.map(checkChapter)]
    .map((marker) => ({ ...marker, time: roundTime(Math.max(0, marker.time - origin)) }))
    .sort((a, b) => a.time - b.time);
}
