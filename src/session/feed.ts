const FEED_CAPACITY = 8 * 1024 * 1024;
const EMPTY = Buffer.alloc(0);

/** What the program wrote to the terminal. */
export class Feed {
  #buffer = EMPTY;
  #length = 0;
  #total = 0;

  /** A copy of every byte since the last `rewind`, or of the last 8 MiB of them. */
  get written(): Buffer {
    return Buffer.from(
      this.#buffer.subarray(Math.max(0, this.#length - FEED_CAPACITY), this.#length),
    );
  }

  /** `written`, as UTF-8 text. */
  get text(): string {
    return this.written.toString();
  }

  /** How many older bytes `written` leaves out. */
  get dropped(): number {
    return Math.max(0, this.#total - FEED_CAPACITY);
  }

  /** Forgets what was written so far. */
  rewind(): void {
    this.#length = this.#total = 0;
  }

  /** @internal */
  append(chunk: Uint8Array): void {
    this.#total += chunk.length;
    const bytes = chunk.length > FEED_CAPACITY ? chunk.subarray(-FEED_CAPACITY) : chunk;
    if (this.#length + bytes.length > 2 * FEED_CAPACITY) {
      this.#buffer.copyWithin(0, this.#length - FEED_CAPACITY, this.#length);
      this.#length = FEED_CAPACITY;
    }
    const needed = this.#length + bytes.length;
    if (needed > this.#buffer.length) {
      // Each step copies all, and memory that is not yet written to costs nothing.
      const grown = Buffer.allocUnsafe(Math.min(8 * needed, 2 * FEED_CAPACITY));
      this.#buffer.copy(grown, 0, 0, this.#length);
      this.#buffer = grown;
    }
    this.#buffer.set(bytes, this.#length);
    this.#length = needed;
  }
}
