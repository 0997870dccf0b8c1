import type { Grid } from "../model/index.js";
import { CELL_HEIGHT, PADDING, pictureSize } from "./layout/metrics.js";
import { backgroundOf, layoutRow, type Mark, type RowLayout } from "./layout/row.js";
import { inkAttributes } from "./layout/shape.js";

// XML has no way to write these, not even as a character reference.
const NOT_IN_XML = /[\x00-\x1f\x7f-\x9f\ufffe\uffff\p{Surrogate}]/gu;

/** Safe as text and in a quoted attribute, in SVG and in HTML. */
export function escapeMarkup(text: string): string {
  return text
    .replace(NOT_IN_XML, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

type Attributes = Record<string, string | number | false | undefined>;

/** `content` is markup. Attributes are escaped, and left out when `false` or `undefined`. */
export function tag(name: string, attributes: Attributes, content = ""): string {
  let markup = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) markup += ` ${key}="${escapeMarkup(`${value}`)}"`;
  }
  return content === "" ? `${markup}/>` : `${markup}>${content}</${name}>`;
}

export function marksMarkup(marks: readonly Mark[]): string {
  const paths = marks.map(({ ink, color, path, blink }) =>
    tag("path", { ...inkAttributes(ink, color), class: blink && "blink", d: path }),
  );
  return paths.join("");
}

function layoutGrid(grid: Grid): RowLayout[] {
  const { columns, colors, cursor, cursorVisible } = grid;
  return Array.from({ length: grid.rows }, (_, row) =>
    layoutRow(grid.line(row), {
      columns,
      colors,
      cursor: cursorVisible && cursor.row === row ? cursor.column : null,
    }),
  );
}

/** A whole screen. Backgrounds go first, so that none covers a tall glyph of the row above. */
export function screenMarkup(grid: Grid, textOf: (row: RowLayout) => string): string {
  const rows = layoutGrid(grid);
  const layer = (name: string, draw: (row: RowLayout) => string): string[] =>
    rows.map(draw).flatMap((content, row) => {
      const transform = `translate(${PADDING} ${PADDING + row * CELL_HEIGHT})`;
      return content === "" ? [] : [tag("g", { class: name, transform }, content)];
    });
  return [
    tag("rect", { ...pictureSize(grid.columns, grid.rows), fill: backgroundOf(grid.colors) }),
    ...layer("back", (row) => marksMarkup(row.backgrounds)),
    ...layer("front", (row) => marksMarkup(row.marks) + textOf(row)),
  ].join("\n");
}
