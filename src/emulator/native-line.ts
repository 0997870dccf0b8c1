import {
  type NativeRow,
  type NativeSpan,
  type NativeTerminal,
  RGB_FLAG,
  splitGraphemes,
} from "../ghostty/index.js";
import {
  buildLine,
  hexOf,
  type Line,
  type LineDetail,
  type RichText,
  type RunStyle,
  richTextToPlainText,
  type Span,
  sameStyle,
} from "../model/index.js";

function runColor(color: number): number | string {
  return color & RGB_FLAG ? hexOf(color ^ RGB_FLAG) : color;
}

function runStyle({ style, background, link }: NativeSpan): RunStyle | null {
  if (!style && background === null && !link) return null;
  const run: RunStyle = {};
  if (style && style.foreground !== null) run.fg = runColor(style.foreground);
  const shown = background ?? style?.background ?? null;
  if (shown !== null) run.bg = runColor(shown);
  if (style) {
    if (style.bold) run.b = true;
    if (style.faint) run.d = true;
    if (style.italic) run.i = true;
    if (style.underline > 0) run.u = true;
    if (style.strikethrough) run.s = true;
    if (style.inverse) run.v = true;
    if (style.overline) run.o = true;
    if (style.blink) run.k = true;
    if (style.invisible) run.h = true;
    if (style.underline > 1) run.us = style.underline;
    if (style.underlineColor !== null) run.uc = runColor(style.underlineColor);
  }
  if (link) run.link = link;
  return run;
}

/** A row's text and styles, with no word yet on whether it wraps. */
export function lineOf({ text, spans: native, cells }: NativeRow): Line {
  const spans: Span[] = [];
  let last: RunStyle | null = null;
  for (const span of native) {
    const style = runStyle(span);
    if (sameStyle(last, style)) continue;
    spans.push({ start: span.start, style });
    last = style;
  }
  return buildLine({ text, spans, cells, wrapped: false, padded: false });
}

/** Adds the wrap of a viewport row. Ghostty changes wraps without marking the row as changed. */
export function withWrap(line: Line, native: NativeTerminal, row: number): Line {
  const { points } = native.reader;
  if (!points.wrapped(row)) return line;
  const detail: LineDetail = { wrapped: true, ...line.detail };
  if (points.isPadding(row, native.columns - 1)) detail.padded = true;
  return { content: line.content, detail };
}

/** The `cells` of a line that came without them, as Ghostty would lay it out. */
export function measureCells(content: RichText): number[] | undefined {
  const text = richTextToPlainText(content);
  if (/^[ -~]*$/.test(text)) return undefined;
  const cells = splitGraphemes(text).map(({ text, width }) => text.length * (width > 1 ? -1 : 1));
  return cells.every((size) => size === 1) ? undefined : cells;
}
