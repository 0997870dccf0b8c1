import type { Duplex } from "node:stream";
import { isRecord } from "../../model/index.js";
import type { Caller } from "../caller.js";
import type { Reply } from "../reply.js";
import {
  encodeMessage,
  type Greeting,
  HEARTBEAT_INTERVAL,
  MAX_REQUEST_BYTES,
  ProtocolError,
  readMessages,
} from "./lines.js";

export type Answer = (request: unknown, caller: Caller) => Promise<Reply>;

/** Serves one connection: a greeting, one call and its reply. Keys may follow an `attach`. */
export async function converse(socket: Duplex, greeting: Greeting, answer: Answer): Promise<void> {
  const gone = new AbortController();
  socket.on("error", () => {}).on("close", () => gone.abort());
  socket.write(encodeMessage(greeting));
  const messages = readMessages(socket.iterator({ destroyOnReturn: false }), MAX_REQUEST_BYTES);

  async function* keys(): AsyncGenerator<Uint8Array> {
    for await (const message of messages) {
      if (isRecord(message) && message.detach) return;
      if (!isRecord(message) || typeof message.keys !== "string") {
        throw new ProtocolError("only keys may follow attach");
      }
      yield Buffer.from(message.keys, "base64");
    }
  }

  let reply: Reply;
  let heartbeat: NodeJS.Timeout | undefined;
  try {
    const { value, done } = await messages.next();
    if (done) return void socket.destroy();
    const terminal = {
      keys: keys(),
      paint: (paint: string) =>
        new Promise<void>((sent) => socket.write(encodeMessage({ paint }), () => sent())),
    };
    // Clients of every version may send close, and older ones would take this for its reply.
    if (!isRecord(value) || value.verb !== "close")
      heartbeat = setInterval(
        () => socket.write(encodeMessage({ alive: true })),
        HEARTBEAT_INTERVAL,
      );
    reply = await answer(value, { signal: gone.signal, terminal });
  } catch (error) {
    reply = { error: (error as Error).message };
  }
  clearInterval(heartbeat);
  socket.end(encodeMessage(reply), () => socket.destroy());
}
