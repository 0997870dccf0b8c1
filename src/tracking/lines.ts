import { blanksBeforeWrap, type Grid, type Line, richTextToPlainText } from "../model/index.js";

export interface RowText {
  /** Trimmed, unless it wraps: then its trailing blanks are in the middle of a line. */
  text: string;
  wraps: boolean;
}

/** Rows joined where they wrapped. */
export interface LogicalLine {
  /** Its first and last row. Scrollback is negative. */
  first: number;
  last: number;
  text: string;
}

export function rowText({ content, detail }: Line, columns: number): RowText {
  const text = richTextToPlainText(content);
  if (!detail?.wrapped) return { text, wraps: false };
  return { text: text + blanksBeforeWrap(text, detail, columns), wraps: true };
}

export function visibleRows(grid: Grid): RowText[] {
  return grid.texts.map((text, row) =>
    grid.wrapped(row) ? rowText(grid.line(row), grid.columns) : { text, wraps: false },
  );
}

/** `top` is the number of the first row. */
export function joinRows(rows: readonly RowText[], top: number): LogicalLine[] {
  const lines: LogicalLine[] = [];
  let first = top;
  let text = "";
  for (const [index, row] of rows.entries()) {
    text += row.text;
    if (row.wraps && index < rows.length - 1) continue;
    lines.push({ first, last: top + index, text: withoutTrailingSpaces(text) });
    first = top + index + 1;
    text = "";
  }
  return lines;
}

/** Not `trimEnd`, since a no-break space is content. */
function withoutTrailingSpaces(text: string): string {
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) === 32) end--;
  return text.slice(0, end);
}

export function withoutTrailingBlanks(lines: readonly LogicalLine[]): LogicalLine[] {
  return lines.slice(0, lines.findLastIndex((line) => line.text !== "") + 1);
}

export function lineHolding(lines: readonly LogicalLine[], row: number): number {
  return lines.findIndex(({ first, last }) => first <= row && row <= last);
}
