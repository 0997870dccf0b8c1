import type { CellSpan } from "../../grid.js";
import type { Rows } from "../rows.js";

/** A table, and the lines of the screen that it takes. */
export interface Table {
  cells: string[][];
  lines: CellSpan[];
}

const MAX_HEADER_LINES = 3;
const BARS = /[|│┃║┆┇┊┋╎╏]/g;
const RULE = /^[ :|+=\u2500-\u257f-]*$/;
const RULE_STROKE = /[-=]{2}|\+[-=]|[─━═┄┅┈┉╌╍]/;

/** Whether a line only parts rows. A row of cells that each hold a dash is not one. */
export function isRule(rows: Rows, line: CellSpan): boolean {
  const shapes = rows.shapesIn(line);
  return (
    RULE.test(shapes) &&
    RULE_STROKE.test(shapes) &&
    !/\| +-+ +\|/.test(shapes.replace(/-{3,}/g, ""))
  );
}

const barsOn = (rows: Rows, line: CellSpan): number[] =>
  Array.from(rows.shapesIn(line).matchAll(BARS), ({ index }) => line.from + index);

/** Lines between two rules are one row when the body is ruled throughout: its cells wrapped. */
function joinWrapped(groups: string[][][]): string[][] {
  const join = (group: string[][]): string[] =>
    (group[0] as string[]).map((_, index) =>
      group
        .map((cells) => cells[index])
        .filter(Boolean)
        .join(" "),
    );
  const [head = [], ...body] = groups;
  if (body.length === 0) return head;
  const wrapped = (group: string[][]): boolean =>
    group.slice(1).every((cells) => cells.includes(""));
  const ruledThroughout = body.length > 1 && body.every(wrapped);
  return [
    ...(head.length <= MAX_HEADER_LINES && wrapped(head) ? [join(head)] : head),
    ...(ruledThroughout ? body.map(join) : body.flat()),
  ];
}

/** The table whose header is the line at `start`, with bars between its columns. */
export function ruledTable(
  rows: Rows,
  lines: readonly CellSpan[],
  start: number,
): Table | undefined {
  const header = lines[start] as CellSpan;
  const bars = barsOn(rows, header);
  if (bars.length === 0 || isRule(rows, header)) return undefined;
  const shapes = rows.shapesIn(header);
  const [first, last] = [bars[0] as number, bars.at(-1) as number];
  const openLeft = shapes.slice(0, first - header.from).trim() !== "";
  const openRight = shapes.slice(last + 1 - header.from).trim() !== "";
  const groups: string[][][] = [[]];
  const used: CellSpan[] = [];
  for (const [index, line] of lines.slice(start).entries()) {
    if (line.row !== header.row + index) break;
    if (isRule(rows, line)) {
      groups.push([]);
      if (/^ *[└┗╚╰╘╙]/.test(rows.shapesIn(line))) break;
      continue;
    }
    const own = barsOn(rows, line);
    const inLine = bars.every((column) => own.includes(column));
    // A program that counts a wide character as one cell draws its bars out of line.
    if (!inLine && own.length !== bars.length) break;
    const edges = [line.from - 1, ...(inLine ? bars : own), line.to];
    const cells = edges
      .slice(1)
      .map((end, index) => rows.text(line.row, (edges[index] as number) + 1, end).trim());
    groups.at(-1)?.push(cells);
    used.push(line);
  }
  const all = groups.flat();
  // The blank beside an outer border is no column, but one with no heading is.
  const keep = (open: boolean, index: number): boolean =>
    open || all.some((cells) => cells.at(index) !== "");
  const [from, to] = [keep(openLeft, 0) ? 0 : 1, keep(openRight, -1) ? undefined : -1];
  const written = groups
    .map((group) => group.map((cells) => cells.slice(from, to)))
    .filter((group) => group.length > 0);
  const cells = joinWrapped(written);
  // A pane draws its column lines down to its bottom, whether or not there are rows.
  while (cells.at(-1)?.every((cell) => cell === "")) cells.pop();
  const width = cells[0]?.length ?? 0;
  const ruled = groups.length > 1;
  if (!cells[0]?.some(Boolean) || (!ruled && (width < 2 || used.length < 2))) return undefined;
  return { cells, lines: used };
}
