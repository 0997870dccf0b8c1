import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import type { OnReadOpts, SocketConstructorOpts } from "node:net";
import { ReadStream } from "node:tty";
import { nativePty } from "./native.js";

/** Well above what a kernel buffers, so it only stops us chasing a job that prints for ever. */
const DRAIN_LIMIT_BYTES = 256 * 1024;

/** Shared by all devices: each chunk is copied out before anything else runs. */
const readBuffer = Buffer.allocUnsafeSlow(64 * 1024);

/** Reads a terminal straight into `onread.buffer`, so that no byte waits inside the stream. */
export function unbufferedStream(fd: number, onread: OnReadOpts): ReadStream {
  const options: SocketConstructorOpts & { onread: OnReadOpts } = { onread, allowHalfOpen: true };
  const stream = new ReadStream(fd, options);
  startReading(stream);
  return stream;
}

/** `resume()` would start again on the next tick, and so undo a `pause()` made before then. */
function startReading(stream: ReadStream): void {
  stream.read(0);
}

/** Opens the child's side without making it our controlling terminal; null if that fails. */
export function openSlave(path: string): number | null {
  try {
    return openSync(path, constants.O_RDONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  } catch {
    return null;
  }
}

/** Owns the descriptors of one pseudo-terminal. Once closed, it never touches them again. */
export class Device {
  readonly #master: number;
  readonly #stream: ReadStream;
  readonly #onData: (chunk: Uint8Array) => void;
  #slave: number | null;

  constructor(master: number, slavePath: string, onData: (chunk: Uint8Array) => void) {
    this.#master = master;
    this.#onData = onData;
    // With no slave open Linux reports a hang-up. libuv takes that for the end of the output, and
    // closing the master then would kill a child that has merely closed its standard streams.
    this.#slave = process.platform === "linux" ? openSlave(slavePath) : null;
    this.#stream = unbufferedStream(master, {
      buffer: readBuffer,
      callback: (length) => {
        this.#deliver(length);
        return true;
      },
    });
    // A read fails only when the child's side is gone and nothing is left; its exit follows.
    this.#stream.on("error", () => {});
  }

  get closed(): boolean {
    return this.#stream.destroyed;
  }

  /** Returns how many bytes the kernel took, or null if it will never take any again. */
  write(bytes: Uint8Array): number | null {
    if (this.closed) return null;
    try {
      return writeSync(this.#master, bytes);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EAGAIN" ? 0 : null;
    }
  }

  resize(columns: number, rows: number, width: number, height: number): void {
    if (!this.closed) nativePty().addon.resize(this.#master, columns, rows, width, height);
  }

  pause(): void {
    if (!this.closed) this.#stream.pause();
  }

  resume(): void {
    if (!this.closed) startReading(this.#stream);
  }

  /** Delivers all that has been printed so far, even while paused. */
  drain(): void {
    for (let total = 0; total < DRAIN_LIMIT_BYTES; ) {
      const length = this.#read();
      if (length === 0) return;
      total += length;
      this.#deliver(length);
    }
  }

  close(): void {
    this.#stream.destroy();
    if (this.#slave !== null) closeSync(this.#slave);
    this.#slave = null;
  }

  #read(): number {
    if (this.closed) return 0;
    try {
      return readSync(this.#master, readBuffer);
    } catch {
      // EAGAIN or EIO: either way nothing is left.
      return 0;
    }
  }

  #deliver(length: number): void {
    this.#onData(new Uint8Array(readBuffer.subarray(0, length)));
  }
}
