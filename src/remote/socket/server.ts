import { createServer } from "node:net";
import type { Readable } from "node:stream";
import { Host } from "../host.js";
import { converse } from "./conversation.js";
import { takeLock } from "./lock.js";

const LOCK_CHECK_INTERVAL = 1000;
/** How long a client may take to say what it wants, while it keeps an empty server alive. */
const LAST_CALL_TIMEOUT = 5000;

export interface ServerOptions {
  directory: string;
  version: string;
  /** Ends when the client that started the server has reached it, or has died. */
  starter: Readable;
  /** Called once a server listens: this one, or a rival. */
  onListening(): void;
  /** Ends the sessions and the server. */
  signal: AbortSignal;
}

/** Serves sessions until there are none. */
export async function serve(options: ServerOptions): Promise<void> {
  const { directory, version, starter, signal } = options;
  const server = createServer();
  let holds = 1;
  let stop = (): void => {};
  const stopped = new Promise<void>((resolve) => {
    stop = resolve;
  });
  let lastCall: NodeJS.Timeout | undefined;
  const stopIfUnused = (): void => {
    clearTimeout(lastCall);
    if (!host.isEmpty) return;
    if (holds === 0) stop();
    else lastCall = setTimeout(() => host.isEmpty && stop(), LAST_CALL_TIMEOUT);
  };
  const letGo = (): void => {
    holds--;
    stopIfUnused();
  };
  const host = new Host({ more: "ghostspec session show --transcript", onEmpty: stopIfUnused });
  server.on("connection", (socket) => {
    holds++;
    socket.on("close", letGo);
    void converse(socket, { version, pid: process.pid }, (call, caller) =>
      host.answer(call, caller),
    );
  });
  const lock = await takeLock(server, directory);
  options.onListening();
  if (!lock) return;
  // Out of descriptors, one client is turned away, and the sessions go on.
  server.on("error", () => {});
  starter
    .on("error", () => {})
    .on("close", letGo)
    .resume();
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  const watch = setInterval(() => lock.isHeld() || stop(), LOCK_CHECK_INTERVAL);
  await stopped;
  clearInterval(watch);
  lock.release();
  await host.closeAll();
}
