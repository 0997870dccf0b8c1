import { diffArrays } from "diff";
import { gridOf, richTextToPlainText, type Snapshot, screenTopOf } from "./index.js";
import { topIndex } from "./screens.js";

/** Rows that `now` has and `before` had not, wherever they stand. Rows that only moved are not new. */
function byContent(before: readonly string[], now: readonly string[]): number[] {
  const fresh: number[] = [];
  const gone = new Set<number>();
  let [oldRow, row] = [0, 0];
  for (const { added, removed, value } of diffArrays([...before], [...now])) {
    for (const _ of value) {
      if (added && now[row] !== "") fresh.push(row);
      if (removed) gone.add(oldRow);
      if (!added) oldRow++;
      if (!removed) row++;
    }
  }
  const cleared = [...gone].filter((at) => before[at] !== "" && now[at] === "");
  return [...fresh, ...cleared].sort((a, b) => a - b);
}

export interface Changes {
  /** In order. Those that have scrolled off the screen are negative. */
  rows: number[];
  /** New lines that the scrollback no longer holds. */
  lost: number;
}

/** What is new in `now`. `before` is the last look at the same screen, primary or alternate. */
export function changesSince(before: Snapshot | undefined, now: Snapshot): Changes {
  const [top, kept] = [topIndex(now), screenTopOf(now)];
  const old = before ? gridOf(before).texts : [];
  // Only the primary screen numbers its lines, and a resize numbers them anew.
  if (now.alternate || now.linesOffset === null || (before && topIndex(before) > top)) {
    return { rows: byContent(old, gridOf(now).texts), lost: 0 };
  }
  const scrolled = top - (before ? topIndex(before) : 0);
  const rows: number[] = [];
  for (let row = -Math.min(scrolled, kept); row < now.rows; row++) {
    const text = richTextToPlainText(now.lines[kept + row] ?? "");
    if (text !== (old[row + scrolled] ?? "")) rows.push(row);
  }
  return { rows, lost: Math.max(0, scrolled - kept) };
}
