import type { Abi } from "./abi.js";
import type { Exports } from "./functions.js";

/** Room for the largest struct or palette that one call passes. */
const SCRATCH_BYTES = 1024;
const INITIAL_BUFFER_BYTES = 16 * 1024;

/** One instance's memory. Growth detaches views, so take `bytes` and `view` anew after each call. */
export class Heap {
  readonly exports: Exports;
  readonly abi: Abi;
  /** For a call's result. Anything may overwrite it once that has been read. */
  readonly out: number;
  /** For a call's struct argument, on the same terms. */
  readonly argument: number;
  #bytes: Buffer;
  #view: DataView;
  #words: Uint32Array;
  #buffer = 0;
  #bufferBytes = 0;

  constructor(exports: Exports, abi: Abi) {
    this.exports = exports;
    this.abi = abi;
    this.out = this.allocate(SCRATCH_BYTES);
    this.argument = this.allocate(SCRATCH_BYTES);
    this.#bytes = Buffer.from(exports.memory.buffer);
    this.#view = new DataView(exports.memory.buffer);
    this.#words = new Uint32Array(exports.memory.buffer);
  }

  get bytes(): Buffer {
    if (this.#words.length === 0) this.#reattach();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#words.length === 0) this.#reattach();
    return this.#view;
  }

  get words(): Uint32Array {
    if (this.#words.length === 0) this.#reattach();
    return this.#words;
  }

  /** Memory that lives as long as the instance. */
  allocate(length: number): number {
    const pointer = this.exports.ghostty_wasm_alloc(length) >>> 0;
    if (pointer === 0) throw new RangeError(`Ghostty is out of memory for ${length} bytes`);
    return pointer;
  }

  /** The one buffer for data of any length, valid until it is asked for again. */
  buffer(length: number): number {
    if (length > this.#bufferBytes || this.#buffer === 0) {
      const size = Math.max(length, INITIAL_BUFFER_BYTES);
      const pointer = this.allocate(size);
      this.exports.ghostty_wasm_free(this.#buffer, this.#bufferBytes);
      [this.#buffer, this.#bufferBytes] = [pointer, size];
    }
    return this.#buffer;
  }

  u32(pointer: number): number {
    return this.words[pointer >>> 2] as number;
  }

  setU32(pointer: number, value: number): void {
    this.words[pointer >>> 2] = value;
  }

  /** Zeroes a struct and, as Ghostty's sized structs require, stores its size in it. */
  sized(pointer: number, layout: { sizeOf: number; size: number }): number {
    const first = pointer >>> 2;
    const words = this.words;
    for (let index = first; index < first + layout.sizeOf / 4; index++) words[index] = 0;
    this.setU32(pointer + layout.size, layout.sizeOf);
    return pointer;
  }

  /** A copy, which outlives the call that produced the bytes. */
  copy(pointer: number, length: number): Uint8Array {
    return new Uint8Array(this.bytes.subarray(pointer, pointer + length));
  }

  /** The text of a GhosttyString. */
  string(pointer: number): string {
    const start = this.u32(pointer + this.abi.string.ptr);
    const length = this.u32(pointer + this.abi.string.len);
    return length === 0 ? "" : this.bytes.toString("utf8", start, start + length);
  }

  /** Fills a GhosttyString at `pointer`, with the text stored at `storage`. */
  setString(pointer: number, text: string, storage: number, capacity: number): void {
    this.setU32(pointer + this.abi.string.ptr, storage);
    this.setU32(pointer + this.abi.string.len, this.bytes.write(text, storage, capacity));
  }

  /** A GhosttyColorRgb as 0xrrggbb. */
  rgb(pointer: number): number {
    const { bytes } = this;
    const { r, g, b } = this.abi.rgb;
    return (
      ((bytes[pointer + r] ?? 0) << 16) |
      ((bytes[pointer + g] ?? 0) << 8) |
      (bytes[pointer + b] ?? 0)
    );
  }

  setRgb(pointer: number, rgb: number): void {
    const { bytes } = this;
    bytes[pointer + this.abi.rgb.r] = rgb >> 16;
    bytes[pointer + this.abi.rgb.g] = rgb >> 8;
    bytes[pointer + this.abi.rgb.b] = rgb;
  }

  check(result: number, action: string): void {
    if (result !== this.abi.result.SUCCESS) {
      throw new Error(`Ghostty could not ${action} (result ${result})`);
    }
  }

  /** Calls a constructor that takes an allocator and a place for its handle. */
  create(construct: (allocator: number, out: number) => number, what: string): number {
    this.check(construct(0, this.out), `create ${what}`);
    return this.u32(this.out);
  }

  #reattach(): void {
    const { buffer } = this.exports.memory;
    this.#bytes = Buffer.from(buffer);
    this.#view = new DataView(buffer);
    this.#words = new Uint32Array(buffer);
  }
}
