import type { Bounds, CellSpan } from "../grid.js";

export function spansOf({ row, column, rows, columns }: Bounds): CellSpan[] {
  const spans: CellSpan[] = [];
  for (let at = row; at < row + rows && columns > 0; at++) {
    spans.push({ row: at, from: column, to: column + columns });
  }
  return spans;
}

/** The rectangle around spans, of which there is at least one, in reading order. */
export function boundsOf(spans: readonly CellSpan[]): Bounds {
  const row = (spans[0] as CellSpan).row;
  let column = Infinity;
  let end = 0;
  for (const { from, to } of spans) {
    column = Math.min(column, from);
    end = Math.max(end, to);
  }
  return { row, column, rows: (spans.at(-1) as CellSpan).row - row + 1, columns: end - column };
}

export function encloses(outer: Bounds, inner: Bounds): boolean {
  return (
    inner.row >= outer.row &&
    inner.column >= outer.column &&
    inner.row + inner.rows <= outer.row + outer.rows &&
    inner.column + inner.columns <= outer.column + outer.columns
  );
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return (
    a.row < b.row + b.rows &&
    b.row < a.row + a.rows &&
    a.column < b.column + b.columns &&
    b.column < a.column + a.columns
  );
}

export function holdsCell(spans: readonly CellSpan[], row: number, column: number): boolean {
  return spans.some((span) => span.row === row && span.from <= column && column < span.to);
}

export function within(spans: readonly CellSpan[], bounds: Bounds): CellSpan[] {
  const { row: top, column, rows, columns } = bounds;
  return spans
    .filter(({ row }) => row >= top && row < top + rows)
    .map(({ row, from, to }) => ({
      row,
      from: Math.max(from, column),
      to: Math.min(to, column + columns),
    }))
    .filter(({ from, to }) => from < to);
}

export function without(spans: readonly CellSpan[], hole: Bounds): CellSpan[] {
  return spans.flatMap((span) => {
    if (span.row < hole.row || span.row >= hole.row + hole.rows) return [span];
    const left = { ...span, to: Math.min(span.to, hole.column) };
    const right = { ...span, from: Math.max(span.from, hole.column + hole.columns) };
    return [left, right].filter(({ from, to }) => from < to);
  });
}

/** The spans of each row that has any, from the top. */
export function byRow(spans: readonly CellSpan[]): CellSpan[][] {
  const rows: CellSpan[][] = [];
  for (const span of spans) {
    const last = rows.at(-1);
    if (last?.[0]?.row === span.row) last.push(span);
    else rows.push([span]);
  }
  return rows;
}
