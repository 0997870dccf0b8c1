import { createServer, type Server, type Socket } from "node:net";
import { checkOptional, checkOptionNames } from "../model/index.js";
import type { SceneEvent } from "../scene/index.js";
import {
  type Channel,
  type ChannelFrame,
  type ChannelHost,
  DEFAULT_SOCKET,
  MAX_CLIENTS,
} from "./channel.js";
import { SocketClient } from "./socket-client.js";
import { listenPrivately } from "./socket-server.js";

const jsonLines = (events: readonly SceneEvent[]): string =>
  events.map((event) => `${JSON.stringify(event)}\n`).join("");

class SocketChannel implements Channel {
  readonly name = "socket";
  readonly #path: string;
  readonly #clients = new Set<SocketClient>();
  /** The events that still hold, for a client that connects late. */
  readonly #standing = new Map<string, SceneEvent>();
  #server: Server | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  async start(host: ChannelHost): Promise<void> {
    // A client that has finished writing may still want to read.
    const server = createServer({ allowHalfOpen: true }, (socket) => this.#accept(socket, host));
    await listenPrivately(server, this.#path);
    this.#server = server.on("error", (error) => host.warn(`${this.#path}: ${error.message}`));
  }

  receive({ events, pending }: ChannelFrame): void {
    for (const event of events) {
      if ("active" in event && !event.active) this.#standing.delete(event.type);
      else if ("active" in event || "state" in event) this.#standing.set(event.type, event);
    }
    this.#standing.delete("question");
    if (pending) this.#standing.set("question", pending);
    if (events.length === 0 || this.#clients.size === 0) return;
    const lines = jsonLines(events);
    for (const client of this.#clients) client.write(lines);
  }

  async stop(): Promise<void> {
    // This also removes the socket's file, at once.
    this.#server?.close();
    await Promise.all(Array.from(this.#clients, (client) => client.close()));
  }

  #accept(socket: Socket, host: ChannelHost): void {
    const client = new SocketClient(socket, host);
    if (this.#clients.size >= MAX_CLIENTS) {
      const leaving = [...this.#clients].find(({ silent }) => silent) ?? client;
      leaving.refuse(`There are already ${MAX_CLIENTS} clients`);
      void leaving.close();
      if (!this.#clients.delete(leaving)) return;
    }
    this.#clients.add(client);
    socket.on("close", () => this.#clients.delete(client));
    // In the order of a live frame, where the state comes last.
    const rank = ({ type }: SceneEvent): number => Number(type === "scene_state_changed");
    client.write(jsonLines([...this.#standing.values()].sort((a, b) => rank(a) - rank(b))));
  }
}

/** JSON lines on a Unix socket: events out, and answers in. */
export function socketChannel(options: { path?: string } = {}): Channel {
  checkOptionNames("socketChannel", options, ["path"]);
  const { path = DEFAULT_SOCKET } = options;
  checkOptional("path", path, "string");
  return new SocketChannel(path);
}
