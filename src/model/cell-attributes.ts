import type { Cell } from "./cell.js";

export const FLAGS = [
  "bold",
  "faint",
  "italic",
  "blink",
  "inverse",
  "invisible",
  "strikethrough",
  "overline",
] as const;
export const UNDERLINES = ["none", "single", "double", "curly", "dotted", "dashed"];

/** What is set on a cell, by the names that `Cell` uses. A flag's value is empty. */
export type CellAttributes = Record<string, string>;

export function attributesOf(cell: Cell): CellAttributes {
  const attributes: CellAttributes = {};
  if (!cell.styled) return attributes;
  if (cell.foreground) attributes.foreground = cell.foreground.hex;
  if (cell.background) attributes.background = cell.background.hex;
  for (const flag of FLAGS) if (cell[flag]) attributes[flag] = "";
  if (cell.underline) attributes.underline = UNDERLINES[cell.underline] ?? "single";
  if (cell.underlineColor) attributes.underlineColor = cell.underlineColor.hex;
  if (cell.hyperlink !== null) attributes.hyperlink = cell.hyperlink;
  return attributes;
}
