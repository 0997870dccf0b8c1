import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { connectClient } from "./exec.support.js";
import { socketChannel } from "./index.js";

async function open(path = join(scratchDirectory(), "s")) {
  const host = { send: vi.fn(async () => {}), warn: vi.fn() };
  const channel = socketChannel({ path });
  onTestFinished(() => channel.stop());
  await channel.start(host);
  const emit = (...events) => channel.receive({ events, pending: null });
  emit({ type: "scene_state_changed", state: "up" });
  return { path, host, emit };
}

test("only its owner can open it", async () => {
  expect(statSync((await open()).path).mode & 0o777).toBe(0o600);
});

test.runIf(isMainThread)("only its owner can open it, whatever the umask", async () => {
  const before = process.umask(0);
  onTestFinished(() => void process.umask(before));
  expect(statSync((await open()).path).mode & 0o777).toBe(0o600);
  expect(process.umask(0)).toBe(0);
});

test("lines may be split, blank or CRLF, and bad ones are answered with an error", async () => {
  const { path, host } = await open();
  const { socket, next } = await connectClient(path);
  const text = Buffer.from('\ufeff{"type":"text","content":"é\\u0003\\u001b!","extra":1}\r\n\r\n');
  const middle = text.indexOf("é") + 1;
  socket.write(Buffer.concat([Buffer.from("nonsense\n"), text.subarray(0, middle)]));
  expect((await next("error")).message).toBe("The line is not JSON");
  socket.write(text.subarray(middle));
  socket.end('{"type":"select","index":1}\n{"type":"select","index":0.5}');
  expect((await next("error")).message).toMatch(/whole number/);
  expect(host.send.mock.calls).toEqual([
    [{ type: "text", content: "é!" }],
    [{ type: "select", index: 1 }],
  ]);
});

test("an endless line ends the connection", async () => {
  const { socket, next } = await connectClient((await open()).path);
  socket.write("x".repeat(40_000));
  expect((await next("error")).message).toMatch(/limited to 32768 bytes/);
  expect(await next("error")).toBeNull();
});

test("a client that stops reading is dropped, and the others miss nothing", async () => {
  const { path, host, emit } = await open();
  const stuck = connect(path).on("error", () => {});
  onTestFinished(() => void stuck.destroy());
  await once(stuck, "readable");
  const reader = await connectClient(path);
  await reader.next("scene_state_changed");
  for (let count = 0; count < 12; count++) {
    emit({ type: "message_created", content: [String(count), "x".repeat(1_000_000)] });
    expect((await reader.next("message_created")).content[0]).toBe(String(count));
  }
  expect(host.warn.mock.calls).toEqual([[expect.stringContaining("stopped reading")]]);
});

test("the 33rd client is turned away", async () => {
  const { path } = await open();
  for (let count = 0; count < 32; count++) await connectClient(path);
  expect((await (await connectClient(path)).next("error")).message).toMatch(/32 clients/);
});

test("a dead socket is replaced, but not a live one, a file or a path too long", async () => {
  const path = join(scratchDirectory(), "s");
  spawnSync(process.execPath, [
    "-e",
    'net.createServer().listen(process.argv[1], () => process.kill(process.pid, "SIGKILL"))',
    path,
  ]);
  expect(statSync(path).isSocket()).toBe(true);
  await open(path);
  await expect(open(path)).rejects.toThrow("another program is listening");
  writeFileSync(`${path}.txt`, "kept");
  await expect(open(`${path}.txt`)).rejects.toThrow("is not a socket");
  expect(readFileSync(`${path}.txt`, "utf8")).toBe("kept");
  await expect(open(path + "x".repeat(110))).rejects.toThrow("103 bytes");
});
