// Node has no poll(2), but a stream given no room to read into comes to the same: when the terminal
// is readable libuv reports ENOBUFS, and consumes nothing. Linux moves input that is still on its
// way into the line discipline before it answers a poll, so a write just made is counted. On macOS
// libuv may watch a terminal from another thread, so there silence would prove nothing.
import { closeSync } from "node:fs";
import { ReadStream } from "node:tty";
import { unlessThrown } from "../files/unless.js";
import { openSlave, type StreamInternals } from "./device.js";
import { startReading, type UnbufferedOptions } from "./output-reader.js";
import { afterIoPoll } from "./real-time.js";

const NO_ROOM: UnbufferedOptions = {
  onread: { buffer: new Uint8Array(0), callback: () => true },
  allowHalfOpen: true,
};

/** Asks the child's side of a terminal whether it has input waiting, as often as is needed. */
export class InputProbe {
  // Held and not extended, so that a session in memory need not load `tty` and `net`.
  readonly stream: ReadStream;
  #readable = false;
  #asking: Promise<unknown> = Promise.resolve();

  private constructor(stream: ReadStream) {
    this.stream = stream.on("error", () => {});
    const destroy = stream.destroy.bind(stream);
    // Node ends a stream at any error, and a new one would cost more than the rest of a keystroke.
    stream.destroy = (error?: NodeJS.ErrnoException) => {
      if (error?.code !== "ENOBUFS") return destroy(error);
      this.#readable = true;
      return stream.pause();
    };
  }

  /** Null if the terminal cannot be opened. Destroying the stream closes it. */
  static open(slavePath: string): InputProbe | null {
    const fd = openSlave(slavePath);
    if (fd === null) return null;
    const stream = unlessThrown(() => new ReadStream(fd, NO_ROOM));
    // libuv reopens a slave for itself, which leaves ours to us. When it cannot, it owns ours.
    if ((stream as StreamInternals | undefined)?._handle?.fd !== fd) closeSync(fd);
    return stream ? new InputProbe(stream) : null;
  }

  /** Whether a read by the child would return input now; null if that cannot be known. */
  hasUnreadInput(): Promise<boolean | null> {
    // One at a time, since only the start of a read makes the kernel poll.
    const answer = this.#asking.then(() => this.#poll());
    this.#asking = answer;
    return answer;
  }

  async #poll(): Promise<boolean | null> {
    if (this.stream.destroyed) return null;
    this.#readable = false;
    startReading(this.stream);
    await afterIoPoll();
    if (this.stream.destroyed) return null;
    this.stream.pause();
    return this.#readable;
  }
}

/** The same for one look. A relay would not see its program leave while we held the terminal. */
export async function hasUnreadInput(slavePath: string): Promise<boolean | null> {
  const probe = InputProbe.open(slavePath);
  const unread = await probe?.hasUnreadInput();
  probe?.stream.destroy();
  return unread ?? null;
}
