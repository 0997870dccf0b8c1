import type { Find } from "../find.js";
import { type Name, sensitivityOf } from "./names.js";
import { subjectOf } from "./subjects.js";
import { findOf, isSecretValue } from "./values.js";

const MAX_WIDTH = 400;
const MAX_ROWS = 1000;
const LABEL = /^"?[A-Za-z#][\w ()./-]{0,30}"?$/;
const RULE = /^[\s|+=:─-╿-]+$/;
/** The cells of a table with borders, of tab- or comma-separated values, and of aligned columns. */
const CELLS: [sign: RegExp, cell: RegExp][] = [
  [/[|│┃]/, /(?:^|[|│┃])([^|│┃]*)/dg],
  [/\S\t/, /(?:^|\t)([^\t]*)/dg],
  [/\S,\S/, /(?:^|,)("[^"]*"|[^,]*)/dg],
  [/\S {2,}\S/, /(\S+(?: \S+)*)/dg],
];

function cellsOf(line: string, pattern: RegExp): { start: number; text: string }[] {
  return [...line.matchAll(pattern)].map(({ 1: cell = "", indices }) => {
    const text = cell.trim().replace(/^"(.*)"$/, "$1");
    return { start: (indices?.[1]?.[0] ?? 0) + cell.indexOf(text), text };
  });
}

/** The columns that a table's header calls secret. None if the line is no header. */
export function secretColumns(line: string) {
  const pattern =
    line.length > MAX_WIDTH ? undefined : CELLS.find(([sign]) => sign.test(line))?.[1];
  if (!pattern || /[=;{]|: /.test(line)) return [];
  const cells = cellsOf(line, pattern);
  const labels = cells.filter(({ text }) => text);
  if (labels.length < 2 || !labels.every(({ text }) => LABEL.test(text))) return [];
  return cells.flatMap(({ start, text }, index) => {
    const name = text.replace(/ \(.*\)$/, "").toLowerCase();
    const sensitivity = name.split(" ").length > 3 ? undefined : sensitivityOf(name);
    const ofCodes = subjectOf(text) === "code";
    if (!sensitivity && !ofCodes) return [];
    return { pattern, count: cells.length, index, start, sensitivity, ofCodes };
  });
}

/** The cells under a telling header, down to the table's end. */
export function* findTableCells(text: string, names: readonly Name[]): Iterable<Find> {
  let covered = 0;
  for (const name of names) {
    if (name.start < covered) continue;
    covered = text.indexOf("\n", name.end) + 1;
    if (covered === 0) return;
    const columns = secretColumns(
      text.slice(text.lastIndexOf("\n", name.start) + 1, covered).trimEnd(),
    );
    const [first] = columns;
    for (let [at, rows] = [covered, 0]; first && at < text.length && rows < MAX_ROWS; rows++) {
      const end = text.indexOf("\n", at) + 1 || text.length;
      const line = text.slice(at, end).trimEnd();
      if (!RULE.test(line)) {
        const cells = cellsOf(line, first.pattern);
        if (cells.length < 2 || secretColumns(line).length > 0) break;
        for (const { count, index, start, sensitivity, ofCodes } of columns) {
          const cell =
            cells.length === count ? cells[index] : cells.find((one) => one.start === start);
          const tie = /[|│┃]/.test(line) && sensitivity === "password" ? "likely" : "loose";
          if (!cell) continue;
          const isNamed =
            sensitivity &&
            (tie === "likely" || !cell.text.includes(" ")) &&
            isSecretValue(sensitivity, tie, cell.text);
          if (isNamed || (ofCodes && /^\d[\d -]{3,}$/.test(cell.text)))
            yield findOf(at + cell.start, cell.text);
        }
      }
      covered = at = end;
    }
  }
}
