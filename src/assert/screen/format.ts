// The text that toMatchScreen stores. Users commit it, so any change here fails their specs.
import { splitGraphemes } from "../../emulator/index.js";
import {
  cellsOf,
  describeCursor,
  escapeControls,
  frameRows,
  type Grid,
  quote,
} from "../../model/index.js";
import { attributesOf, type CellAttributes } from "../../render/layout/cell-attributes.js";
import { applyMasks, type PlacedMask } from "./mask.js";

const ROW = /^ *\d+ │(.*)│(↩?)$/s;
const RUN = /^row (\d+), columns? (\d+)(?:–(\d+))?(?: "(?:[^"\\]|\\.)*")?: (.*)$/s;
const ATTRIBUTE = /(\w+)(?: ("(?:[^"\\]|\\.)*"|[^,]+))?/g;
const DEFAULTS = "default colors: ";

export function describeColumns(first: number, last: number): string {
  return first === last ? `column ${first}` : `columns ${first}–${last}`;
}

function listAttributes(attributes: CellAttributes): string {
  const words = Object.entries(attributes).map(([name, value]) =>
    name === "hyperlink" ? `${name} ${quote(value)}` : `${name} ${value}`.trimEnd(),
  );
  return words.join(", ");
}

function styledRuns(grid: Grid, row: number): string[] {
  const runs: { first: number; last: number; text: string; look: string }[] = [];
  cellsOf(grid.line(row), grid.columns, grid.colors).forEach((cell, column) => {
    const look = listAttributes(attributesOf(cell));
    const text = cell.width === 0 ? "" : cell.text;
    const run = runs.at(-1);
    if (run?.look === look) Object.assign(run, { last: column, text: run.text + text });
    else runs.push({ first: column, last: column, text, look });
  });
  return runs
    .filter(({ look }) => look !== "")
    .map(({ first, last, text, look }) => {
      const excerpt = text.trim() && ` ${quote(text.trim())}`;
      return `row ${row}, ${describeColumns(first, last)}${excerpt}: ${look}`;
    });
}

function defaultColors({ colors }: Grid): string[] {
  const changed = (["foreground", "background"] as const).flatMap((name) =>
    colors?.[name] ? `${name} ${escapeControls(colors[name])}` : [],
  );
  return changed.length > 0 ? [DEFAULTS + changed.join(", ")] : [];
}

export function formatScreen(grid: Grid, masks: readonly PlacedMask[], styles: boolean): string {
  const { masked, hidesCursor } = applyMasks(grid, masks);
  return [
    `Screen ${grid.columns}x${grid.rows}`,
    ...frameRows(masked),
    hidesCursor ? `cursor at row ${grid.cursor.row}, in a mask` : describeCursor(grid),
    ...(styles ? defaultColors(grid) : []),
    ...(styles ? masked.texts.flatMap((_, row) => styledRuns(masked, row)) : []),
  ].join("\n");
}

export interface ParsedRow {
  /** By column. The second half of a wide character is empty. */
  cells: string[];
  wrapped: boolean;
  attributes: (CellAttributes | undefined)[];
}

export interface ParsedScreen {
  size?: string;
  cursor?: string;
  defaults?: string;
  rows: ParsedRow[];
}

function parseCells(text: string): string[] {
  return splitGraphemes(text).flatMap(({ text, width }) => (width === 2 ? [text, ""] : [text]));
}

/** Reads stored text back to explain a mismatch. It may have been edited, so this skips the unknown. */
export function parseScreen(text: string): ParsedScreen {
  const screen: ParsedScreen = { rows: [] };
  for (const line of text.split("\n")) {
    const [row, run] = [ROW.exec(line), RUN.exec(line)];
    if (row) {
      screen.rows.push({ cells: parseCells(row[1] ?? ""), wrapped: !!row[2], attributes: [] });
    } else if (run) {
      const [, index, first, last = first, list = ""] = run;
      const pairs = Array.from(list.matchAll(ATTRIBUTE), ([, name, value = ""]) => [name, value]);
      const target = screen.rows[Number(index)];
      if (!target) continue;
      target.attributes.length = target.cells.length;
      target.attributes.fill(Object.fromEntries(pairs), Number(first), Number(last) + 1);
    } else if (line.startsWith("Screen ")) screen.size = line.slice("Screen ".length);
    else if (line.startsWith("cursor ")) screen.cursor = line.slice("cursor ".length);
    else if (line.startsWith(DEFAULTS)) screen.defaults = line.slice(DEFAULTS.length);
  }
  return screen;
}
