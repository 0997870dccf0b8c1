import { gridOf } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { roundTime } from "../recording/time.js";
import { storedStep } from "../trace/stored-step.js";
import type { RunEntry } from "./run-data.js";
import { comparisonOf } from "./stored-screen.js";

/** What the player of the trace in this dump opens on. */
export async function failingScreen(
  path: string,
): Promise<Pick<RunEntry, "comparison" | "screen">> {
  const recording = await Recording.open(path);
  const { time = Infinity, step } =
    recording
      .markers()
      .map(({ time, data }) => ({ time, step: storedStep(data) }))
      .findLast(({ step }) => step?.error !== undefined) ?? {};
  const comparison = comparisonOf(step?.compared);
  if (comparison) return { comparison };
  const end = Math.min(recording.source.summary.end, roundTime(time + (step?.duration ?? 0)));
  const snapshot = recording.frameAt(end)?.snapshot;
  if (!snapshot) return {};
  const grid = gridOf(snapshot);
  const lines = grid.texts.map((_, row) => grid.line(row));
  const sheet = { columns: grid.columns, colors: grid.colors, lines, facts: {} };
  return { screen: { sheet, marks: step?.marks ?? [] } };
}
