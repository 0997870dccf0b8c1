import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { testWith } from "../programs.support.js";
import { node, shell, start, temporaryFolder, watched } from "./child.support.js";

const PATIENT = { timeout: 30_000, interval: 5 };
const timersOf = (child, since) => expect.poll(() => child.pty.timers(since), PATIENT);

test("with GHOSTSPEC_WATCH=0 nothing is known of the child", async () => {
  vi.stubEnv("GHOSTSPEC_WATCH", "0");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { pty } = start(["cat"]);
  const known = [pty.idle(), pty.job, pty.timers(), await pty.inputConsumed(30_000)];
  expect(known).toEqual([null, null, null, null]);
});

describe.runIf(watched)("timers", () => {
  test.each([
    ["exec cat", []],
    ["exec sleep 77", [77_000]],
    ["stty raw min 0 time 250; exec cat", [25_000]],
    ["sleep 55 | sleep 66", [55_000, 66_000]],
  ])("of `%s` are %j", (script, expected) => timersOf(shell(script)).toEqual(expected));

  test("leave out V8's own, and not those of Node's main thread or a worker", async () => {
    const child = node(`
      Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 7e5);
      new worker_threads.Worker("setTimeout(() => {}, 5e5); console.log('up')", { eval: true });
      setTimeout(() => {}, 3e5);`);
    await child.printed(/up/);
    await timersOf(child).toHaveLength(2);
  });

  test("of a busy program are unknown", async () => {
    const child = shell("echo ready; while :; do :; done");
    await child.printed(/ready/);
    expect(child.pty.timers()).toBeNull();
  });

  test("leave out a thread that has not run since a mark", async () => {
    const sleep = (ms) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms})`;
    const child = node(`
      new worker_threads.Worker("${sleep(9e4)}", { eval: true });
      process.stdin.on("data", () => { fs.writeSync(1, "got"); child_process.execSync("exec sleep 88"); });`);
    // V8 waits until a time on the clock, so the length of the worker's wait cannot be read.
    await timersOf(child).toContain(0);
    await vi.waitUntil(() => child.pty.idle(), PATIENT);
    const { mark } = child.pty;
    await child.type("\r");
    await timersOf(child, mark).toContain(88_000);
    await timersOf(child, mark).not.toContain(0);
    await timersOf(child).toContain(0);
  });
});

describe.runIf(watched)("behind a relay", () => {
  const relays = {
    script: (script) => ["script", "-qc", script, "/dev/null"],
    tmux: (script) => [
      ...["tmux", "-S", join(temporaryFolder(), "socket"), "-f", "/dev/null", "new", script],
      ...[";", "set", "destroy-unattached", "on"],
    ],
  };
  for (const [name, command] of Object.entries(relays)) {
    testWith(name, `${name} is busy while its program is`, async () => {
      const child = start(command("echo ready; read x; echo spinning; while :; do :; done"));
      await child.printed(/ready/);
      await vi.waitUntil(() => child.pty.idle(), PATIENT);
      expect(child.pty.job.relay).toBe("local");
      await child.type("\r");
      await child.printed(/spinning/);
      expect(child.pty.idle()).toBe(false);
    });

    testWith(name, `${name} has not consumed what its program has not read`, async () => {
      const child = start(command("stty raw -echo; echo ready; exec sleep 100"));
      await child.printed(/ready/);
      await vi.waitUntil(() => child.pty.idle(), PATIENT);
      expect(await child.pty.inputConsumed(30_000)).toBe(true);
      await child.type("a");
      expect(await child.pty.inputConsumed(100)).toBe(false);
    });
  }
});
