import type { Heap } from "./heap.js";

/** Only a long link, or a tab stop in most columns, needs more. */
const USUAL_BYTES = 4096;

/**
 * The sequences that would give a new terminal this one's modes, margins, pen and character sets.
 * Ghostty has no getter for most of them. Its formatter must also write some cells, so it is given
 * one: `cell` is a grid reference to that.
 */
export function formatState(heap: Heap, terminal: number, cell: number): string {
  const { exports, abi } = heap;
  const { formatter, formatterExtra, formatterScreenExtra, selection, gridRef } = abi;
  const reference = heap.copy(cell, gridRef.sizeOf);
  const range = heap.sized(heap.argument, selection);
  heap.bytes.set(reference, range + selection.start);
  heap.bytes.set(reference, range + selection.end);

  const options = heap.sized(range + selection.sizeOf, formatter);
  heap.setU32(options + formatter.emit, abi.formatterFormat.VT);
  heap.setU32(options + formatter.selection, range);
  const extra = heap.sized(options + formatter.extra, formatterExtra);
  for (const field of ["modes", "scrolling_region", "tabstops"] as const)
    heap.bytes[extra + formatterExtra[field]] = 1;
  const screen = heap.sized(extra + formatterExtra.screen, formatterScreenExtra);
  for (const field of ["style", "hyperlink", "protection", "charsets"] as const)
    heap.bytes[screen + formatterScreenExtra[field]] = 1;

  const handle = heap.create(
    (allocator, out) => exports.ghostty_formatter_terminal_new(allocator, out, terminal, options),
    "a formatter",
  );
  try {
    let text = heap.buffer(USUAL_BYTES);
    let result = exports.ghostty_formatter_format_buf(handle, text, USUAL_BYTES, heap.out);
    if (result === abi.result.OUT_OF_SPACE) {
      const length = heap.u32(heap.out);
      text = heap.buffer(length);
      result = exports.ghostty_formatter_format_buf(handle, text, length, heap.out);
    }
    heap.check(result, "describe the terminal");
    return heap.bytes.toString("utf8", text, text + heap.u32(heap.out));
  } finally {
    exports.ghostty_formatter_free(handle);
  }
}
