import { fstatSync, readSync } from "node:fs";
import { withDescriptor } from "./descriptor.js";
import { FileError, onFile } from "./errors.js";

const BLOCK_BYTES = 256 * 1024;
const MAX_PIPED_BYTES = 256 * 1024 * 1024;

/** Random access to a file of any size, with no descriptor held between reads. */
export interface ByteSource {
  readonly name: string;
  readonly size: number;
  /** Fewer bytes than asked for only at the end. They stay valid. */
  read(offset: number, length: number): Buffer;
}

export function memorySource(name: string, bytes: Uint8Array): ByteSource {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return {
    name,
    size: buffer.length,
    read: (offset, length) => buffer.subarray(offset, offset + length),
  };
}

function withFile<T>(path: string, use: (descriptor: number) => T): T {
  return onFile(path, "read", () => withDescriptor(path, use));
}

function readBlock(descriptor: number, offset: number | null, length: number): Buffer {
  const block = Buffer.allocUnsafe(length);
  let filled = 0;
  for (let count = -1; count !== 0 && filled < length; filled += count) {
    const position = offset === null ? null : offset + filled;
    count = readSync(descriptor, block, filled, length - filled, position);
  }
  return block.subarray(0, filled);
}

function readToEnd(path: string, descriptor: number, limit: number): Buffer {
  const blocks: Buffer[] = [];
  for (let size = 0; size <= limit; ) {
    const block = readBlock(descriptor, null, BLOCK_BYTES);
    if (block.length === 0) return Buffer.concat(blocks);
    blocks.push(block);
    size += block.length;
  }
  throw new FileError(path, `it is larger than the limit of ${limit / 1024} KiB`);
}

/** A whole file or pipe, refused as soon as it passes `limit` bytes. */
export function readLimited(path: string, limit: number): Buffer {
  return withFile(path, (descriptor) => readToEnd(path, descriptor, limit));
}

/** Sees the file at the size it has now, even if a recorder is still adding to it. */
export function fileSource(path: string): ByteSource {
  return withFile(path, (descriptor) => {
    const opened = fstatSync(descriptor);
    if (!opened.isFile() || opened.size <= BLOCK_BYTES) {
      return memorySource(path, readToEnd(path, descriptor, MAX_PIPED_BYTES));
    }
    const { size, ino } = opened;
    let start = 0;
    let block: Buffer = Buffer.alloc(0);
    const fetch = (offset: number, length: number): Buffer =>
      withFile(path, (again) => {
        const now = fstatSync(again);
        if (now.ino === ino && now.size >= size) return readBlock(again, offset, length);
        throw new FileError(path, "it was replaced while it was being read");
      });
    return {
      name: path,
      size,
      read(offset, length) {
        const end = Math.min(size, offset + length);
        if (end <= offset) return block.subarray(0, 0);
        if (offset < start || end > start + block.length) {
          block = fetch(offset, Math.min(size - offset, Math.max(length, BLOCK_BYTES)));
          start = offset;
        }
        return block.subarray(offset - start, end - start);
      },
    };
  });
}
