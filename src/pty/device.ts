import { closeSync, constants, fstatSync, openSync, writeSync } from "node:fs";
import { basename } from "node:path";
import { ReadStream } from "node:tty";
import { unlessThrown } from "../files/unless.js";
import { nativePty } from "./native.js";
import { OutputReader } from "./output-reader.js";

/** What Node keeps behind a stream. */
export interface StreamInternals {
  _handle?: { fd?: number; setBlocking?(blocking: boolean): void };
}

/** Opens the child's side without making it our controlling terminal; null if that fails. */
export function openSlave(path: string): number | null {
  const flags = constants.O_RDONLY | constants.O_NOCTTY | constants.O_NONBLOCK;
  return unlessThrown(() => openSync(path, flags)) ?? null;
}

/** Owns the descriptors of one pseudo-terminal. Once closed, it never touches them again. */
export class Device {
  readonly output: OutputReader;
  readonly #master: number;
  readonly #slavePath: string;
  #slave: number | null;

  constructor(master: number, slavePath: string, onData: (chunk: Uint8Array) => void) {
    this.#master = master;
    this.#slavePath = slavePath;
    // With no slave open Linux reports a hang-up. libuv takes that for the end of the output, and
    // closing the master then would kill a child that has merely closed its standard streams.
    this.#slave = process.platform === "linux" ? openSlave(slavePath) : null;
    this.output = new OutputReader(master, (options) => new ReadStream(master, options), onData);
    // libuv clears O_NONBLOCK on a descriptor that it hands to a process, such as a worker's
    // watchdog. A synchronous read would then block past every deadline.
    (this.output.stream as StreamInternals)._handle?.setBlocking?.(false);
  }

  get closed(): boolean {
    return this.output.closed;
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

  /** The name of the program that leads the foreground job, or "". */
  foregroundName(): string {
    if (this.closed) return "";
    const slave = process.platform === "darwin" ? [] : [this.#slavePath];
    return basename(nativePty().addon.process?.(this.#master, ...slave) ?? "");
  }

  close(): void {
    this.output.close();
    this.releaseSlave();
  }

  /** After `output.close()`: whether another process still holds the master. Only Linux can tell. */
  get isHeldOpen(): boolean {
    return this.#slave !== null && fstatSync(this.#slave).nlink > 0;
  }

  releaseSlave(): void {
    if (this.#slave !== null) closeSync(this.#slave);
    this.#slave = null;
  }
}
