import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { CLI } from "../cli/cli.support.js";
import { Session } from "../index.js";

/** Runs `ghostspec` in a session, which plays the user's terminal. */
export function inTerminal(args, settings, body) {
  return Session.open({ deadline: 20_000, command: [...CLI, ...args], ...settings }, body);
}

/** A client of the socket channel. `next(type)` gives the next line of that type. */
export async function connectClient(path) {
  const socket = connect(path);
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  const lines = createInterface({ input: socket })
    .on("error", () => {})
    [Symbol.asyncIterator]();
  const next = async (type) => {
    for (;;) {
      const { value, done } = await lines.next();
      if (done) return null;
      if (JSON.parse(value).type === type) return JSON.parse(value);
    }
  };
  return { socket, next, send: (input) => socket.write(`${JSON.stringify(input)}\n`) };
}
