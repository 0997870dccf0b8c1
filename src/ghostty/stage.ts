import type { Heap } from "./heap.js";

/** Output copied into an instance once, for a caller that writes it in many small parts. */
export class Stage {
  readonly #heap: Heap;
  #data: Uint8Array | null = null;
  /** Where index 0 of the data would be. */
  #base = 0;
  #pointer = 0;
  #capacity = 0;

  constructor(heap: Heap) {
    this.#heap = heap;
  }

  /** Until `clear`, the data must not change, and only this range of it may be asked for. */
  hold(data: Uint8Array, start: number, end: number): void {
    const heap = this.#heap;
    if (end - start > this.#capacity) {
      const capacity = Math.max(end - start, 2 * this.#capacity);
      const pointer = heap.allocate(capacity);
      heap.exports.ghostty_wasm_free(this.#pointer, this.#capacity);
      [this.#pointer, this.#capacity] = [pointer, capacity];
    }
    heap.bytes.set(data.subarray(start, end), this.#pointer);
    this.#data = data;
    this.#base = this.#pointer - start;
  }

  clear(): void {
    this.#data = null;
  }

  /** Where `data[start..end)` is in the instance. It is copied there now, unless it is held. */
  pointerTo(data: Uint8Array, start: number, end: number): number {
    if (data === this.#data) return this.#base + start;
    const heap = this.#heap;
    const pointer = heap.buffer(end - start);
    heap.bytes.set(end - start === data.length ? data : data.subarray(start, end), pointer);
    return pointer;
  }
}
