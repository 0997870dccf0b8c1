import type { Heap } from "./heap.js";
import { cellField } from "./packed-cell.js";
import { formatState } from "./state-formatter.js";

/** Reads single cells of the viewport straight from the terminal, so never from a stale copy. */
export class GridPoint {
  readonly #heap: Heap;
  readonly #terminal: number;
  readonly #pins: number[] = [];

  constructor(heap: Heap, terminal: number) {
    this.#heap = heap;
    this.#terminal = terminal;
  }

  wrapped(row: number): boolean {
    const heap = this.#heap;
    heap.exports.ghostty_grid_ref_row(this.#reference(row, 0), heap.out);
    heap.exports.ghostty_row_get(
      heap.view.getBigUint64(heap.out, true),
      heap.abi.rowData.WRAP,
      heap.out,
    );
    return heap.bytes[heap.out] !== 0;
  }

  /** Whether the cell is the gap that a wide character left when it wrapped. */
  isPadding(row: number, column: number): boolean {
    const heap = this.#heap;
    heap.exports.ghostty_grid_ref_cell(this.#reference(row, column), heap.out);
    const wide = cellField(heap.u32(heap.out), heap.u32(heap.out + 4), heap.abi.cell.wide);
    return wide === heap.abi.wide.SPACER_HEAD;
  }

  grapheme(row: number, column: number): string {
    const heap = this.#heap;
    const start = this.#readAll(heap.exports.ghostty_grid_ref_graphemes, row, column, 4);
    let text = "";
    for (let index = 0; index < heap.u32(heap.out); index++) {
      text += String.fromCodePoint(heap.u32(start + 4 * index));
    }
    return text;
  }

  hyperlink(row: number, column: number): string {
    const heap = this.#heap;
    const start = this.#readAll(heap.exports.ghostty_grid_ref_hyperlink_uri, row, column, 1);
    return heap.bytes.toString("utf8", start, start + heap.u32(heap.out));
  }

  /** The first cell, amid the sequences that set the terminal's modes, margins and pen. */
  formatState(): string {
    return formatState(this.#heap, this.#terminal, this.#reference(0, 0));
  }

  /**
   * Follows a row, counted from the top of the history, through line feeds and resizes until
   * `unpin`. A resize keeps a blank row that is pinned, so such a pin changes what it does.
   */
  pin(row: number): number {
    const heap = this.#heap;
    const at = this.#point(heap.abi.pointTag.SCREEN, row, 0);
    const result = heap.exports.ghostty_terminal_grid_ref_track(this.#terminal, at, heap.out);
    heap.check(result, "follow a row");
    this.#pins.push(heap.u32(heap.out));
    return heap.u32(heap.out);
  }

  /** Where the row is now on its own screen. One that is gone gives `null` or the first row. */
  unpin(pin: number): number | null {
    const { exports, abi, out } = this.#heap;
    const result = exports.ghostty_tracked_grid_ref_point(pin, abi.pointTag.SCREEN, out);
    exports.ghostty_tracked_grid_ref_free(pin);
    this.#pins.splice(this.#pins.indexOf(pin), 1);
    return result === abi.result.SUCCESS ? this.#heap.u32(out + abi.coordinate.y) : null;
  }

  free(): void {
    for (const pin of this.#pins) this.#heap.exports.ghostty_tracked_grid_ref_free(pin);
  }

  /** Returns where the items are, and leaves their count in `heap.out`. */
  #readAll(
    read: (...args: number[]) => number,
    row: number,
    column: number,
    itemBytes: number,
  ): number {
    const heap = this.#heap;
    const reference = this.#reference(row, column);
    let buffer = heap.buffer(1024 * itemBytes);
    let result = read(reference, buffer, 1024, heap.out);
    if (result === heap.abi.result.OUT_OF_SPACE) {
      const count = heap.u32(heap.out);
      buffer = heap.buffer(count * itemBytes);
      result = read(reference, buffer, count, heap.out);
    }
    heap.check(result, "read a cell");
    return buffer;
  }

  #point(tag: number, row: number, column: number): number {
    const heap = this.#heap;
    const { point, coordinate } = heap.abi;
    const at = heap.argument;
    heap.setU32(at + point.tag, tag);
    heap.view.setUint16(at + point.value + coordinate.x, column, true);
    heap.setU32(at + point.value + coordinate.y, row);
    return at;
  }

  #reference(row: number, column: number): number {
    const heap = this.#heap;
    const at = this.#point(heap.abi.pointTag.VIEWPORT, row, column);
    const reference = heap.sized(at + heap.abi.point.sizeOf, heap.abi.gridRef);
    heap.check(
      heap.exports.ghostty_terminal_grid_ref(this.#terminal, at, reference),
      "find a cell",
    );
    return reference;
  }
}
