// Every call of the command loads this, so it imports almost nothing.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { quote } from "../../model/escape.js";
import type { Request } from "../calls.js";
import type { Reply } from "../reply.js";
import { findServer, secureDirectory } from "./directory.js";
import { encodeMessage, type Greeting, HEARTBEAT_INTERVAL, readMessages } from "./lines.js";

/** A server that misses this many heartbeats has been stopped, or hangs. */
const MAX_MISSED = 10;
/** A server may leave just as a client arrives. Then the client looks again. */
const ATTEMPTS = 8;

export interface ClientOptions {
  directory: string;
  version: string;
  /** The program and arguments that run a server. */
  server: readonly [string, ...string[]];
}

/** What the server sends: a reply, and before it for `attach` the sequences to paint. */
export type Message = Reply & { paint?: string };

export class Connection {
  readonly #socket: Socket;
  readonly #messages: AsyncGenerator<unknown, void>;

  constructor(socket: Socket) {
    this.#socket = socket;
    this.#messages = readMessages(socket);
  }

  /** `undefined` if the server left without one. */
  async greeting(): Promise<Partial<Greeting> | undefined> {
    const greeting = await this.#next();
    return greeting === undefined ? undefined : { ...greeting };
  }

  send(message: object): void {
    this.#socket.write(encodeMessage(message));
  }

  async receive(): Promise<Message> {
    const message = await this.#next();
    if (message) return message;
    throw new Error("the session server ended before it answered, and its sessions with it");
  }

  close(): void {
    this.#socket.destroy();
  }

  async #next(): Promise<object | undefined> {
    // Counted and not timed, so that the time in which this process was itself stopped is left out.
    let missed = 0;
    const timer = setInterval(() => ++missed >= MAX_MISSED && this.close(), HEARTBEAT_INTERVAL);
    try {
      for (; ; missed = 0) {
        const { value } = await this.#messages.next().catch(() => ({ value: undefined }));
        if (value === undefined && missed >= MAX_MISSED) {
          const seconds = (MAX_MISSED * HEARTBEAT_INTERVAL) / 1000;
          throw new Error(`the session server did not answer for ${seconds} s. It may be stopped`);
        }
        if (!(value as { alive?: true } | undefined)?.alive) return value as object | undefined;
      }
    } finally {
      clearInterval(timer);
    }
  }
}

/** Resolves once some server listens. This one stays at least until the result is called. */
function startServer({ directory, server }: ClientOptions): Promise<() => void> {
  const { PATH, TMPDIR } = process.env;
  const child = spawn(server[0], server.slice(1), {
    cwd: "/",
    env: { PATH, TMPDIR, GHOSTSPEC_SESSION_DIR: directory },
    detached: true,
  });
  const release = (): void => {
    for (const stream of child.stdio) stream?.destroy();
    child.unref();
  };
  let complaint = "";
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.stderr.on("data", (text) => (complaint += text));
    child.stdout.once("data", () => resolve(release));
    child.on("close", () =>
      reject(new Error(`cannot start the session server: ${complaint.trim()}`)),
    );
  });
}

function withoutServer(call: Request, died: boolean): Reply {
  if (call.verb === "list") return { sessions: [] };
  if (call.verb === "close" && call.all) return { closed: [] };
  const cause = died ? "The server was killed, and its sessions ended" : "None is open";
  return { error: `there is no session ${quote(call.name)}. ${cause}` };
}

/** Sends a call. Only `open` starts a server, so any other may get its reply at once. */
export async function sendCall(call: Request, options: ClientOptions): Promise<Connection | Reply> {
  secureDirectory(options.directory);
  const releases: (() => void)[] = [];
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const found = await findServer(options.directory);
      if (typeof found === "string") {
        if (call.verb !== "open") return withoutServer(call, found === "dead");
        releases.push(await startServer(options));
        continue;
      }
      const connection = new Connection(found);
      const greeting = await connection.greeting();
      if (!greeting) continue;
      // Every version takes this one call, so that there is always a way out.
      if (greeting.version === options.version || (call.verb === "close" && call.all)) {
        connection.send(call);
        return connection;
      }
      connection.close();
      throw new Error(
        `the session server (pid ${greeting.pid}) is ghostspec ${greeting.version}, and this is ` +
          `${options.version}. End its sessions with "ghostspec session close --all", or set ` +
          "GHOSTSPEC_SESSION_DIR to another directory",
      );
    }
    throw new Error(`${options.directory}: what listens there is not a session server`);
  } finally {
    for (const release of releases) release();
  }
}
