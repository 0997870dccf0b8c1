import { BLANK_LINE } from "../model/line.js";
import { CELL_HEIGHT, PADDING } from "./layout/metrics.js";
import { layoutRow, type Mark, type RowLayout } from "./layout/row.js";
import { inkAttributes } from "./layout/shape.js";
import { placed, tag } from "./markup.js";
import type { Frame, Timeline } from "./timeline.js";

export function marksMarkup(marks: readonly Mark[]): string {
  const paths = marks.map(({ ink, color, path, blink }) =>
    tag("path", { ...inkAttributes(ink, color), class: blink && "blink", d: path }),
  );
  return paths.join("");
}

/** Gives the markup of a row's text, which is what differs between SVG and pixels. */
export type TextMarkup = (row: RowLayout) => string;

export function layoutFrameRow({ lines }: Timeline, frame: Frame, row: number): RowLayout {
  const { columns, colors } = frame.stage;
  const cursor = frame.cursor?.row === row ? frame.cursor.column : null;
  return layoutRow(lines[frame.rows[row] ?? -1] ?? BLANK_LINE, { columns, colors, cursor });
}

/** A screen's rows. Backgrounds go first, so that none covers a tall glyph of the row above. */
export function rowsMarkup(rows: readonly RowLayout[], top: number, textOf: TextMarkup): string {
  const layer = (name: string, draw: TextMarkup): string[] =>
    rows.map((row, index) => placed(PADDING, top + index * CELL_HEIGHT, draw(row), name));
  return [
    ...layer("back", (row) => marksMarkup(row.backgrounds)),
    ...layer("front", (row) => marksMarkup(row.marks) + textOf(row)),
  ]
    .filter((markup) => markup !== "")
    .join("\n");
}
