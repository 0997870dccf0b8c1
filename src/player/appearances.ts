import { escapeRegExp } from "../model/escape.js";
import { richTextToPlainText } from "../model/rich-text.js";
import { findMatches } from "../model/search.js";
import type { ScrolledPast } from "../render/player-data.js";
import { type Frame, frameGrid, type Timeline } from "../render/timeline.js";

/** Plain text, in any case. */
export function patternFor(query: string): RegExp {
  return new RegExp(escapeRegExp(query), "gi");
}

/** The frames in which the text comes onto the screen, rather than staying or scrolling. */
export function findAppearances(timeline: Timeline, pattern: RegExp): number[] {
  const { lines, frames } = timeline;
  const counts = lines.map((line) => richTextToPlainText(line.content).match(pattern)?.length ?? 0);
  /** The row of each match. */
  const rowsOf = (frame: Frame): number[] => {
    if (frame.rows.some((id) => lines[id]?.detail?.wrapped)) {
      const matches = findMatches(frameGrid(timeline, frame), pattern);
      return Array.from(matches, (match) => match.start.row);
    }
    const rows: number[] = [];
    frame.rows.forEach((id, row) => {
      for (let left = counts[id] ?? 0; left > 0; left--) rows.push(row);
    });
    return rows;
  };

  const appearances: number[] = [];
  let earlier: number[] = [];
  frames.forEach((frame, index) => {
    const rows = rowsOf(frame);
    const seen = frames[index - 1]?.rows ?? [];
    // One match may arrive as another scrolls away.
    const arrived = (row: number): boolean =>
      !earlier.includes(row) && !seen.includes(frame.rows[row] ?? -1);
    if (rows.length > earlier.length || rows.some(arrived)) appearances.push(index);
    earlier = rows;
  });
  return appearances;
}

/** By frame, the matching lines that went by unseen just before it. */
export function findScrolled(
  scrolled: readonly ScrolledPast[],
  pattern: RegExp,
): Map<number, string[]> {
  const found = new Map<number, string[]>();
  for (const { frame, lines } of scrolled) {
    const matching = lines.filter((line) => line.search(pattern) >= 0);
    if (matching.length > 0) found.set(frame, matching);
  }
  return found;
}
