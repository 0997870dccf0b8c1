import type { Heap } from "./heap.js";
import { cellField } from "./packed-cell.js";

/** Reads single cells of the viewport straight from the terminal, so never from a stale copy. */
export class GridPoint {
  readonly #heap: Heap;
  readonly #terminal: number;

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

  #reference(row: number, column: number): number {
    const heap = this.#heap;
    const { point, pointTag, coordinate, gridRef } = heap.abi;
    const at = heap.argument;
    heap.setU32(at + point.tag, pointTag.VIEWPORT);
    heap.view.setUint16(at + point.value + coordinate.x, column, true);
    heap.setU32(at + point.value + coordinate.y, row);
    const reference = heap.sized(at + point.sizeOf, gridRef);
    heap.check(
      heap.exports.ghostty_terminal_grid_ref(this.#terminal, at, reference),
      "find a cell",
    );
    return reference;
  }
}
