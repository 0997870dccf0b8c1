import { readSync } from "node:fs";
import type { OnReadOpts, Socket, SocketConstructorOpts } from "node:net";
import { unlessThrown } from "../files/unless.js";

/** Well above what a kernel buffers, so it only stops us chasing a job that prints for ever. */
const DRAIN_LIMIT_BYTES = 256 * 1024;

/** Shared by all readers: each chunk is copied out before anything else runs. */
const readBuffer = Buffer.allocUnsafeSlow(64 * 1024);

/** With `onread`, a stream reads straight into our buffer, so that no byte waits inside it. */
export type UnbufferedOptions = SocketConstructorOpts & { onread: OnReadOpts };

/** `resume()` would start again on the next tick, and so undo a `pause()` made before then. */
export function startReading(stream: Socket): void {
  stream.read(0);
}

/** Owns a non-blocking descriptor, and hands on its bytes as they come, or at once when asked. */
export class OutputReader {
  readonly stream: Socket;
  readonly #fd: number;
  readonly #onData: (chunk: Uint8Array) => void;

  constructor(
    fd: number,
    open: (options: UnbufferedOptions) => Socket,
    onData: (chunk: Uint8Array) => void,
  ) {
    this.#fd = fd;
    this.#onData = onData;
    const callback = (length: number): boolean => {
      this.#deliver(length);
      return true;
    };
    this.stream = open({ onread: { buffer: readBuffer, callback }, allowHalfOpen: true });
    // A read fails only when the child's side is gone and nothing is left; its exit follows.
    this.stream.on("error", () => {});
    this.resume();
  }

  get closed(): boolean {
    return this.stream.destroyed;
  }

  pause(): void {
    if (!this.closed) this.stream.pause();
  }

  resume(): void {
    if (!this.closed) startReading(this.stream);
  }

  /** Delivers all that has been written so far, even while paused. */
  drain(): void {
    for (let total = 0; total < DRAIN_LIMIT_BYTES; ) {
      const length = this.#read();
      if (length === 0) return;
      total += length;
      this.#deliver(length);
    }
  }

  close(): void {
    this.stream.destroy();
  }

  #read(): number {
    if (this.closed) return 0;
    // Most reads here find nothing, and the error's stack would cost more than the read.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    // EAGAIN or EIO: either way nothing is left.
    const length = unlessThrown(() => readSync(this.#fd, readBuffer)) ?? 0;
    Error.stackTraceLimit = stackTraceLimit;
    return length;
  }

  #deliver(length: number): void {
    this.#onData(new Uint8Array(readBuffer.subarray(0, length)));
  }
}
