import { GridPoint } from "./grid-point.js";
import type { Heap } from "./heap.js";
import type { Instance } from "./instance.js";
import { type NativeRow, RowDecoder } from "./row-decoder.js";

/**
 * Reads the viewport's rows in bulk through a render state, which knows which of them changed. It
 * misses three changes, which are read afresh: a wrap flag, the padding before a wrapped wide
 * character, and a combining mark printed while mode 2027 is off.
 */
export class RowReader {
  readonly points: GridPoint;
  readonly #heap: Heap;
  readonly #terminal: number;
  readonly #iterator: number;
  #state: number;
  #stale = false;
  readonly #decoder: RowDecoder;

  constructor({ heap, rowIterator, rowCells }: Instance, terminal: number) {
    this.#heap = heap;
    this.#terminal = terminal;
    this.#iterator = rowIterator;
    this.#state = heap.create(heap.exports.ghostty_render_state_new, "a render state");
    this.points = new GridPoint(heap, terminal);
    this.#decoder = new RowDecoder(heap, rowIterator, rowCells, this.points);
  }

  /** Catches up with the terminal, and gives the trimmed text of each row that may have changed. */
  update(onChanged: (row: number, text: string) => void): void {
    const heap = this.#heap;
    const { exports } = heap;
    this.#catchUp();
    this.#rewind();
    while (exports.ghostty_render_state_row_iterator_next_dirty(this.#iterator, heap.out)) {
      const row = heap.view.getUint16(heap.out, true);
      onChanged(row, this.#decoder.text(row));
    }
    exports.ghostty_render_state_clean(this.#state);
  }

  /** As of the last `update`. */
  get cursorShape(): "block" | "underline" | "bar" {
    const heap = this.#heap;
    const { renderData, cursorShape } = heap.abi;
    heap.exports.ghostty_render_state_get(this.#state, renderData.CURSOR_VISUAL_STYLE, heap.out);
    const shape = heap.u32(heap.out);
    if (shape === cursorShape.BAR) return "bar";
    return shape === cursorShape.UNDERLINE ? "underline" : "block";
  }

  /** Reads rows in full, as of the last `update`. */
  readRows(wanted: (row: number) => boolean, onRow: (row: number, read: NativeRow) => void): void {
    this.#rewind();
    for (
      let row = 0;
      this.#heap.exports.ghostty_render_state_row_iterator_next(this.#iterator);
      row++
    ) {
      if (wanted(row)) onRow(row, this.#decoder.row(row));
    }
  }

  /**
   * Reads history rows [from, to), a screenful at a time. `onRow` gets each one's place in the
   * viewport, for `points`. The next `update` reports every row.
   */
  readHistory(from: number, to: number, onRow: (row: number, read: NativeRow) => void): void {
    const { viewportTag } = this.#heap.abi;
    try {
      for (let next = from; next < to; ) {
        this.#scroll(viewportTag.ROW, next);
        this.#catchUp();
        this.readRows(
          () => next < to,
          (row, read) => {
            next++;
            onRow(row, read);
          },
        );
      }
    } finally {
      this.parkViewport();
    }
  }

  /**
   * Ghostty goes on following the row that the viewport was last scrolled to, and a reflow keeps
   * that row even if it is blank. Always choosing the same one keeps reads from changing reflows.
   */
  parkViewport(): void {
    const { viewportTag } = this.#heap.abi;
    this.#scroll(viewportTag.ROW, 1);
    this.#scroll(viewportTag.BOTTOM, 0);
  }

  /** Makes the next `update` read every row, whatever Ghostty says has changed. */
  markStale(): void {
    this.#stale = true;
  }

  free(): void {
    this.#heap.exports.ghostty_render_state_free(this.#state);
  }

  #catchUp(): void {
    // An edit to the next row can clear padding, and Ghostty does not report that row as changed.
    if (this.#stale || this.#decoder.sawPadding) {
      const fresh = this.#heap.create(
        this.#heap.exports.ghostty_render_state_new,
        "a render state",
      );
      this.free();
      this.#state = fresh;
      this.#stale = this.#decoder.sawPadding = false;
    }
    const result = this.#heap.exports.ghostty_render_state_update(this.#state, this.#terminal);
    this.#heap.check(result, "read the screen");
  }

  #rewind(): void {
    const heap = this.#heap;
    heap.setU32(heap.argument, this.#iterator);
    heap.exports.ghostty_render_state_get(
      this.#state,
      heap.abi.renderData.ROW_ITERATOR,
      heap.argument,
    );
  }

  #scroll(tag: number, row: number): void {
    const heap = this.#heap;
    heap.setU32(heap.argument + heap.abi.viewport.tag, tag);
    heap.setU32(heap.argument + heap.abi.viewport.value, row);
    heap.exports.ghostty_terminal_scroll_viewport(this.#terminal, heap.argument);
  }
}
