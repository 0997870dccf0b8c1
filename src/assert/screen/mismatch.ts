import { counted, escapeControls, quote } from "../../model/index.js";
import { type CellAttributes, FLAGS } from "../../render/layout/cell-attributes.js";
import { describeColumns, type ParsedRow, parseScreen } from "./format.js";

const MAX_ROWS = 8;
const MAX_CHANGES_IN_ROW = 6;
/** Changed words that are this close read better as one change. */
const TEXT_GAP = 2;
const NO_ROW: ParsedRow = { cells: [], wrapped: false, attributes: [] };

interface Change {
  first: number;
  last: number;
  what: string;
}

function attributeChanges(now: CellAttributes = {}, was: CellAttributes = {}): string {
  const names = Object.keys({ ...now, ...was }).filter((name) => now[name] !== was[name]);
  const words = names.map((name) => {
    if (FLAGS.some((flag) => flag === name)) {
      return name in now ? `${name}, was not` : `not ${name}, was ${name}`;
    }
    const unset = name === "underline" || name === "hyperlink" ? "none" : "default";
    return `${name} ${now[name] ?? unset}, was ${was[name] ?? unset}`;
  });
  return words.join("; ");
}

/** Neighbouring columns, up to `gap` apart, of which `describe` says the same. */
function stretches(width: number, gap: number, describe: (column: number) => string): Change[] {
  const changes: Change[] = [];
  for (let column = 0; column < width; column++) {
    const what = describe(column);
    const open = changes.at(-1);
    if (what === "") continue;
    if (open?.what === what && column - open.last <= gap + 1) open.last = column;
    else changes.push({ first: column, last: column, what });
  }
  return changes;
}

function rowChanges(now: ParsedRow, was: ParsedRow): Change[] {
  const width = Math.max(now.cells.length, was.cells.length);
  const differs = (column: number): boolean =>
    (now.cells[column] ?? " ") !== (was.cells[column] ?? " ");
  const isSecondHalf = (column: number): boolean =>
    now.cells[column] === "" || was.cells[column] === "";
  const texts = stretches(width, TEXT_GAP, (column) =>
    differs(column) || (isSecondHalf(column) && differs(column - 1)) ? "text" : "",
  ).map(({ first, last }) => {
    const excerpt = (row: ParsedRow): string => {
      const text = row.cells.slice(first, last + 1).join("");
      return text.trim() === "" ? "blank" : quote(text.trimEnd());
    };
    return { first, last, what: `text ${excerpt(now)}, was ${excerpt(was)}` };
  });
  const styles = stretches(width, 0, (column) =>
    attributeChanges(now.attributes[column], was.attributes[column]),
  );
  return [...texts, ...styles].sort((a, b) => a.first - b.first);
}

/** The changes of one row, then the row with a mark under each changed cell. */
function describeRow(row: number, now: ParsedRow, was: ParsedRow): string[] {
  const changes = rowChanges(now, was);
  const lines = changes
    .slice(0, MAX_CHANGES_IN_ROW)
    .map(({ first, last, what }) => `row ${row}, ${describeColumns(first, last)}: ${what}`);
  if (changes.length > lines.length)
    lines.push(`row ${row}: ${changes.length - lines.length} more`);
  if (now.wrapped !== was.wrapped) {
    lines.push(`row ${row}: ${now.wrapped ? "wraps, and did not" : "does not wrap, and did"}`);
  }
  if (changes.length === 0 || now === NO_ROW) return lines;
  const marks = now.cells.map(() => " ");
  for (const { first, last } of changes) marks.fill("^", first, last + 1);
  return [...lines, `  │${now.cells.join("")}│`, `   ${marks.join("").trimEnd()}`];
}

/** What differs between two stored screens, a line for each change. */
export function describeMismatch(actual: string, stored: string): string {
  const [now, was] = [parseScreen(actual), parseScreen(stored)];
  if (was.size === undefined) return "The stored snapshot is not a screen.";
  const fact = (name: string, key: "size" | "cursor" | "defaults"): string[] =>
    now[key] === was[key]
      ? []
      : [`${name} ${now[key] ?? "unchanged"}, was ${was[key] ?? "unchanged"}`];
  const rows = Array.from({ length: Math.max(now.rows.length, was.rows.length) }, (_, row) =>
    describeRow(row, now.rows[row] ?? NO_ROW, was.rows[row] ?? NO_ROW),
  ).filter((lines) => lines.length > 0);
  const more = rows.length - MAX_ROWS;
  return [
    ...fact("size", "size"),
    ...fact("default colors:", "defaults"),
    ...rows.slice(0, MAX_ROWS).flat(),
    ...(more > 0 ? [`and ${counted(more, "more row")}`] : []),
    ...fact("cursor", "cursor"),
  ]
    .map(escapeControls)
    .join("\n");
}
