import { once } from "node:events";
import {
  chmodSync,
  chownSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLI, runCli } from "../../cli/cli.support.js";
import { version } from "../../cli/version.js";
import { command, isAlive, PATIENCE, socketsIn } from "../sessions.support.js";
import { sendCall } from "./client.js";
import { MAX_REQUEST_BYTES } from "./lines.js";

const eventually = (look) => expect.poll(look, { timeout: PATIENCE });

/** Sends bytes to the server of a directory, and gives the lines that come back. */
async function exchange(directory, bytes) {
  const socket = connect(socketsIn(directory)[0]).on("error", () => {});
  let text = "";
  socket.setEncoding("utf8").on("data", (more) => (text += more));
  socket.write(bytes);
  await new Promise((resolve) => socket.on("close", resolve));
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ alive }) => !alive);
}

const serverPid = async (directory) =>
  (await exchange(directory, '{"verb":"list","name":"-"}\n'))[0].pid;

/** The command's own client, without a process for each call. */
function clientOf(directory) {
  const options = { directory, version: version(), server: [...CLI, "session", "--serve"] };
  return async (call) => {
    const sent = await sendCall(call, options);
    return "receive" in sent ? sent.receive().finally(() => sent.close()) : sent;
  };
}

const opening = (name, cwd) => ({
  verb: "open",
  name,
  command: ["cat"],
  cwd,
  inherited: { PATH: process.env.PATH },
});

test("the server starts on first use in a private place, and leaves with its last session", async () => {
  const { json, sockets } = command();
  chmodSync(sockets, 0o755);
  expect(await json("list")).toEqual({ sessions: [] });
  expect(socketsIn(sockets)).toEqual([]);
  await json("open", "--", "cat");
  expect(statSync(sockets).mode & 0o777).toBe(0o700);
  const [server, [{ pid }]] = [await serverPid(sockets), (await json("list")).sessions];
  await json("close");
  expect(isAlive(pid)).toBe(false);
  await eventually(() => isAlive(server)).toBe(false);
  expect(readdirSync(sockets)).toEqual([]);
});

test("a program gets the variables and the directory of the call that opened it", async () => {
  const [first, second] = [command({}, { ONLY_FIRST: "1" }), command()];
  await first.json("open", "--", "cat");
  const call = (...args) =>
    runCli(["session", ...args], {
      cwd: second.cwd,
      env: { GHOSTSPEC_SESSION_DIR: first.sockets, SECOND: "two" },
    });
  await call("open", "--size", "200x5", "--", "sh", "-c", 'echo "[$ONLY_FIRST] $SECOND $(pwd -P)"');
  expect(await call("expect", `[] two ${second.cwd}`)).toMatchObject({ code: 0 });
  expect((await first.json("list")).sessions.map(({ name }) => name)).toEqual([
    first.cwd,
    second.cwd,
  ]);
});

test("twenty sessions serve two clients each", async () => {
  const { cwd, sockets } = command();
  const ask = clientOf(sockets);
  const names = Array.from({ length: 20 }, (_, n) => `session ${n}`);
  await ask(opening(names[0], cwd));
  await Promise.all(names.slice(1).map((name) => ask(opening(name, cwd))));
  const waits = names.map((name) =>
    ask({ verb: "wait", name, text: `to ${name}.`, count: 2, echo: true, timeout: PATIENCE }),
  );
  const typed = names.map((name) => ask({ verb: "type", name, text: `to ${name}.\n` }));
  for (const reply of await Promise.all([...waits, ...typed])) expect(reply.error).toBeUndefined();
  for (const name of names) {
    const { screen } = await ask({ verb: "show", name });
    expect(screen.map(({ text }) => text)).toEqual([`to ${name}.`, `to ${name}.`]);
  }
  const { sessions } = await ask({ verb: "list", name: "-" });
  expect((await ask({ verb: "close", name: "-", all: true })).closed).toHaveLength(20);
  expect(sessions.filter(({ pid }) => isAlive(pid))).toEqual([]);
});

test("first calls at once over a killed server's socket end with one server and no orphan", async () => {
  const { cwd, sockets, json } = command();
  await json("open", "--", "sh", "-c", "trap '' HUP; while :; do sleep 1; done");
  const [{ pid }] = (await json("list")).sessions;
  const killed = await serverPid(sockets);
  process.kill(killed, "SIGKILL");
  await eventually(() => isAlive(pid) || isAlive(killed)).toBe(false);
  expect(socketsIn(sockets)).toHaveLength(1);

  const ask = clientOf(sockets);
  const replies = await Promise.all(
    ["a", "b", "same", "same"].map((name) => ask(opening(name, cwd))),
  );
  expect(replies.flatMap(({ error }) => error ?? [])).toEqual([
    expect.stringContaining("open already"),
  ]);
  expect((await json("list")).sessions.map(({ name }) => name).sort()).toEqual(["a", "b", "same"]);
  expect(socketsIn(sockets)).toHaveLength(1);
});

