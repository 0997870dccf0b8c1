import { frameGrid, frameIndexAt, largestSize } from "../render/timeline.js";
import type { MarkedCells } from "../trace/stored-step.js";
import { clearComparison, isComparisonView, showComparison } from "./comparison.js";
import { changedCells, matchedCells } from "./highlights.js";
import { type Playback, timeOf } from "./playback.js";
import type { ScreenView } from "./screen-view.js";

/** The place that the current step's error is about, while the screen after it shows. */
function marksOf(playback: Playback): MarkedCells[] | undefined {
  const marker = playback.markers[playback.markerIndex];
  if (!marker?.step?.marks) return undefined;
  const after = frameIndexAt(playback.timeline, timeOf(marker, "after"));
  return after === playback.index ? marker.step.marks : undefined;
}

/** Keeps a screen at the playback's frame, with its highlights. */
export function showPlayback(playback: Playback, screen: ScreenView): { revealMatch(): void } {
  const { timeline } = playback;
  const largest = largestSize(timeline);
  let drawn: unknown[] = [];
  let matches: MarkedCells[] = [];
  playback.onChange(() => {
    const { frame, pattern } = playback;
    const baseline = playback.showChanges ? playback.baseline : undefined;
    const marks = marksOf(playback);
    const { marker, side } = playback.selected ?? {};
    const view = isComparisonView(side) ? side : undefined;
    const comparison = view && marker?.comparison;
    const inputs = [frame, baseline, pattern, marks, comparison, view];
    if (inputs.every((input, index) => input === drawn[index])) return;
    drawn = inputs;
    if (view && comparison) {
      for (const layer of ["changes", "matches", "marks"] as const) screen.highlight(layer, []);
      showComparison(screen, comparison, view);
      return;
    }
    clearComparison(screen);
    const grid = frameGrid(timeline, frame);
    matches = pattern ? matchedCells(grid, pattern) : [];
    screen.show(grid, largest);
    screen.highlight("changes", baseline ? changedCells(frameGrid(timeline, baseline), grid) : []);
    screen.highlight("matches", matches);
    screen.highlight("marks", marks ?? []);
    if (marks?.[0]) screen.viewport.lookAt(marks[0]);
  });
  return {
    /** Scrolls to the match that came with this frame. */
    revealMatch(): void {
      const earlier = timeline.frames[playback.index - 1]?.rows ?? [];
      const fresh = matches.find(({ row }) => !earlier.includes(playback.frame.rows[row] ?? -1));
      const match = fresh ?? matches.at(-1);
      if (match) screen.viewport.reveal(match);
    },
  };
}
