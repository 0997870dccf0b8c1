import { blanksBeforeWrap, richTextToPlainText, type Snapshot } from "../model/index.js";

export interface LineMatch {
  /** The index in `lines`. For wrapped text, that of its first row. */
  index: number;
  text: string;
}

/** The lines from an index on that match, each by itself or joined with those it wraps into. */
export function* matchingLines(
  snapshot: Snapshot,
  pattern: RegExp,
  from = 0,
): Generator<LineMatch> {
  const { lines, details } = snapshot;
  let index = from;
  while (index > 0 && details?.[index - 1]?.wrapped) index--;
  while (index < lines.length) {
    const first = index;
    let [joined, found] = ["", false];
    for (let wraps = true; wraps && index < lines.length; index++) {
      const text = richTextToPlainText(lines[index] ?? "");
      const detail = details?.[index] ?? null;
      wraps = !!detail?.wrapped;
      joined += wraps ? text + blanksBeforeWrap(text, detail, snapshot.cols) : text;
      if (!pattern.test(text)) continue;
      found = true;
      yield { index, text };
    }
    if (!found && index > first + 1 && pattern.test(joined)) yield { index: first, text: joined };
  }
}
