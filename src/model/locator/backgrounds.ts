import type { Color } from "../color.js";
import type { CellSpan } from "../grid.js";
import { backdropOf } from "./looks.js";
import type { Rows } from "./rows.js";

/** A patch of colour this tall is a surface, such as a button's face, unless it is all text. */
const SURFACE_ROWS = 3;
/** Backgrounds nearer than this in RGB are shades of one colour: stripes, or a table's head. */
const FAINT_DISTANCE = 48;

/** A character that is neither a blank nor a part of a drawing. */
export const WRITING = /[^ \u2500-\u259f]/;

/** Cells of one background in one row. */
export interface Run extends CellSpan {
  color: Color;
  inverse: boolean;
  written: boolean;
}

const distance = (a: Color, b: Color): number => Math.hypot(a.r - b.r, a.g - b.g, a.b - b.b);
const rowsOf = (runs: readonly Run[]): Set<number> => new Set(runs.map(({ row }) => row));
const width = ({ from, to }: Run): number => to - from;
const shareColumns = (a: Run, b: Run): boolean => a.from < b.to && b.from < a.to;

function runsOf(rows: Rows, spans: readonly CellSpan[]): Run[] {
  const runs: Run[] = [];
  for (const { row, from, to } of spans) {
    let run: Run | undefined;
    for (let column = from; column < to; column++) {
      const cell = rows.cell(row, column);
      const color = backdropOf(rows, cell);
      if (!run || run.inverse !== cell.inverse || distance(run.color, color) > 0) {
        run = { row, from: column, to: column, color, inverse: cell.inverse, written: false };
        runs.push(run);
      }
      run.to++;
      run.written ||= WRITING.test(cell.text);
    }
  }
  return runs;
}

function byColor(runs: readonly Run[], keyOf = (run: Run): string => run.color.hex): Run[][] {
  const groups = new Map<string, Run[]>();
  for (const run of runs) {
    const group = groups.get(keyOf(run)) ?? [];
    groups.set(keyOf(run), group);
    group.push(run);
  }
  return [...groups.values()];
}

/** Sorts runs of one colour into those that touch each other from row to row. */
function patchesOf(runs: readonly Run[]): Run[][] {
  const patchOf = new Map<Run, Run[]>();
  runs.forEach((run, index) => {
    let patch: Run[] | undefined;
    for (let at = index - 1; !patch && (runs[at]?.row ?? -2) >= run.row - 1; at--) {
      if (shareColumns(run, runs[at] as Run)) patch = patchOf.get(runs[at] as Run);
    }
    patch ??= [];
    patch.push(run);
    patchOf.set(run, patch);
  });
  return [...new Set(patchOf.values())];
}

/** The text in `own` whose background is not the one that fills most of `own` and `border`. */
export function standingOut(
  rows: Rows,
  own: readonly CellSpan[],
  border: readonly CellSpan[],
): Run[] {
  const runs = runsOf(rows, own);
  const area = (group: Run[]): number => group.reduce((sum, run) => sum + width(run), 0);
  const ground = byColor([...runs, ...runsOf(rows, border)]).sort(
    (a, b) => area(b) - area(a),
  )[0]?.[0];
  if (!ground) return [];
  const textRows = rowsOf(runs.filter(({ written }) => written));
  const isSurface = (patch: Run[]): boolean => {
    const height = rowsOf(patch).size;
    if (height < SURFACE_ROWS) return false;
    if (rowsOf(patch.filter(({ written }) => written)).size < height) return true;
    return height === textRows.size && !patch.every(({ inverse }) => inverse);
  };
  const offGround = runs.filter(({ color }) => distance(color, ground.color) > 0);
  // Inverse text is no part of a painted block that it touches, even in the same colour.
  const marked = byColor(offGround, ({ color, inverse }) => `${color.hex} ${inverse}`)
    .flatMap(patchesOf)
    .filter((patch) => !isSurface(patch))
    .flat()
    .filter(({ written }) => written);

  const isFaint = ({ color, inverse }: Run): boolean =>
    !inverse && distance(color, ground.color) < FAINT_DISTANCE;
  const strong = marked.filter((run) => !isFaint(run));
  const inOneBlock = (a: number, b: number): boolean =>
    Array.from({ length: Math.abs(a - b) }, (_, index) => Math.min(a, b) + index).every((row) =>
      textRows.has(row),
    );
  const outshines = (other: Run, run: Run): boolean =>
    other.row === run.row
      ? (other.to < run.from || run.to < other.from) && 3 * width(other) > width(run)
      : 2 * width(other) > width(run) && shareColumns(other, run) && inOneBlock(other.row, run.row);
  // A faint shade is a selection only on one row, and when no other row or button is stronger.
  const faint = byColor(marked.filter(isFaint))
    .filter((group) => rowsOf(group).size === 1)
    .flat()
    .filter((run) => !strong.some((other) => outshines(other, run)));
  return [...strong, ...faint].sort((a, b) => a.row - b.row || a.from - b.from);
}
