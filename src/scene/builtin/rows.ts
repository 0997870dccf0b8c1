import {
  measureRow,
  type RichText,
  richTextToPlainText,
  runsOf,
  type Snapshot,
  sameRichText,
  sameStyle,
  screenTopOf,
} from "../../model/index.js";

/** One row of a snapshot. A wrapped row keeps the trailing spaces that its content lost. */
export interface Row {
  content: RichText;
  text: string;
  /** In cells. */
  width: number;
  wrapped: boolean;
}

export const firstIndex = (snapshot: Snapshot): number => snapshot.linesOffset ?? 0;
export const endIndex = (snapshot: Snapshot): number =>
  firstIndex(snapshot) + snapshot.lines.length;

export const screenStart = (snapshot: Snapshot): number =>
  firstIndex(snapshot) + screenTopOf(snapshot);

export function isWrapped(snapshot: Snapshot, index: number): boolean {
  return snapshot.details?.[index - firstIndex(snapshot)]?.wrapped === true;
}

/** By absolute index. A row that the snapshot does not hold is blank. */
export function rowAt(snapshot: Snapshot, index: number): Row {
  const content = snapshot.lines[index - firstIndex(snapshot)] ?? "";
  const detail = snapshot.details?.[index - firstIndex(snapshot)] ?? null;
  const { text, width } = measureRow({ content, detail }, snapshot.cols);
  return { content, text, width, wrapped: !!detail?.wrapped };
}

export function rowsBetween(snapshot: Snapshot, from: number, to: number): Row[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, at) => rowAt(snapshot, from + at));
}

/** The index after the last row of the line that this row is part of. */
export function lineEnd(snapshot: Snapshot, index: number): number {
  let last = index;
  while (isWrapped(snapshot, last)) last++;
  return Math.min(last + 1, endIndex(snapshot));
}

/** The index of the first row of the line that this row is part of. */
export function lineStart(snapshot: Snapshot, index: number): number {
  let first = index;
  while (isWrapped(snapshot, first - 1)) first--;
  return first;
}

export const sameLines = (a: readonly RichText[], b: readonly RichText[]): boolean =>
  a.length === b.length && a.every((line, at) => sameRichText(line, b[at] ?? ""));

export const textOf = (rows: readonly Row[]): string => rows.map((row) => row.text).join("");

/** Rows as the lines that the program printed, with wrapped rows joined. */
export function joinWrapped(rows: readonly Row[]): RichText[] {
  const lines: RichText[] = [];
  let runs: Exclude<RichText, string> = [];
  for (const [index, row] of rows.entries()) {
    const goesOn = row.wrapped && index < rows.length - 1;
    if (!goesOn && runs.length === 0) {
      lines.push(row.content);
      continue;
    }
    const gap = goesOn ? row.text.slice(richTextToPlainText(row.content).length) : "";
    for (const run of [...runsOf(row.content), ...runsOf(gap)]) {
      const last = runs.at(-1);
      if (typeof last === "string" && typeof run === "string") runs[runs.length - 1] = last + run;
      else if (typeof last === "object" && typeof run === "object" && sameStyle(last, run)) {
        runs[runs.length - 1] = { ...last, t: last.t + run.t };
      } else runs.push(run);
    }
    if (goesOn) continue;
    lines.push(runs.length === 1 && typeof runs[0] === "string" ? runs[0].trimEnd() : runs);
    runs = [];
  }
  return lines;
}
