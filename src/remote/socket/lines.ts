import { streamLines } from "../../files/stream-lines.js";

/** Far above a command line and an environment, or any text that is worth pasting. */
export const MAX_REQUEST_BYTES = 8 * 1024 * 1024;

/** What the other end sent is not this protocol. */
export class ProtocolError extends Error {}

/** Reads a JSON value from each line. It stops at the first that is bad, or longer than `limit`. */
export async function* readMessages(
  chunks: AsyncIterable<Buffer>,
  limit = Infinity,
): AsyncGenerator<unknown, void> {
  for await (const line of streamLines(chunks, { limit })) yield parse(line);
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    // The parser's own message quotes the line, which may hold a secret.
    throw new ProtocolError("each line must be JSON");
  }
}

export const encodeMessage = (message: object): string => `${JSON.stringify(message)}\n`;

/** The server's first line. It has acted on nothing from a client that never got this. */
export interface Greeting {
  version: string;
  pid: number;
}
