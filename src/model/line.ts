import {
  type RichText,
  type Run,
  type RunStyle,
  richTextToPlainText,
  runsOf,
  runText,
  sameRichText,
  sameStyle,
  styleOf,
} from "./rich-text.js";

/** What a line's `RichText` cannot say about its row. */
export interface LineDetail {
  /** The text runs on into the next row. */
  wrapped?: true;
  /** The last column is padding, because a wide character did not fit there. */
  padded?: true;
  /**
   * For each character of the text: its length in UTF-16 units, negated when it is two cells
   * wide. When absent, every code point is one cell.
   */
  cells?: number[];
  /** The blank cells after the text, up to the last one with a style. */
  tail?: Run[];
}

/** Everything about one row. */
export interface Line {
  content: RichText;
  detail: LineDetail | null;
}

export const BLANK_LINE: Line = { content: "", detail: null };

/** One character on the grid, which may be a whole grapheme cluster. */
export interface Glyph {
  text: string;
  wide: boolean;
  style: RunStyle | null;
}

export const BLANK_GLYPH: Glyph = { text: " ", wide: false, style: null };

/** The characters of a row from left to right, up to the last that is not a plain blank. */
export function glyphsOf({ content, detail }: Line): Glyph[] {
  const glyphs: Glyph[] = [];
  for (const run of [...runsOf(content), ...(detail?.tail ?? [])]) {
    const text = runText(run);
    const style = styleOf(run);
    for (let offset = 0; offset < text.length; ) {
      const size =
        detail?.cells?.[glyphs.length] || ((text.codePointAt(offset) ?? 0) >> 16 ? 2 : 1);
      const end = offset + Math.abs(size);
      glyphs.push({ text: text.slice(offset, end), wide: size < 0, style });
      offset = end;
    }
  }
  return glyphs;
}

/** The inverse of `glyphsOf`. */
export function lineFromGlyphs(
  glyphs: readonly Glyph[],
  flags?: Pick<LineDetail, "wrapped" | "padded"> | null,
): Line {
  const spans: Span[] = [];
  let text = "";
  for (const glyph of glyphs) {
    if (!sameStyle(spans.at(-1)?.style ?? null, glyph.style)) {
      spans.push({ start: text.length, style: glyph.style });
    }
    text += glyph.text;
  }
  const cells = glyphs.map((glyph) => glyph.text.length * (glyph.wide ? -1 : 1));
  return buildLine({ text, spans, cells, wrapped: !!flags?.wrapped, padded: !!flags?.padded });
}

/** A style that holds from a text offset until the next span. Neighbours differ. */
export interface Span {
  start: number;
  style: RunStyle | null;
}

/** A row before its trailing blanks are told apart from its text. */
export interface RawLine {
  text: string;
  spans: readonly Span[];
  /** As in `LineDetail`, trailing blanks included. */
  cells: readonly number[] | null;
  wrapped: boolean;
  padded: boolean;
}

export function buildLine({ text, spans, cells, wrapped, padded }: RawLine): Line {
  let end = text.length;
  let count = cells?.length ?? end;
  while (end > 0 && text.charCodeAt(end - 1) === 32 && (cells?.[count - 1] ?? 1) === 1) {
    end--;
    count--;
  }
  const detail: LineDetail = {};
  if (wrapped) detail.wrapped = true;
  if (wrapped && padded) detail.padded = true;
  if (cells?.some((size) => size !== 1)) detail.cells = cells.slice(0, count);
  const tail = sliceRuns(text, spans, end, text.length);
  if (typeof tail.at(-1) === "string") tail.pop();
  if (tail.length > 0) detail.tail = tail;

  const runs = sliceRuns(text, spans, 0, end);
  return {
    content: runs.length > 1 || typeof runs[0] === "object" ? runs : (runs[0] ?? ""),
    detail: detail.wrapped || detail.cells || detail.tail ? detail : null,
  };
}

function sliceRuns(text: string, spans: readonly Span[], from: number, to: number): Run[] {
  const runs: Run[] = [];
  for (let index = -1; index < spans.length; index++) {
    const span = index < 0 ? undefined : spans[index];
    const start = Math.max(from, span?.start ?? 0);
    const end = Math.min(to, spans[index + 1]?.start ?? to);
    if (start >= end) continue;
    const t = text.slice(start, end);
    if (!span?.style) runs.push(t);
    // A style may be an earlier run, whose own text must not win.
    else runs.push(Object.assign({ t }, span.style, { t }));
  }
  return runs;
}

const SURROGATE = /[\ud800-\udbff]/;

/** As `LineDetail.cells`, also for a line from a source that knows no widths. */
export function cellSizes(text: string, detail?: LineDetail | null): number[] | undefined {
  if (detail?.cells || !SURROGATE.test(text)) return detail?.cells;
  return Array.from(text, (character) => character.length);
}

/** How many cells the text of a row takes. */
export function textWidth(text: string, detail?: LineDetail | null): number {
  return cellSizes(text, detail)?.reduce((sum, size) => sum + (size < 0 ? 2 : 1), 0) ?? text.length;
}

/** The spaces between the trimmed text of a wrapped row and the row that it runs on into. */
export function blanksBeforeWrap(text: string, detail: LineDetail | null, columns: number): string {
  return " ".repeat(Math.max(0, columns - textWidth(text, detail) - (detail?.padded ? 1 : 0)));
}

/** A row's plain text and its width in cells, with the spaces before a wrap put back. */
export function measureRow(line: Line, columns: number): { text: string; width: number } {
  const text = richTextToPlainText(line.content);
  const blanks = line.detail?.wrapped ? blanksBeforeWrap(text, line.detail, columns) : "";
  return { text: text + blanks, width: textWidth(text, line.detail) + blanks.length };
}

function sameDetail(a: LineDetail | null, b: LineDetail | null): boolean {
  if (a === b) return true;
  return (
    a?.wrapped === b?.wrapped &&
    a?.padded === b?.padded &&
    a?.cells?.length === b?.cells?.length &&
    (a?.cells ?? []).every((size, index) => size === b?.cells?.[index]) &&
    sameRichText(a?.tail ?? "", b?.tail ?? "")
  );
}

export function sameLine(a: Line, b: Line): boolean {
  return a === b || (sameRichText(a.content, b.content) && sameDetail(a.detail, b.detail));
}
