import { editDistance, type Grid } from "../model/index.js";

export interface NearText {
  text: string;
  row: number;
}

const MAX_COMPARED = 200;
/** Bounds the search on a very large screen. */
const MAX_WINDOWS = 40_000;

/** The stretch of one row that is most like the text, unless nothing is much like it. */
export function nearestText(grid: Grid, wanted: string): NearText | null {
  const longest = wanted.split("\n").reduce((a, b) => (b.length > a.length ? b : a));
  const goal = longest.slice(0, MAX_COMPARED).toLowerCase();
  let best: (NearText & { start: number }) | null = null;
  let least = Math.ceil(goal.length / 2);
  let windows = 0;
  for (const [row, line] of grid.texts.entries()) {
    for (let start = 0; start < line.length && windows++ < MAX_WINDOWS; start++) {
      const text = line.slice(start, start + goal.length);
      const distance = editDistance(goal, text.toLowerCase());
      if (distance >= least) continue;
      least = distance;
      best = { text, row, start };
    }
  }
  if (!best) return null;
  // Whole words read better than a window that cuts them.
  const line = grid.texts[best.row] ?? "";
  const start = best.start + best.text.search(/\S|$/);
  const end = best.start + best.text.trimEnd().length;
  const before = /\S{0,20}$/u.exec(line.slice(0, start))?.[0] ?? "";
  const rest = /^\S{0,20}/u.exec(line.slice(end))?.[0] ?? "";
  return { text: before + line.slice(start, end) + rest, row: best.row };
}
