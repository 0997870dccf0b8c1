import { backOff, now } from "./real-time.js";

/** Returns how many bytes it took, or null if it will never take any again. */
type Sink = (bytes: Uint8Array) => number | null;

/** Feeds a sink in order, and waits without spinning while the sink is full. */
export class InputQueue {
  readonly #sink: Sink;
  #waiting: { rest: Uint8Array; done: () => void }[] = [];
  #bytes = 0;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  get bytes(): number {
    return this.#bytes;
  }

  write(bytes: Uint8Array): Promise<void> {
    return new Promise((done) => {
      // A copy, since the caller may reuse its buffer while this waits.
      this.#waiting.push({ rest: new Uint8Array(bytes), done });
      this.#bytes += bytes.length;
      if (this.#waiting.length === 1) void this.#pump();
    });
  }

  /** Drops what is waiting and resolves its promises. */
  discard(): void {
    for (const { done } of this.#waiting.splice(0)) done();
    this.#bytes = 0;
  }

  async #pump(): Promise<void> {
    let lastProgress = now();
    for (let head = this.#waiting[0]; head; head = this.#waiting[0]) {
      const taken = this.#sink(head.rest);
      if (taken === null) return this.discard();
      if (taken > 0) lastProgress = now();
      this.#bytes -= taken;
      head.rest = head.rest.subarray(taken);
      if (head.rest.length === 0) this.#waiting.shift()?.done();
      else await backOff(lastProgress);
    }
  }
}
