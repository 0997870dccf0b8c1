import type { GridPoint } from "./grid-point.js";
import type { Heap } from "./heap.js";
import { cellField } from "./packed-cell.js";
import { type NativeStyle, RGB_FLAG, readStyle } from "./style.js";

/** What holds from a text offset until the next span. */
export interface NativeSpan {
  start: number;
  style: NativeStyle | null;
  /** An erased cell keeps its background in itself, not in a style. */
  background: number | null;
  link: string | null;
}

export interface NativeRow {
  text: string;
  spans: NativeSpan[];
  /** Each character's length in UTF-16 units, negated if wide. `null` when all are 1. */
  cells: number[] | null;
}

const SPACE = 32;

// Text is gathered here, since one conversion is far cheaper than a string per cell.
const units = new Uint16Array(2048);
const unitBytes = Buffer.from(units.buffer);
const latin1 = Buffer.allocUnsafeSlow(1024);

/** Turns the packed cells of the row iterator's current row into text and styles. */
export class RowDecoder {
  /** Set on meeting the gap that a wide character left when it wrapped. */
  sawPadding = false;
  readonly #heap: Heap;
  readonly #iterator: number;
  readonly #cellIterator: number;
  readonly #points: GridPoint;
  /** The row's first word in the heap, and its cells up to the last that is not empty. */
  #first = 0;
  #used = 0;
  #columns = 0;

  constructor(heap: Heap, iterator: number, cellIterator: number, points: GridPoint) {
    this.#heap = heap;
    this.#iterator = iterator;
    this.#cellIterator = cellIterator;
    this.#points = points;
  }

  /** The text without trailing blanks. */
  text(row: number): string {
    this.#locate();
    const plain = this.#plainText(true);
    if (plain !== null) return plain;
    const text = this.#fullText(row, null, null);
    let end = text.length;
    while (end > 0 && text.charCodeAt(end - 1) === SPACE) end--;
    return text.slice(0, end);
  }

