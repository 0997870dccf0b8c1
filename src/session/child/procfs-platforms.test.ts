// Systems whose /proc differs from plain Linux's, forced here by changing what is read from it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { watched } from "../../pty/child.support.js";

const folder = mkdtempSync(join(tmpdir(), "ghostspec-proc-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** Gives what a file of /proc is to hold, or `undefined` to leave it alone. It may throw. */
const proc = vi.hoisted(() => ({ change: (_path, _text) => undefined }));
afterEach(() => {
  proc.change = () => undefined;
});

vi.mock("../../files/descriptor.js", async (original) => {
  const actual = await original();
  const withDescriptor = (path, use) => {
    const text = proc.change(path, () => readFileSync(path, "latin1"));
    if (text === undefined) return actual.withDescriptor(path, use);
    writeFileSync(join(folder, "file"), text, "latin1");
    return actual.withDescriptor(join(folder, "file"), use);
  };
  return { ...actual, withDescriptor };
});

/** What was learnt of the system is forgotten first. */
async function open(options, change) {
  vi.resetModules();
  const { Session } = await import("../index.js");
  proc.change = change;
  const session = Session.open({ rows: 6, deadline: 30_000, ...options });
  onTestFinished(() => session.close());
  return session;
}

const READLINE = `
  require("node:readline").emitKeypressEvents(process.stdin.setRawMode(true));
  process.stdin.on("keypress", (_, key) => console.log(key.name, key.meta && key.sequence.length));
  console.log("ready");`;

/** Fields are counted as in proc(5). */
function withFields(stat, fields) {
  const nameEnd = stat.lastIndexOf(")") + 2;
  const rest = stat.slice(nameEnd).split(" ");
  return stat.slice(0, nameEnd) + rest.map((value, at) => fields[at + 3] ?? value).join(" ");
}

const hide = () => {
  throw Object.assign(new Error("hidden"), { code: "ENOENT" });
};

describe.runIf(watched)("pacing", () => {
  // read, epoll_pwait, epoll_wait and futex, by the kernel's asm-generic/unistd.h.
  const AS_ARM64 = { 0: 63, 281: 22, 232: 22, 202: 98 };

  test.runIf(process.arch === "x64")("holds Escape for an amd64 program on arm64", async () => {
    const session = await open({ command: [process.execPath, "-e", READLINE] }, (path, text) =>
      path.endsWith("/syscall") ? text().replace(/^\d+/, (n) => AS_ARM64[n] ?? n) : undefined,
    );
    await session.waitFor("ready");
    await session.press("Escape", "a");
    await session.waitFor(/^a/);
    expect(session.screen.lines.slice(1, 3)).toEqual(["escape 1", "a false"]);
  });

  const gvisor = (path, text) => {
    if (path === "/proc/loadavg") return "0.00 0.00 0.00 0/0 0\n";
    return /^\/proc\/\d+\/stat$/.test(path) ? withFields(text(), { 7: 0, 8: 0 }) : undefined;
  };

  test("goes by output under gVisor", async () => {
    const script = 'echo ready; read x; sleep 0.1; echo "got $x"; read x';
    const session = await open({ command: ["sh", "-c", script] }, gvisor);
    await session.type("a\n");
    await session.settle();
    expect(session.screen.lines.slice(0, 3)).toEqual(["ready", "a", "got a"]);
  });

  test("needs no Ctrl+D to start a program under gVisor, which may ignore it", async () => {
    vi.doMock("../../pty/gate.js", async (original) => ({
      ...(await original()),
      OPEN_GATE: new Uint8Array(),
    }));
    onTestFinished(() => vi.doUnmock("../../pty/gate.js"));
    const session = await open({ command: ["echo", "started"] }, gvisor);
    await expect(session.waitFor("started")).resolves.toBeUndefined();
  });

  const LATE = "echo ready; read x; sleep 0.1; echo late; read x";

  test.each([
    ["the command", (name) => ["sh", "-c", `exec ${name} -c '${LATE}'`]],
    ["a job of a shell", (name) => ["bash", "--norc", "-mc", `${name} -c '${LATE}'; true`]],
    ["a child of the command", (name) => ["sh", "-c", `${name} -c '${LATE}'; true`]],
  ])("goes by output when hidepid hides %s", async (_, command) => {
    const name = join(folder, "setuid");
    writeFileSync(name, readFileSync("/bin/sh"), { mode: 0o755 });
    onTestFinished(() => rmSync(name));
    const session = await open({ command: command(name) }, (path, text) => {
      if (path === "/proc/self/mounts") return "proc /proc proc rw,hidepid=invisible 0 0\n";
      const isStat = /^\/proc\/\d+\/stat$/.test(path);
      return isStat && /\((setuid|sleep)\)/.test(text()) ? hide() : undefined;
    });
    await session.waitFor("ready");
    await session.press("Enter");
    await session.settle();
    expect(session.screen.line(2)).toBe("late");
  });
});

test.runIf(process.platform === "linux")("a terminal has ixany off, as in the app", async () => {
  const session = await open({ command: ["stty", "-a"], rows: 24 }, () => undefined);
  await session.waitForExit();
  expect(session.screen.text).toMatch(/-ixany/);
});
