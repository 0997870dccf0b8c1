import { escapeControls, quote } from "../escape.js";
import { runsOf, runText, styleOf } from "../rich-text.js";
import { sgrFor } from "../sgr.js";
import { counted, describeRange } from "../wording.js";
import { describeCells, restylings } from "./describe-styles.js";
import type { ChangedRow, Difference, NumberedRow, RowChange } from "./difference.js";

export interface DescribeOptions {
  /** Unchanged rows around each row that is shown. */
  context?: number;
  /** Keep the rows' own colours, as escape sequences. */
  color?: boolean;
  /** Lets a long list of changes of style end early, and says where all of it is. */
  restIsIn?: string;
}

const MAX_RESTYLINGS = 20;
/** A row with more or longer changes than this is easier to read than the words for them. */
const MAX_QUOTED = { changes: 3, cells: 40 };
const SIGN_STYLES = { " ": { d: true }, "-": { fg: 1 }, "+": { fg: 2 } } as const;

function isShown(change: RowChange): boolean {
  if (change.kind === "same") return false;
  return change.kind === "changed" ? change.text.length > 0 : !change.spare;
}

/** Each stretch of rows that are to be shown, with the rows around it. */
export function hunksOf(rows: readonly RowChange[], context: number, shown = isShown) {
  const ranges: [number, number][] = [];
  for (const [index, change] of rows.entries()) {
    if (!shown(change)) continue;
    const last = ranges.at(-1);
    if (last && index - context <= last[1]) last[1] = index + context + 1;
    else ranges.push([Math.max(0, index - context), index + context + 1]);
  }
  return ranges.map(([from, to]) => rows.slice(from, to));
}

function rowLines(rows: readonly RowChange[], { context = 0, color }: DescribeOptions): string[] {
  const hunks = hunksOf(rows, context);
  const numbers = hunks
    .flat()
    .flatMap((change) => [
      change.kind === "added" ? 0 : change.before.row,
      change.kind === "removed" ? 0 : change.after.row,
    ]);
  const digits = String(numbers.reduce((a, b) => Math.max(a, b), 0)).length;
  const draw = (sign: keyof typeof SIGN_STYLES, { row, line }: NumberedRow): string => {
    const margin = `${sign} ${String(row).padStart(digits)} │`;
    const runs = runsOf(line.content).map(
      (run) => (color ? sgrFor(styleOf(run)) : "") + escapeControls(runText(run)),
    );
    return [color && sgrFor(SIGN_STYLES[sign]), margin, ...runs, color && sgrFor(null)]
      .filter(Boolean)
      .join("");
  };
  const linesOf = (change: RowChange): string[] => {
    if (change.kind === "removed") return change.spare ? [] : [draw("-", change.before)];
    if (change.kind === "added") return change.spare ? [] : [draw("+", change.after)];
    if (change.kind === "same" || !isShown(change)) return [draw(" ", change.after)];
    const carets = change.text.reduce(
      (line, { from, to }) => line.padEnd(from).padEnd(to, "^"),
      "",
    );
    return [draw("-", change.before), draw("+", change.after), " ".repeat(digits + 4) + carets];
  };
  return hunks.flatMap((hunk, index) => [
    ...(index > 0 && context > 0 ? ["  ⋯"] : []),
    ...hunk.flatMap(linesOf),
  ]);
}

function excerpt(cells: string[]): string {
  const text = cells.join("").replace(/ +$/, "");
  return text === "" ? "blank" : quote(text);
}

function cellLines({ before, after, text, styles }: ChangedRow): string[] {
  const quoted =
    text.length <= MAX_QUOTED.changes &&
    text.every(({ from, to }) => to - from <= MAX_QUOTED.cells);
  const lines = (quoted ? text : []).map(({ from, to, was, now }) => {
    const place = `row ${after.row}, ${describeRange("column", from, to - 1)}`;
    return `${place}: text ${excerpt(now)}, was ${excerpt(was)}`;
  });
  const [wrapped, wraps] = [before, after].map(({ line }) => !!line.detail?.wrapped);
  if (wrapped !== wraps)
    lines.push(`row ${after.row}: ${wraps ? "wraps, and did not" : "does not wrap, and did"}`);
  else if (text.length + styles.length === 0) {
    // Such as a palette colour that became the same colour in RGB.
    const [was, now] = [before, after].map(({ line }) => JSON.stringify(line));
    lines.push(`row ${after.row} looks the same, but is ${now}, was ${was}`);
  }
  return lines;
}

function styleLines(rows: readonly ChangedRow[], restIsIn: string | undefined): string[] {
  const all = restylings(rows);
  const rest = restIsIn ? all.splice(MAX_RESTYLINGS) : [];
  const lines = all.map(({ spans, what }) => `${describeCells(spans)}: ${what}`);
  if (rest.length === 0) return lines;
  const numbers = rest.flatMap(({ spans }) => spans.map(({ row }) => row)).sort((a, b) => a - b);
  const place = describeRange("row", numbers[0] ?? 0, numbers.at(-1) ?? 0);
  const more = counted(rest.length, "more change of style", "more changes of style");
  return [...lines, `${more} in ${place}, listed in ${restIsIn}`];
}

/** As in "1 row added, 2 rows changed". */
export function summarise({ rows }: Difference): string {
  const shown = rows.filter(isShown);
  const restyled = rows.filter(
    (change) => change.kind === "changed" && !isShown(change) && change.styles.length > 0,
  );
  const counts = ["added", "removed", "changed"]
    .map((word) => ({ word, count: shown.filter(({ kind }) => kind === word).length }))
    .concat({ word: "restyled", count: restyled.length });
  return counts
    .flatMap(({ word, count }) => (count > 0 ? `${counted(count, "row")} ${word}` : []))
    .join(", ");
}

/** The rows that came, went or changed, then their cells, then styles, then all else. */
export function describeDifference(
  difference: Difference,
  options: DescribeOptions = {},
): string[] {
  const { rows, facts } = difference;
  const changed = rows.filter((change) => change.kind === "changed");
  const words = [
    ...changed.flatMap(cellLines),
    ...styleLines(changed, options.restIsIn),
    ...facts.map(({ what, from, to }) => `${what} ${to}, was ${from}`),
  ];
  return [summarise(difference) || [], rowLines(rows, options), words.map(escapeControls)].flat();
}
