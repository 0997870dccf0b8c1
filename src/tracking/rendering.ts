import type { Ledger, RowId } from "./ledger.js";
import { joinRows, type RowText, withoutTrailingBlanks } from "./lines.js";

/** Maps offsets in the text of one render to rows. Later output does not change it. */
export interface Anchors {
  /** The id of the line that holds this string index, or `null` outside the text. */
  rowAt(offset: number): RowId | null;
  /** The index at which the scrollback ends and the visible grid begins. */
  visibleStart(): number;
}

export interface Rendering {
  /** The scrollback and then the grid, with wrapped rows joined and no blank lines at the end. */
  text: string;
  /** Where the first line touched since `clearDirty` begins, or `text.length` if none is there. */
  burstStart: number;
  anchors: Anchors;
}

export function render(
  history: readonly RowText[],
  visible: readonly RowText[],
  ledger: Ledger,
): Rendering {
  const top = -history.length;
  const lines = withoutTrailingBlanks(joinRows(history.concat(visible), top));
  const text = lines.map((line) => line.text).join("\n");
  const touched = ledger.firstTouched(top);
  const starts: number[] = [];
  const ids: RowId[] = [];
  let burstStart = text.length;
  let visibleStart = text.length;
  let start = 0;
  for (const line of lines) {
    starts.push(start);
    ids.push(ledger.id(line.first));
    if (line.first <= touched && touched <= line.last) burstStart = start;
    if (line.first <= 0 && 0 <= line.last) {
      const above = history.slice(line.first - top).reduce((sum, row) => sum + row.text.length, 0);
      visibleStart = start + Math.min(above, line.text.length);
    }
    start += line.text.length + 1;
  }
  return { text, burstStart, anchors: anchorsOf(starts, ids, text.length, visibleStart) };
}

function anchorsOf(starts: number[], ids: RowId[], length: number, visibleStart: number): Anchors {
  return Object.freeze({
    visibleStart: () => visibleStart,
    rowAt(offset: number): RowId | null {
      if (!Number.isInteger(offset) || offset < 0 || offset >= length) return null;
      let low = 0;
      for (let high = starts.length - 1; low < high; ) {
        const middle = (low + high + 1) >> 1;
        if ((starts[middle] as number) <= offset) low = middle;
        else high = middle - 1;
      }
      return ids[low] as RowId;
    },
  });
}
