import type { ByteSource } from "./byte-source.js";
import { FileError } from "./errors.js";

const BLOCK_BYTES = 64 * 1024;
export const MAX_TEXT_BYTES = 256 * 1024 * 1024;
const [LF, CR] = [10, 13];

export interface TextLine {
  bytes: Buffer;
  /** Counted from one. */
  number: number;
  offset: number;
  /** No line break follows it. */
  unfinished: boolean;
}

/** The lines of a file of any size, whether they end in LF, CRLF or CR. */
export function* textLines(source: ByteSource): Generator<TextLine> {
  let pieces: Buffer[] = [];
  let [number, offset, previous] = [1, 0, 0];
  for (let base = 0; base < source.size; base += BLOCK_BYTES) {
    const block = source.read(base, BLOCK_BYTES);
    let start = 0;
    for (let at = 0; at < block.length; previous = block[at++] as number) {
      const byte = block[at];
      if (byte !== LF && byte !== CR) continue;
      if (byte === CR || previous !== CR) {
        const last = block.subarray(start, at);
        const bytes = pieces.length > 0 ? Buffer.concat([...pieces, last]) : last;
        yield { bytes, number: number++, offset, unfinished: false };
      }
      [pieces, start, offset] = [[], at + 1, base + at + 1];
    }
    if (start < block.length) pieces.push(block.subarray(start));
    if (base - offset > MAX_TEXT_BYTES) {
      throw new FileError(source.name, `line ${number} is longer than the limit of 256 MiB`);
    }
  }
  if (pieces.length > 0) yield { bytes: Buffer.concat(pieces), number, offset, unfinished: true };
}
