import { spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { closeSync, openSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { node, onLinux, shell, start, temporaryFolder, watched } from "./child.support.js";
import { InputQueue } from "./input-queue.js";

const PATIENT = { timeout: 30_000, interval: 5 };

test("a megabyte reaches a slow raw reader intact and in order", async () => {
  const input = randomBytes(1 << 20);
  const child = node(`
    const hash = require("node:crypto").createHash("sha256");
    let left = ${input.length};
    process.stdin.setRawMode(true).on("data", (chunk) => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      hash.update(chunk);
      if ((left -= chunk.length) <= 0) console.log(hash.digest("hex")), process.exit();
    });
    console.log("ready");`);
  await child.printed(/ready/);
  const expected = createHash("sha256").update(input).digest("hex");
  const writes = [];
  for (let at = 0; at < input.length; at += 10_000) {
    writes.push(child.pty.write(input.subarray(at, at + 10_000)));
  }
  input.fill(0);
  expect(child.pty.queuedBytes).toBeGreaterThan(0);
  await Promise.all(writes);
  expect(child.pty.queuedBytes).toBe(0);
  await child.exit();
  expect(child.text()).toContain(expected);
});

test("input left at the exit is dropped, not written to whatever gets the descriptor", async () => {
  const folder = temporaryFolder();
  const child = shell("stty raw -echo; echo ready; exec sleep 100");
  await child.printed(/ready/);
  const pending = child.pty.write(Buffer.alloc(1 << 20, "x"));
  child.pty.kill("SIGKILL");
  await child.exit();
  const files = Array.from({ length: 20 }, (_, index) => join(folder, `${index}`));
  const descriptors = files.map((file) => openSync(file, "w"));
  await pending;
  await child.type("late");
  for (const fd of descriptors) closeSync(fd);
  expect(files.filter((file) => statSync(file).size > 0)).toEqual([]);
  expect(child.pty.queuedBytes).toBe(0);
});

test("a stalled reader is not retried in a spin", async () => {
  const sink = vi.fn(() => 0);
  const queue = new InputQueue(sink);
  const written = queue.write(new Uint8Array(1));
  await sleep(20);
  sink.mockClear();
  const began = performance.now();
  await vi.waitUntil(() => sink.mock.calls.length >= 5, PATIENT);
  // A bound on the rate, which a busy machine can only lower.
  expect(sink.mock.calls.length).toBeLessThan(performance.now() - began + 2);
  queue.discard();
  await written;
});

test("backspace erases a whole UTF-8 character in canonical mode", async () => {
  const child = shell('read line; printf "<%s>" "$line"');
  await child.type("aé\x7fb\r");
  await child.exit();
  expect([...child.bytes().subarray(-4)]).toEqual([...Buffer.from("<ab>")]);
});

test.runIf(onLinux)("canonical mode cuts a line at 4,096 bytes, as documented", async () => {
  const child = shell("stty -echo; echo ready; head -n 1 | wc -c");
  await child.printed(/ready/);
  await child.type(`${"x".repeat(5000)}\r`);
  await child.exit();
  expect(child.text()).toBe("ready\r\n4096\r\n");
});

test.runIf(onLinux)("Ctrl+C typed at the very start is not lost", async () => {
  for (let run = 0; run < 50; run++) {
    const child = start(["cat"]);
    await child.type("\x03\x04");
    expect(await child.exit()).toEqual({ code: null, signal: "SIGINT" });
  }
});

describe.runIf(watched)("pacing", () => {
  test("input counts as unread until the child reads it, and asking takes none", async () => {
    const child = shell("stty raw -echo; echo ready; kill -STOP $$; head -c 3; exec sleep 100");
    await child.printed(/ready/);
    await vi.waitUntil(() => child.pty.idle(), PATIENT);
    expect(await child.pty.inputConsumed()).toBe(true);
    await child.type("abc");
    expect(await child.pty.inputConsumed()).toBe(false);
    expect(await child.pty.inputConsumed(20)).toBe(false);
    child.pty.kill("SIGCONT");
    expect(await child.pty.inputConsumed(30_000)).toBe(true);
    expect((await child.printed(/\n(...)/))[1]).toBe("abc");
  });

  test("in canonical mode only a finished line is unread", async () => {
    const child = start(["sleep", "100"]);
    await child.type("abc");
    expect(await child.pty.inputConsumed()).toBe(true);
    await child.type("\r");
    expect(await child.pty.inputConsumed()).toBe(false);
    await child.pty.close();
    expect(await child.pty.inputConsumed()).toBe(true);
  });

  test("each of 300 keys gets a read of its own from a silent child under load", async () => {
    const burners = [0, 1].map(() => spawn("sh", ["-c", "while :; do :; done"]));
    onTestFinished(() => {
      for (const burner of burners) burner.kill("SIGKILL");
    });
    const child = node(`
      let reads = 0;
      process.stdin.setRawMode(true).on("data", (chunk) => {
        reads++;
        if (chunk.includes("\\r")) console.log("reads", String(reads)), process.exit();
      });
      console.log("ready");`);
    await child.printed(/ready/);
    for (const key of `${"k".repeat(299)}\r`) {
      await child.type(key);
      await child.pty.inputConsumed(30_000);
    }
    await child.exit();
    expect(child.text()).toContain("reads 300\r\n");
  });

  test("idle follows the foreground job, not the shell or its background jobs", async () => {
    const child = start(["bash", "--norc", "--noprofile"]);
    await child.type("sh -c 'echo fore$((1+1)); while :; do :; done'\r");
    await child.printed(/fore2/);
    expect(child.pty.idle()).toBe(false);
    await child.type("\x03");
    await child.printed(/fore2.*bash-/s);
    await child.type("sh -c 'echo back$((1+1)); while :; do :; done' &\r");
    await child.printed(/back2/);
    await expect.poll(() => child.pty.idle(), PATIENT).toBe(true);
  });

  test("idle sees a busy thread behind a sleeping main thread", async () => {
    const spin = 'require("node:fs").writeSync(1, "spinning"); for (;;);';
    const child = node(`new (require("node:worker_threads").Worker)('${spin}', { eval: true })`);
    await child.printed(/spinning/);
    expect(child.pty.idle()).toBe(false);
  });
});