test("a call that a killed server leaves says so, and so does the next", async () => {
  const { sockets, json, text, cwd } = command();
  await json("open", "--", "cat");
  const pid = await serverPid(sockets);
  const options = { directory: sockets, version: version(), server: CLI };
  const waiting = await sendCall(
    { verb: "wait", name: cwd, text: "never", timeout: PATIENCE },
    options,
  );
  process.kill(pid, "SIGKILL");
  await expect(waiting.receive()).rejects.toThrow("ended before it answered");
  await eventually(() => isAlive(pid)).toBe(false);
  expect(await text("show")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("was killed"),
  });
});

test.each([
  ["is told to end", (pid) => process.kill(pid, "SIGTERM")],
  ["has lost its socket", (_, sockets) => rmSync(sockets, { recursive: true })],
])("a server that %s ends its programs", async (_, end) => {
  const { sockets, json } = command();
  await json("open", "--", "cat");
  const [server, [{ pid }]] = [await serverPid(sockets), (await json("list")).sessions];
  end(server, sockets);
  await eventually(() => isAlive(server) || isAlive(pid)).toBe(false);
});

test("a program that cannot start leaves no server", async () => {
  const { sockets, text } = command();
  expect(await text("open", "--", "no-such-program")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no-such-program"),
  });
  await eventually(() => readdirSync(sockets)).toEqual([]);
});

test("a server of another version is named, and gets no call but the one that ends it", async () => {
  const { sockets, text } = command();
  const received = [];
  const other = createServer((socket) => {
    socket
      .on("error", () => {})
      .write(`${JSON.stringify({ version: "0.0.1", pid: process.pid })}\n`);
    socket.on("data", (line) => {
      received.push(JSON.parse(line).verb);
      socket.end('{"closed":["old"]}\n');
    });
  });
  mkdirSync(join(sockets, "server"));
  await once(other.listen(join(sockets, "server/old.sock")), "listening");
  onTestFinished(() => void other.close());
  const { code, stderr } = await text("open", "--", "cat");
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/ghostspec 0\.0\.1, and this is .* close --all/),
  ]);
  expect(await text("close", "--all")).toMatchObject({ code: 0, stdout: "closed old\n" });
  expect(received).toEqual(["close"]);
});

test.runIf(process.getuid() === 0)("another user's directory is refused", async () => {
  const { sockets, text } = command();
  chownSync(sockets, 12345, 12345);
  expect(await text("open", "--", "cat")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("another user (uid 12345)"),
  });
  expect(readdirSync(sockets)).toEqual([]);
});

test("a shared directory, a file and a long path are refused, and left alone", async () => {
  const { sockets } = command();
  writeFileSync(join(sockets, "notes"), "");
  chmodSync(sockets, 0o755);
  for (const [directory, cause] of [
    [sockets, "other users can enter it"],
    [join(sockets, "notes"), "not a directory"],
    [join(sockets, "x".repeat(90)), "limited to 80 bytes"],
  ]) {
    await expect(clientOf(directory)(opening("a", "/"))).rejects.toThrow(cause);
  }
  expect([statSync(sockets).mode & 0o777, readdirSync(sockets)]).toEqual([0o755, ["notes"]]);
});

test("a bad request gets an error that quotes none of it, and the server goes on", async () => {
  const { sockets, json } = command();
  await json("open", "--", "cat");
  for (const [bytes, error] of [
    ["hunter2\n", "each line must be JSON"],
    ['{"verb":"hunter2"}\n', "a request needs"],
    ['{"verb":"type","name":"a","text":["hunter2"]}\n', "type must be text"],
    [`${"[".repeat(100_000)}${"]".repeat(100_000)}\n`, "a request needs"],
    [Buffer.alloc(MAX_REQUEST_BYTES + 1, "a"), `A line is limited to ${MAX_REQUEST_BYTES} bytes`],
  ]) {
    const [, reply] = await exchange(sockets, bytes);
    expect(reply.error).toContain(error);
    expect(reply.error).not.toContain("hunter2");
  }
  expect((await json("show")).state).toBe("ready");
});

test("a call times out if the server is stopped before it or during it, but not if it waits", async () => {
  const [stopped, slow] = [command(), command()];
  await Promise.all([stopped, slow].map(({ done }) => done("open", "--", "cat")));
  const pid = await serverPid(stopped.sockets);
  const waiting = slow.text("wait", "done", "--timeout", "2m");
  const options = { directory: stopped.sockets, version: version(), server: CLI };
  const during = await sendCall(
    { verb: "wait", name: "default", text: "never", timeout: 1e6 },
    options,
  );
  process.kill(pid, "SIGSTOP");
  try {
    const before = stopped.text("show");
    await expect(during.receive()).rejects.toThrow("It may be stopped");
    expect(await before).toMatchObject({ code: 1, stderr: expect.stringContaining("stopped") });
  } finally {
    process.kill(pid, "SIGCONT");
  }
  await slow.text("type", "done\\n");
  expect(await waiting).toMatchObject({ code: 0 });
}, 120_000);
