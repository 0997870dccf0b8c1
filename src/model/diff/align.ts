// Which row of one screen became which row of another.
// The package's index would load all of its other algorithms into every spec.
import { diffArrays } from "diff/lib/diff/array.js";
import { type Line, sameLine } from "../line.js";
import { richTextToPlainText } from "../rich-text.js";

/** Indexes into the two lists of rows. A row that was added or removed has only one. */
export type RowPair =
  | { before: number; after: number }
  | { before: number; after?: undefined }
  | { before?: undefined; after: number };

interface Row {
  index: number;
  line: Line;
  text: string;
  words: Set<string>;
}

// Costs count rows and not cells, so one scroll is cheaper than a changed digit in every row.
const ADDED_OR_REMOVED = 1;
const RESTYLED = 0.1;
const EDITED = 0.5;
/** Just under a removal and an addition, so that a row that was replaced is still one change. */
const REPLACED = 1.9;
/** Weighing every pair of rows is quadratic. This is enough for two screens of 300 rows. */
const MAX_PAIRS = 90_000;
/** Past this many edits the search for equal rows in a long scrollback is given up. */
const MAX_EDITS = 1000;

function rowsOf(lines: readonly Line[], from: number, to: number): Row[] {
  return lines.slice(from, to).map((line, offset) => {
    const text = richTextToPlainText(line.content);
    return { index: from + offset, line, text, words: new Set(text.match(/[\p{L}\p{N}]+/gu)) };
  });
}

/** From 0 to 1: the characters that kept their place, or the words that stayed wherever they went. */
function likeness(a: Row, b: Row): number {
  let [written, kept, shared] = [0, 0, 0];
  for (let at = Math.max(a.text.length, b.text.length) - 1; at >= 0; at--) {
    const [one, other] = [a.text[at] ?? " ", b.text[at] ?? " "];
    if (one === " " && other === " ") continue;
    written++;
    if (one === other) kept++;
  }
  for (const word of a.words) if (b.words.has(word)) shared++;
  return Math.max(kept / (written || 1), shared / (Math.max(a.words.size, b.words.size) || 1));
}

function pairCost(a: Row, b: Row): number {
  if (a.text === b.text) return sameLine(a.line, b.line) ? 0 : RESTYLED;
  return REPLACED - (REPLACED - EDITED) * likeness(a, b);
}

function inOrder(before: readonly { index: number }[], after: typeof before): RowPair[] {
  return Array.from(
    { length: Math.max(before.length, after.length) },
    (_, at) => ({ before: before[at]?.index, after: after[at]?.index }) as RowPair,
  );
}

/** The alignment of least cost. Of equal ones, that which leaves the earliest rows in place. */
function cheapest(before: Row[], after: Row[]): RowPair[] {
  if (before.length * after.length > MAX_PAIRS) return inOrder(before, after);
  const width = after.length + 1;
  const rest = new Float64Array((before.length + 1) * width);
  const costs = (b: number, a: number): [pair: number, remove: number, add: number] => {
    const [old, fresh] = [before[b], after[a]];
    const from = (b: number, a: number): number => rest[b * width + a] ?? 0;
    return [
      old && fresh ? pairCost(old, fresh) + from(b + 1, a + 1) : Infinity,
      old ? ADDED_OR_REMOVED + from(b + 1, a) : Infinity,
      fresh ? ADDED_OR_REMOVED + from(b, a + 1) : Infinity,
    ];
  };
  for (let cell = rest.length - 2; cell >= 0; cell--)
    rest[cell] = Math.min(...costs(Math.floor(cell / width), cell % width));
  const pairs: RowPair[] = [];
  for (let [b, a] = [0, 0]; b < before.length || a < after.length; ) {
    const [pair, remove, add] = costs(b, a);
    const paired = pair <= Math.min(remove, add) + 1e-9;
    const old = paired || remove <= add ? before[b++] : undefined;
    const fresh = paired || !old ? after[a++] : undefined;
    pairs.push({ before: old?.index, after: fresh?.index } as RowPair);
  }
  return pairs;
}

/** For lists that are too long to weigh: equal rows are paired first, then each gap between them. */
function betweenEqualRows(before: Row[], after: Row[]): RowPair[] {
  const comparator = (a: Row, b: Row): boolean => a.text === b.text;
  const parts = diffArrays(before, after, { comparator, maxEditLength: MAX_EDITS });
  if (!parts) return inOrder(before, after);
  const stretches: RowPair[][] = [];
  let [b, a, gapB, gapA] = [0, 0, 0, 0];
  for (const { added, removed, count } of [...parts, { added: false, removed: false, count: 0 }]) {
    if (!added && !removed) {
      stretches.push(cheapest(before.slice(gapB, b), after.slice(gapA, a)));
      [gapB, gapA] = [b + count, a + count];
      stretches.push(inOrder(before.slice(b, gapB), after.slice(a, gapA)));
    }
    if (!added) b += count;
    if (!removed) a += count;
  }
  return stretches.flat();
}

/** How many rows there are up to the last that has text. */
export const writtenRows = (lines: readonly Line[]): number =>
  lines.findLastIndex(({ content }) => richTextToPlainText(content) !== "") + 1;

/** Every row of both, in order. The blank rows at the end only pair with each other. */
export function alignRows(before: readonly Line[], after: readonly Line[]): RowPair[] {
  const [endBefore, endAfter] = [writtenRows(before), writtenRows(after)];
  const head: RowPair[] = [];
  for (let at = 0; at < Math.min(endBefore, endAfter); at++) {
    if (!sameLine(before[at] as Line, after[at] as Line)) break;
    head.push({ before: at, after: at });
  }
  const old = rowsOf(before, head.length, endBefore);
  const fresh = rowsOf(after, head.length, endAfter);
  const middle = (old.length * fresh.length > MAX_PAIRS ? betweenEqualRows : cheapest)(old, fresh);
  const tail = inOrder(
    rowsOf(before, endBefore, before.length),
    rowsOf(after, endAfter, after.length),
  );
  return [...head, ...middle, ...tail];
}
