import { streamLines } from "../../files/stream-lines.js";
import { jsonIn } from "../../files/unless.js";

/** Far above a command line and an environment, or any text that is worth pasting. */
export const MAX_REQUEST_BYTES = 8 * 1024 * 1024;

/** What the other end sent is not this protocol. */
export class ProtocolError extends Error {}

/** Reads a JSON value from each line. It stops at the first that is bad, or longer than `limit`. */
export async function* readMessages(
  chunks: AsyncIterable<Buffer>,
  limit = Infinity,
): AsyncGenerator<unknown, void> {
  for await (const line of streamLines(chunks, { limit })) {
    const value = jsonIn(line);
    if (value === undefined) throw new ProtocolError("each line must be JSON");
    yield value;
  }
}

export const encodeMessage = (message: object): string => `${JSON.stringify(message)}\n`;

/** The server's first line. It has acted on nothing from a client that never got this. */
export interface Greeting {
  version: string;
  pid: number;
}

/** While a call waits, the server sends `{ alive: true }` this often, in milliseconds. */
export const HEARTBEAT_INTERVAL = 2000;
