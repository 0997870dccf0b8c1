import type { Grid } from "../model/grid.js";
import { BLANK_LINE, type Line } from "../model/line.js";
import { richTextToPlainText } from "../model/rich-text.js";
import type { ThemeColors } from "../model/theme.js";
import { indexAtOrBefore } from "../recording/time.js";

/** What rarely changes between frames. */
export interface Stage {
  columns: number;
  rows: number;
  colors?: ThemeColors;
  title?: string;
}

export interface Frame {
  /** Milliseconds since the start. */
  time: number;
  stage: Stage;
  cursor: { row: number; column: number } | null;
  /** Each row, as an index into the timeline's lines. */
  rows: number[];
}

/** Every screen of a recording, with each distinct row kept once. Any frame is one look-up away. */
export interface Timeline {
  frames: Frame[];
  lines: Line[];
}

export function frameGrid({ lines }: Timeline, { stage, cursor, rows }: Frame): Grid {
  const line = (row: number): Line => lines[rows[row] ?? -1] ?? BLANK_LINE;
  return {
    columns: stage.columns,
    rows: stage.rows,
    colors: stage.colors,
    cursor: cursor ?? { row: 0, column: 0 },
    cursorVisible: cursor !== null,
    texts: rows.map((_, row) => richTextToPlainText(line(row).content)),
    wrapped: (row) => !!line(row).detail?.wrapped,
    line,
  };
}

/** The index of the last frame at or before a time, or of the first frame. */
export function frameIndexAt({ frames }: Timeline, time: number): number {
  return Math.max(0, indexAtOrBefore(frames, time));
}

/** The smallest size that holds every frame. */
export function largestSize({ frames }: Timeline): { columns: number; rows: number } {
  const size = { columns: 0, rows: 0 };
  for (const { stage } of frames) {
    size.columns = Math.max(size.columns, stage.columns);
    size.rows = Math.max(size.rows, stage.rows);
  }
  return size;
}
