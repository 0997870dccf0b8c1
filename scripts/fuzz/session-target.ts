import assert from "node:assert/strict";
import { Duplex } from "node:stream";
import { CallError, parseCall } from "../../src/remote/calls.js";
import { type Answer, converse } from "../../src/remote/socket/conversation.js";
import { mutate, pick } from "./mutate.js";
import type { Target } from "./targets.js";

const seeds = [
  [{ verb: "open", name: "a", command: ["vim", "é"], cwd: "/", inherited: { A: "b" }, rows: 5 }],
  [{ verb: "type", name: "a", text: "shop\n\u001b", variable: "WORD" }],
  [{ verb: "click", name: "a", text: "OK", nth: -1, modifiers: ["Ctrl"], timeout: 10 }],
  [{ verb: "wait", name: "a", regex: "a+", not: true, exit: "SIGINT" }],
  [{ verb: "attach", name: "a" }, { keys: "G1tBDQ==" }, { keys: "" }, { detach: true }],
].map((messages) => Buffer.from(messages.map((one) => `${JSON.stringify(one)}\n`).join("")));

/** Checks the call and reads what follows it. Nothing is carried out, so no input runs a program. */
const answer: Answer = async (request, { terminal }) => {
  try {
    parseCall(request);
  } catch (error) {
    // Any other error is a fault, which the exchange below then shows.
    return { error: error instanceof CallError ? error.message : undefined, code: 1 };
  }
  let count = 0;
  for await (const keys of terminal?.keys ?? []) count += keys.length;
  return { output: JSON.stringify([parseCall(request), count]) };
};

async function exchange(input: Buffer, chunk: number): Promise<unknown[]> {
  let written = "";
  const socket = new Duplex({
    readableObjectMode: true,
    read() {},
    write(bytes, _, done) {
      written += bytes;
      done();
    },
  });
  for (let at = 0; at < input.length; at += chunk) socket.push(input.subarray(at, at + chunk));
  socket.push(null);
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await converse(socket, { version: "1", pid: 1 }, answer);
  await closed;
  return written
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** A whole line gets exactly one reply, the same however it is cut, and the connection closes. */
export const sessionTarget: Target = {
  make: (random) => mutate(random, pick(random, seeds), seeds),
  async run(input) {
    const lines = await exchange(input, input.length);
    assert.equal(lines.length, input.includes("\n") ? 2 : 1);
    assert.notDeepEqual(lines[1], { code: 1 });
    assert.deepEqual(await exchange(input, 1 + (input.length >> 4)), lines);
  },
};
