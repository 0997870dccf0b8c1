import type { Entry, Summary } from "./types.js";

export function emptySummary(): Summary {
  return { frames: 0, events: 0, outputBytes: 0, firstFrame: null, lastFrame: null, end: 0 };
}

export function tally(summary: Summary, type: Entry["type"], time: number, bytes = 0): void {
  summary.end = time;
  if (type === "frame") {
    summary.frames++;
    summary.firstFrame ??= time;
    summary.lastFrame = time;
    return;
  }
  if (type === "screen") {
    summary.screens = (summary.screens ?? 0) + 1;
    return;
  }
  summary.events++;
  if (type === "output") summary.outputBytes += bytes;
}
