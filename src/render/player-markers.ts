import type { Marker } from "../recording/index.js";
import { type PlayerMarker, roundTime, type Step } from "./player/data.js";

/** A labelled moment, listed beside the screen and shown on the scrubber. */
export interface Chapter {
  /** Milliseconds, on the same scale as the timestamps of the snapshots. */
  time: number;
  label: string;
  note?: string;
}

const STEP_KINDS = ["action", "wait", "assertion", "failure"] as const;

const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === "object" && value !== null ? { ...value } : {};
const textOf = (value: unknown): string | undefined =>
  typeof value === "string" ? value : undefined;

/** A marker's data is any JSON, so whatever is not a step leaves it a plain marker. */
function stepOf(value: unknown): Step | undefined {
  const fields = fieldsOf(value);
  const kind = STEP_KINDS.find((name) => name === fields.kind);
  if (!kind || typeof fields.duration !== "number") return undefined;
  const [location, code, sent, error] = ["location", "code", "sent", "error"].map((name) =>
    textOf(fields[name]),
  );
  return { kind, duration: fields.duration, location, code, sent, error };
}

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
    const { note, step } = fieldsOf(data);
    return { time, label, note: textOf(note), step: stepOf(step) };
  });
  return [...recorded, ...chapters.map(checkChapter)]
    .map((marker) => ({ ...marker, time: roundTime(Math.max(0, marker.time - origin)) }))
    .sort((a, b) => a.time - b.time);
}
