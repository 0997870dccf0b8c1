import { spawnSync } from "node:child_process";
import { readdirSync, readlinkSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { slowTest, testWith } from "../programs.support.js";
import { living, node, onLinux, shell, start, stateOf } from "./child.support.js";
import { psList } from "./process-list.js";
import { ProcessSession } from "./process-session.js";

const PATIENT = { timeout: 30_000, interval: 20 };
const BASH = ["bash", "--norc", "--noprofile"];

async function jobOf(child: ReturnType<typeof start>): Promise<number> {
  return Number((await child.printed(/job=(\d+)\r/))[1]);
}

test("a child gets to clean up, and what it prints meanwhile is delivered", async () => {
  const child = node(`
    process.once("SIGHUP", () => setTimeout(() => (console.log("tidy"), process.exit(7)), 30));
    process.stdin.resume(); console.log("ready");`);
  await child.printed(/ready/);
  child.pty.pause();
  await child.pty.close();
  expect(child.text()).toBe("ready\r\ntidy\r\n");
  expect(await child.exit()).toEqual({ code: 7, signal: null });
});

test.each([
  ["HUP", "SIGTERM"],
  ["HUP TERM", "SIGKILL"],
])("a child that ignores %s gets %s", async (ignored, signal) => {
  const child = shell(`trap '' ${ignored}; echo ready; exec sleep 100`);
  await child.printed(/ready/);
  await child.pty.close();
  expect(await child.exit()).toEqual({ code: null, signal });
});

test("a stopped child is woken to take the hang-up", async () => {
  const child = shell("trap 'exit 9' HUP; echo ready; kill -STOP $$; exit 1");
  await child.printed(/ready/);
  await vi.waitUntil(() => stateOf(child.pty.pid) === "T", PATIENT);
  await child.pty.close();
  expect(await child.exit()).toEqual({ code: 9, signal: null });
});

slowTest.runIf(onLinux)("bash never sleeps through the hang-up until it is killed", async () => {
  const signals = new Set();
  for (let run = 0; run < 200; run++) {
    const child = start(BASH);
    await child.type("echo r$((6*7))\r");
    await child.printed(/r42/);
    await child.pty.close();
    signals.add((await child.exit()).signal);
  }
  expect([...signals]).toEqual(["SIGHUP"]);
});

test("close straight after the start ends the child, once, however often it is called", async () => {
  const onExit = vi.fn();
  const { pty } = start(["cat"], { onExit });
  await Promise.all([pty.close(), pty.close()]);
  await pty.close();
  expect(onExit.mock.calls).toEqual([[{ code: null, signal: "SIGHUP" }]]);
  expect(living([pty.pid])).toEqual([]);
});

test("close ends a disowned job in its own group, and spares another session", async () => {
  const [child, bystander] = [start(BASH), start(["cat"])];
  await child.type(`sh -c 'trap "" HUP TERM; echo job=$$; exec sleep 100' & disown\r`);
  const job = await jobOf(child);
  await child.pty.close();
  expect(living([child.pty.pid, job, bystander.pty.pid])).toEqual([bystander.pty.pid]);
});

test("a job outlives the child's exit, but not close", async () => {
  const child = shell("trap '' HUP; sleep 100 & echo job=$!");
  const job = await jobOf(child);
  await child.exit();
  expect(living([job])).toEqual([job]);
  await child.pty.close();
  expect(living([job])).toEqual([]);
});

test("a process that left the session is not signalled", async () => {
  const child = node(`
    const { pid } = require("node:child_process").spawn("sleep", ["100"], { detached: true });
    console.log("job=" + pid);`);
  const job = await jobOf(child);
  onTestFinished(() => void process.kill(job, "SIGKILL"));
  await child.pty.close();
  expect(living([job])).toEqual([job]);
});

test("a new session that was given the same id is not signalled", async () => {
  const stranger = start(["cat"]);
  const { pid } = stranger.pty;
  const earlier = new ProcessSession(pid, { ...psList(pid, () => null), members: () => [pid] });
  earlier.leaderExited();
  earlier.signalLeader("SIGKILL");
  await earlier.end();
  await stranger.type("\x04");
  expect(await stranger.exit()).toEqual({ code: 0, signal: null });
});

testWith(
  "ps",
  "the list made with ps finds jobs by their terminal, and then by their group",
  async () => {
    const child = start(BASH);
    await child.type("tty; sleep 100 & echo job=$!\r");
    const job = await jobOf(child);
    let device: string | null = (await child.printed(/\/dev\/\S+/))[0];
    const list = psList(child.pty.pid, () => device);
    // On Linux, a sandbox elsewhere on the machine numbers its own terminals from 0 too.
    const stranger = start(["cat"]);
    await stranger.type("here\r");
    await stranger.printed(/here\r\nhere/);
    expect(list.members()).toEqual(expect.arrayContaining([child.pty.pid, job]));
    expect(list.members()).not.toContain(stranger.pty.pid);
    device = null;
    expect(list.members()).toContain(job);
    await child.pty.close();
    expect(list.members().filter((pid) => [child.pty.pid, job].includes(pid))).toEqual([]);
  },
);

slowTest.runIf(onLinux)("300 sessions leave no descriptor and no process", async () => {
  const descriptors = () =>
    readdirSync("/proc/self/fd").flatMap((fd) => {
      try {
        return [readlinkSync(`/proc/self/fd/${fd}`)];
      } catch {
        return [];
      }
    });
  await start(["true"]).pty.close();
  const before = descriptors().length;
  const pids = [];
  for (let run = 0; run < 300; run++) {
    const child = shell("sleep 100 & echo job=$!; cat");
    pids.push(child.pty.pid, await jobOf(child));
    await child.pty.inputConsumed();
    await child.pty.close();
  }
  expect(living(pids)).toEqual([]);
  // Other specs' threads open and close descriptors too, which a leak would outlast.
  await expect.poll(() => descriptors().length, PATIENT).toBeLessThanOrEqual(before);
});

test.runIf(onLinux)("a child holds no other session's terminal", async () => {
  start(["cat"]);
  const child = shell("readlink /proc/$$/fd/*; tty");
  await child.exit();
  expect(new Set(child.text().trim().split("\r\n")).size).toBe(1);
});

describe.runIf(onLinux)("no process outlives its owner", () => {
  // Two folders deep in the package, so that the bundle finds node-pty's addon.
  const owner = fileURLToPath(
    new URL(`../../dist/tests/owner-${process.pid}.mjs`, import.meta.url),
  );
  beforeAll(async () => {
    const entry = fileURLToPath(new URL("owner.support.ts", import.meta.url));
    await build({
      entryPoints: [entry],
      outfile: owner,
      bundle: true,
      format: "esm",
      platform: "node",
    });
    return () => rmSync(owner, { force: true });
  });

  test.each([
    ["close", "main", 0, 1],
    ["exit", "main", 0, 1],
    ["throw", "main", 1, 1],
    ["SIGINT", "main", "SIGINT", 1],
    ["SIGKILL", "main", "SIGKILL", 1],
    ["close", "worker", 0, 10],
    ["exit", "worker", 0, 10],
    ["slow exit", "worker", 0, 1],
    ["throw", "worker", 0, 10],
    ["terminate", "worker", 0, 10],
  ])("%s in the %s thread", async (leaving, where, status, sessions) => {
    const run = spawnSync(process.execPath, [owner, leaving, where], { timeout: 30_000 });
    const pids = `${run.stdout}`.match(/\d+/g)?.map(Number) ?? [];
    expect(run.signal ?? run.status, `${run.stderr}`).toBe(status);
    expect(pids).toHaveLength(2 * sessions);
    await expect.poll(() => living(pids), PATIENT).toEqual([]);
  });
});
