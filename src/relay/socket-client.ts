import type { Socket } from "node:net";
import { LineTooLong, streamLines } from "../files/stream-lines.js";
import { checkInput } from "../scene/input.js";
import { type ChannelHost, MAX_ANSWER_BYTES } from "./channel.js";

const MAX_UNREAD_BYTES = 8 * 1024 * 1024;
const GOODBYE_PATIENCE = 500;

/** One connection: JSON lines out, and answers in. */
export class SocketClient {
  readonly #socket: Socket;
  readonly #host: ChannelHost;
  #closed: Promise<void> | undefined;

  constructor(socket: Socket, host: ChannelHost) {
    this.#socket = socket;
    this.#host = host;
    socket.on("error", () => {});
    void this.#readAnswers();
  }

  /** It has said all it will, and may have gone altogether. */
  get silent(): boolean {
    return this.#socket.readableEnded;
  }

  write(lines: string): void {
    const socket = this.#socket;
    if (!socket.writable) return;
    if (socket.writableLength <= MAX_UNREAD_BYTES) {
      socket.write(lines);
      return;
    }
    socket.destroy();
    this.#host.warn("A socket client stopped reading, and was disconnected");
  }

  refuse(message: string): void {
    this.write(`${JSON.stringify({ type: "error", message })}\n`);
  }

  /** Gives the client a moment to read what is left. */
  close(): Promise<void> {
    const socket = this.#socket;
    this.#closed ??= new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        socket.destroy();
        resolve();
      };
      const timer = setTimeout(finish, GOODBYE_PATIENCE);
      socket.end(finish);
    });
    return this.#closed;
  }

  async #readAnswers(): Promise<void> {
    // The socket outlives its last line, since the client may go on reading.
    const chunks = this.#socket.iterator({ destroyOnReturn: false });
    try {
      for await (const line of streamLines(chunks, { limit: MAX_ANSWER_BYTES, unfinished: true })) {
        if (this.#closed) return;
        // Trimming also removes a byte order mark and a carriage return.
        if (line.trim() !== "") await this.#answer(line.trim());
      }
    } catch (error) {
      if (error instanceof LineTooLong) this.refuse(error.message);
      await this.close();
    }
  }

  async #answer(line: string): Promise<void> {
    try {
      await this.#host.send(checkInput(JSON.parse(line)));
    } catch (error) {
      this.refuse(error instanceof SyntaxError ? "The line is not JSON" : (error as Error).message);
    }
  }
}