  row(row: number): NativeRow {
    this.#locate();
    const plain = this.#plainText(false);
    if (plain !== null) return { text: plain, spans: this.#spans(row, null), cells: null };
    const cells: number[] = [];
    const offsets: number[] = [];
    const text = this.#fullText(row, cells, offsets);
    return { text, spans: this.#spans(row, offsets), cells };
  }

  #locate(): void {
    const heap = this.#heap;
    const { renderRow, cellsView } = heap.abi;
    heap.exports.ghostty_render_state_row_get(this.#iterator, renderRow.CELLS_RAW, heap.out);
    const { words } = heap;
    const first = heap.u32(heap.out + cellsView.ptr) >>> 2;
    this.#columns = heap.u32(heap.out + cellsView.len);
    let end = first + 2 * this.#columns;
    while (end > first && words[end - 1] === 0 && words[end - 2] === 0) end -= 2;
    this.#first = first;
    this.#used = (end - first) >> 1;
  }

  /** The text of a row of narrow characters that are one UTF-16 unit each, or else `null`. */
  #plainText(trim: boolean): string | null {
    const { words, abi } = this.#heap;
    if (!abi.plainCell) return null;
    const { shift, mask, unusualLow, unusualHigh } = abi.plainCell;
    const first = this.#first;
    let length = this.#used;
    let lows = 0;
    let highs = 0;
    for (let column = 0, at = first; column < length; column++, at += 2) {
      const low = words[at] as number;
      lows |= low;
      highs |= words[at + 1] as number;
      latin1[column] = (low >>> shift) & mask || SPACE;
    }
    const widest = (lows >>> shift) & mask;
    if (lows & unusualLow || highs & unusualHigh || widest > 0xffff) return null;
    if (widest <= 0xff) {
      while (trim && length > 0 && latin1[length - 1] === SPACE) length--;
      return length === 0 ? "" : latin1.toString("latin1", 0, length);
    }
    for (let column = 0, at = first; column < length; column++, at += 2) {
      units[column] = ((words[at] as number) >>> shift) & mask || SPACE;
    }
    while (trim && units[length - 1] === SPACE) length--;
    return unitBytes.toString("utf16le", 0, 2 * length);
  }

  /** `offsets` gets each column's place in the text, or -1 for the second half of a character. */
  #fullText(row: number, cells: number[] | null, offsets: number[] | null): string {
    const heap = this.#heap;
    const { cell, contentTag, wide } = heap.abi;
    let { words } = heap;
    let text = "";
    let count = 0;
    for (let column = 0; column < this.#used; column++) {
      const low = words[this.#first + 2 * column] as number;
      const high = words[this.#first + 2 * column + 1] as number;
      const kind = cellField(low, high, cell.wide);
      if (kind === wide.SPACER_HEAD) this.sawPadding = true;
      const isWide = kind === wide.WIDE;
      // A shrink can leave half a character in the last column, which reads as a blank.
      const cut = isWide && column === this.#columns - 1;
      const tag = cellField(low, high, cell.tag);
      const start = text.length + count;
      if (tag === contentTag.CODEPOINT_GRAPHEME && !cut) {
        text += unitBytes.toString("utf16le", 0, 2 * count) + this.#points.grapheme(row, column);
        count = 0;
        words = heap.words;
      } else {
        const code =
          (tag === contentTag.CODEPOINT && !cut && cellField(low, high, cell.codepoint)) || SPACE;
        if (code > 0xffff) units[count++] = 0xd7c0 + (code >> 10);
        units[count++] = code > 0xffff ? 0xdc00 | (code & 0x3ff) : code;
      }
      const length = text.length + count - start;
      offsets?.push(start);
      cells?.push(isWide && !cut ? -length : length);
      if (isWide && !cut) {
        offsets?.push(-1);
        column++;
      }
    }
    return text + unitBytes.toString("utf16le", 0, 2 * count);
  }

  #spans(row: number, offsets: number[] | null): NativeSpan[] {
    const heap = this.#heap;
    const { cell } = heap.abi;
    const spans: NativeSpan[] = [];
    let { words } = heap;
    let lastId = 0;
    let last: NativeSpan = { start: 0, style: null, background: null, link: null };
    for (let column = 0; column < this.#used; column++) {
      const start = offsets ? (offsets[column] as number) : column;
      if (start < 0) continue;
      const low = words[this.#first + 2 * column] as number;
      const high = words[this.#first + 2 * column + 1] as number;
      const id = cellField(low, high, cell.styleId);
      const background = this.#background(low, high);
      const linked = cellField(low, high, cell.hyperlink) !== 0;
      if (id === lastId && background === last.background && !linked && last.link === null)
        continue;
      const link = linked ? this.#points.hyperlink(row, column) : null;
      const style = id === lastId ? last.style : id === 0 ? null : this.#style(column);
      words = heap.words;
      if (id === lastId && background === last.background && link === last.link) continue;
      lastId = id;
      last = { start, style, background, link };
      spans.push(last);
    }
    return spans;
  }

  #background(low: number, high: number): number | null {
    const { cell, contentTag } = this.#heap.abi;
    const tag = cellField(low, high, cell.tag);
    if (tag === contentTag.BG_COLOR_PALETTE) return cellField(low, high, cell.paletteIndex);
    if (tag !== contentTag.BG_COLOR_RGB) return null;
    const red = cellField(low, high, cell.red);
    return (
      RGB_FLAG |
      (red << 16) |
      (cellField(low, high, cell.green) << 8) |
      cellField(low, high, cell.blue)
    );
  }

  #style(column: number): NativeStyle {
    const heap = this.#heap;
    const { exports, abi } = heap;
    heap.setU32(heap.argument, this.#cellIterator);
    exports.ghostty_render_state_row_get(this.#iterator, abi.renderRow.CELLS, heap.argument);
    exports.ghostty_render_state_row_cells_select(this.#cellIterator, column);
    heap.setU32(heap.out + abi.style.size, abi.style.sizeOf);
    exports.ghostty_render_state_row_cells_get(this.#cellIterator, abi.renderCell.STYLE, heap.out);
    return readStyle(heap, heap.out);
  }
}
