import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { testWith } from "../programs.support.js";
import { Session } from "../session/index.js";

afterEach(() => vi.unstubAllEnvs());

function folder() {
  const path = mkdtempSync(join(tmpdir(), "sandbox-test-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

/** What the command prints. Each test also runs it with no sandbox, to show that it could succeed. */
const printed = (sandbox, command, more = {}) =>
  Session.open({ command, sandbox, workspace: {}, deadline: 30_000, ...more }, async (session) => {
    void (await session.waitForExit()).code;
    return session.transcript.trim();
  });
const sh = (script, ...args) => ["sh", "-c", script, ...args];

testWith("bwrap", "writes to its workspace, home and temporary folder, and no other", async () => {
  const file = join(folder(), "kept");
  writeFileSync(file, "mine\n");
  const script = `cat "$0"; for f in a ~/a "$(mktemp)" "$0"; do (echo x >"$f") 2>&- && echo yes || echo no; done`;
  expect(await printed(true, sh(script, file))).toBe("mine\nyes\nyes\nyes\nno");
  expect(readFileSync(file, "utf8")).toBe("mine\n");
  await printed(false, sh(`echo x >"$0"`, file));
  expect(readFileSync(file, "utf8")).toBe("x\n");
});

testWith("bwrap", "leaves nothing in the machine's temporary folder", async () => {
  const path = await printed(true, sh("mktemp"));
  expect(path).toMatch(/^\/tmp\//);
  expect(existsSync(path)).toBe(false);
});

testWith("bwrap", "reaches neither a loopback server nor a socket's file", async () => {
  const path = join(folder(), "agent.sock");
  const [tcp, local] = [0, 1].map(() => createServer((socket) => socket.destroy()));
  onTestFinished(() => void [tcp.close(), local.close()]);
  await Promise.all([
    once(tcp.listen(0, "127.0.0.1"), "listening"),
    once(local.listen(path), "listening"),
  ]);
  const script = `const [, port, path] = process.argv;
    const reach = (to) => new Promise((done) =>
      net.connect(to).on("connect", () => done("reached")).on("error", () => done("refused")));
    Promise.all([reach({ host: "127.0.0.1", port }), reach({ path })])
      .then((all) => console.log(all.join(), String(fs.existsSync(path))))`;
  const command = [process.execPath, "-e", script, String(tcp.address().port), path];
  expect(await printed(true, command)).toBe("refused,refused true");
  expect(await printed(false, command)).toBe("reached,reached true");
});

testWith("bwrap", "sees no other process", async () => {
  const other = spawn("sleep", ["600"]);
  onTestFinished(() => void other.kill());
  const command = sh(
    `grep -qs 600 /proc/$0/cmdline && kill -0 $0 && echo seen || echo unseen`,
    String(other.pid),
  );
  expect(await printed(true, command)).toBe("unseen");
  expect(await printed(false, command)).toBe("seen");
});

testWith("bwrap", "inherits no unknown variable, and gets those that it is given", async () => {
  vi.stubEnv("PLAIN_NAME", "from outside");
  const command = sh(
    `cat /proc/$$/environ /proc/1/environ 2>&- | grep -ac PLAIN_NAM[E]=; echo $GIVEN`,
  );
  const options = { environment: { GIVEN: "given" } };
  expect(await printed(true, command, options)).toBe("0\ngiven");
  expect(await printed(false, sh("echo $PLAIN_NAME"))).toBe("from outside");
});

testWith("bwrap", "leaves Ctrl+C and signals to the program, and tells how it ended", async () => {
  const script = `trap 'echo caught' INT; trap 'kill -SEGV $$' USR1; echo ready; while :; do read -r _; done`;
  await Session.open({ command: sh(script), sandbox: true, deadline: 30_000 }, async (session) => {
    await session.waitFor("ready");
    await session.press("Ctrl+c");
    await session.waitFor("caught");
    session.kill("SIGUSR1");
    expect({ ...(await session.waitForExit()) }).toEqual({ code: null, signal: "SIGSEGV" });
  });
});

testWith("bwrap", "names a program that is missing", () => {
  expect(() => Session.open({ command: ["no-such-program"], sandbox: true })).toThrow(
    'Cannot run "no-such-program"',
  );
});

test("needs a command", () => {
  expect(() => Session.open({ sandbox: true })).toThrow("sandbox needs a command");
});
