const NEWLINE = 0x0a;

export class LineTooLong extends Error {}

/**
 * The lines of a stream as they arrive. Nothing more is read until the last has been taken, so a
 * flood waits at the sender. Text after the last newline is left out, unless `unfinished` is set.
 */
export async function* streamLines(
  chunks: AsyncIterable<Buffer>,
  { limit = Infinity, unfinished = false } = {},
): AsyncGenerator<string, void> {
  let pieces: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      pieces.push(chunk.subarray(start, end));
      length += end - start;
      start = end + 1;
      if (length > limit) throw new LineTooLong(`A line is limited to ${limit} bytes`);
      if (newline < 0) continue;
      const line = Buffer.concat(pieces).toString();
      [pieces, length] = [[], 0];
      yield line;
    }
  }
  if (unfinished && length > 0) yield Buffer.concat(pieces).toString();
}
