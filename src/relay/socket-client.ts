import type { Socket } from "node:net";
import { checkInput } from "../scene/input.js";
import { type ChannelHost, MAX_ANSWER_BYTES } from "./channel.js";

const MAX_UNREAD_BYTES = 8 * 1024 * 1024;
const GOODBYE_PATIENCE = 500;

/** One connection: JSON lines out, and answers in. */
export class SocketClient {
  readonly #socket: Socket;
  readonly #host: ChannelHost;
  #rest: Buffer = Buffer.alloc(0);
  #work: Promise<void> = Promise.resolve();
  #closed: Promise<void> | undefined;

  constructor(socket: Socket, host: ChannelHost) {
    this.#socket = socket;
    this.#host = host;
    socket.on("error", () => {});
    socket.on("data", (chunk: Buffer) => this.#take(chunk));
    socket.on("end", () => this.#take(Buffer.from("\n")));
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

  /** Nothing more is read until these lines are done with, so a flood waits in the client. */
  #take(chunk: Buffer): void {
    this.#socket.pause();
    this.#work = this.#work.then(async () => {
      await this.#readLines(chunk);
      if (!this.#closed) this.#socket.resume();
    });
  }

  async #readLines(chunk: Buffer): Promise<void> {
    let data = Buffer.concat([this.#rest, chunk]);
    while (!this.#closed) {
      const end = data.indexOf(0x0a);
      if ((end < 0 ? data.length : end) > MAX_ANSWER_BYTES) {
        this.refuse(`A line is limited to ${MAX_ANSWER_BYTES} bytes`);
        return this.close();
      }
      if (end < 0) break;
      // Trimming also removes a byte order mark and a carriage return.
      const line = data.toString("utf8", 0, end).trim();
      data = data.subarray(end + 1);
      if (line !== "") await this.#answer(line);
    }
    this.#rest = data;
  }

  async #answer(line: string): Promise<void> {
    try {
      await this.#host.send(checkInput(JSON.parse(line)));
    } catch (error) {
      this.refuse(error instanceof SyntaxError ? "The line is not JSON" : (error as Error).message);
    }
  }
}
