/** No run of this many characters of a secret is left anywhere. */
export const PIECE = 8;

/** A piece with more blanks than this says too little, and would match indentation. */
const MOST_BLANKS = 3;
const SPACE = 32;
const SLOT = 3;

/** ASCII keeps its own byte. Other characters share 128, so at worst a near match is masked too. */
const byteOf = (code: number): number => (code < 128 ? code : 128 | ((code ^ (code >> 7)) & 127));

/**
 * Every run of 8 characters in some texts, each with a value. A run is two 32-bit numbers in a hash
 * table: a `Map` of substrings made lines with tokens several times as slow as plain ones.
 */
export class PieceIndex<Value> {
  /** For each slot: the two halves of a piece, and its value's position counted from 1. */
  #slots = new Int32Array(SLOT * 256);
  readonly #values: Value[] = [];
  #size = 0;

  get size(): number {
    return this.#size;
  }

  /** A piece that is there already keeps its value. */
  add(text: string, value: Value): void {
    const [position, before] = [this.#values.length + 1, this.#size];
    let [high, low, blanks] = [0, 0, 0];
    for (let at = 0; at < text.length; at++) {
      const byte = byteOf(text.charCodeAt(at));
      blanks += Number(byte === SPACE) - Number(high >>> 24 === SPACE);
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | byte;
      if (at < PIECE - 1 || blanks > MOST_BLANKS) continue;
      if (this.#put(high, low, position) && ++this.#size * 2 * SLOT > this.#slots.length)
        this.#grow();
    }
    if (this.#size > before) this.#values.push(value);
  }

  /** Calls `found` with the start of each known piece in the text, in order. */
  search(text: string, found: (start: number, value: Value) => void): void {
    let [high, low] = [0, 0];
    for (let at = 0; this.#size > 0 && at < text.length; at++) {
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | byteOf(text.charCodeAt(at));
      if (at < PIECE - 1) continue;
      const slot = this.#slotOf(high, low);
      const position = this.#slots[slot + 2];
      if (position) found(at - PIECE + 1, this.#values[position - 1] as Value);
    }
  }

  /** The slot that holds this piece, or the free one where it belongs. */
  #slotOf(high: number, low: number): number {
    const slots = this.#slots;
    const mask = slots.length / SLOT - 1;
    const mixed = Math.imul(Math.imul(high, 0x9e3779b1) ^ low ^ (high >>> 15), 0x85ebca6b);
    for (let index = (mixed ^ (mixed >>> 16)) & mask; ; index = (index + 1) & mask) {
      const slot = index * SLOT;
      if (slots[slot + 2] === 0 || (slots[slot] === high && slots[slot + 1] === low)) return slot;
    }
  }

  #put(high: number, low: number, position: number): boolean {
    const slot = this.#slotOf(high, low);
    if (this.#slots[slot + 2] !== 0) return false;
    this.#slots[slot] = high;
    this.#slots[slot + 1] = low;
    this.#slots[slot + 2] = position;
    return true;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      const position = old[slot + 2];
      if (position) this.#put(old[slot] ?? 0, old[slot + 1] ?? 0, position);
    }
  }
}
