import { closeSync } from "node:fs";
import { ReadStream } from "node:tty";
import { openSlave, type StreamInternals } from "./device.js";
import { startReading, type UnbufferedOptions } from "./output-reader.js";
import { afterIoPoll } from "./real-time.js";

const NO_ROOM: UnbufferedOptions = {
  onread: { buffer: new Uint8Array(0), callback: () => true },
  allowHalfOpen: true,
};

/**
 * Whether a read by the child would return input now; null if that cannot be known.
 *
 * Node has no poll(2), but a stream given no room to read into comes to the same: when the terminal
 * is readable libuv reports ENOBUFS, and consumes nothing. Linux moves input that is still on its
 * way into the line discipline before it answers a poll, so a write just made is counted. On
 * macOS libuv may watch a terminal from another thread, so there silence would prove nothing.
 */
export async function hasUnreadInput(slavePath: string): Promise<boolean | null> {
  const fd = openSlave(slavePath);
  if (fd === null) return null;
  let stream: ReadStream;
  try {
    stream = new ReadStream(fd, NO_ROOM);
    startReading(stream);
  } catch {
    closeSync(fd);
    return null;
  }
  // libuv reopens a slave for itself, which leaves ours to us. When it cannot, it owns ours.
  if ((stream as StreamInternals)._handle?.fd !== fd) closeSync(fd);
  stream.on("error", () => {});
  await afterIoPoll();
  const error: NodeJS.ErrnoException | null = stream.errored;
  stream.destroy();
  if (error === null) return false;
  return error.code === "ENOBUFS" ? true : null;
}
