import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { testWith } from "../../programs.support.js";
import { hasProcfs, livingAmong } from "../../pty/procfs.js";
import { Session } from "../index.js";

const deadline = 30_000;

function isRunning(pid: string): boolean {
  if (hasProcfs()) return livingAmong([Number(pid)]).length > 0;
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

function open(options) {
  const session = Session.open({ deadline, ...options });
  onTestFinished(() => session.abort());
  return session;
}

test("setup runs in one shell before the program, in a workspace, with its variables and home", async () => {
  const setup = [
    "mkdir sub; cd sub; word=$WORD",
    "printf '#!/bin/sh\\ncat \"$HOME/note\"; pwd' >app; chmod +x app",
    'echo "$word $TZ" >~/note',
  ];
  const session = open({ command: ["./app"], cwd: "sub", setup, environment: { WORD: "tea" } });
  await session.waitForExit();
  expect(session.transcript).toBe(`tea UTC\n${session.workspace}/sub`);
});

test.each([
  [
    ["true", "echo out; echo err >&2; exit 3", "touch $RAN"],
    /"echo out.*code 3\nIts output:\n {2}out\n {2}err$/,
  ],
  [["false | cat", "touch $RAN"], '"false | cat" exited with code 1\nIt printed nothing'],
  [["false; touch $RAN"], "exited with code 1"],
  [["false && true"], "exited with code 1"],
  [["! true"], "exited with code 1"],
  [["no-such-program"], /code 127.*not found/s],
  [["echo 'open"], "exited with code 2"],
  [["exit 0", "touch $RAN"], "left the shell before the later lines ran"],
  [["yes | head -1"], "A pipe closed early"],
  [["read answer </dev/tty"], "exited with code 1"],
  [["echo $API_TOKEN; false"], /Its output:\n {2}(?!.*hunter2)/],
  [[""], "setup[0]"],
])("setup %j fails either way of opening, and leaves nothing", async (setup, message) => {
  const [temporary, RAN] = [scratchDirectory(), join(scratchDirectory(), "ran")];
  vi.stubEnv("TMPDIR", temporary);
  onTestFinished(() => vi.unstubAllEnvs());
  const environment = { RAN, API_TOKEN: "hunter2hunter2" };
  const options = { command: ["touch", RAN], setup, environment };
  expect(() => Session.open(options)).toThrow(message);
  await expect(Session.open(options, () => {})).rejects.toThrow(message);
  expect([existsSync(RAN), readdirSync(temporary)]).toEqual([false, []]);
});

test("a line that hangs is ended at the deadline, with what it started", async () => {
  const session = open({ workspace: {} });
  const line = "sleep 600 & echo $! >pid; echo stuck; wait";
  const stopping = new AbortController();
  const stuck = session.exec(line, { signal: stopping.signal });
  const pid = join(session.workspace, "pid");
  await vi.waitUntil(() => existsSync(pid) && readFileSync(pid, "utf8"), deadline);
  stopping.abort();
  await expect(stuck).rejects.toThrow("was aborted");
  await vi.waitUntil(() => !isRunning(readFileSync(pid, "utf8")), deadline);
  await expect(session.exec("sleep 600", { deadline: 20 })).rejects.toThrow("within 20 ms");
  expect(() => open({ setup: "sleep 600", deadline: 20 })).toThrow("within 20 ms");
});

test("with a function, setup can talk to a server in this process", async () => {
  const server = createServer((socket) => socket.end("tea\n")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const setup = `cat </dev/tcp/127.0.0.1/${server.address().port} >got`;
  await Session.open({ setup }, async (session) => {
    expect(await session.exec("cat got")).toEqual({ output: "tea\n", code: 0 });
  });
});

test("exec comes after the program's reaction, and stays off its terminal", async () => {
  const program = "read word; seq 100000 >/dev/null; echo $word >saved; read _; cat later";
  const session = open({ command: ["sh", "-c", program], workspace: {} });
  void session.type("tea\n");
  const line = "cat saved; [ -t 0 -o -t 1 ] || echo no terminal >&2; echo ale >later; exit 4";
  const result = session.exec(line);
  void session.press("Enter");
  expect(await result).toEqual({ output: "tea\nno terminal\n", code: 4 });
  await session.waitForExit();
  expect(session.transcript).toBe("tea\n\nale");
  expect(await session.exec("false | cat")).toEqual({ output: "", code: 1 });
});

testWith(
  "setsid",
  "what the lines leave running lives until the close, and no longer",
  async () => {
    const notes = scratchDirectory();
    const polite = `sh -c 'trap "touch ${notes}/tidied; exit" TERM; echo $$ >>pids; while :; do echo log; sleep 600 & wait; done' &`;
    const session = open({ command: ["cat"], setup: ["touch pids", polite] });
    await session.exec(`sh -c 'trap "" TERM; echo $$ >>pids; exec sleep 600' &`);
    await session.exec(`setsid -f sh -c 'echo $$ >>pids; exec sleep 600'`);
    const { output } = await session.exec("until [ $(wc -l <pids) = 3 ]; do :; done; cat pids");
    const pids = output.trim().split("\n");
    await session.press("Ctrl+d");
    await session.waitForExit();
    expect(pids.map(isRunning)).toEqual([true, true, true]);
    await session.close();
    expect([pids.map(isRunning), readdirSync(notes)]).toEqual([[false, false, false], ["tidied"]]);
  },
);

test("a workspace has UTC, none of the user's editors and pagers, and scripts that run", async () => {
  for (const name of ["EDITOR", "VISUAL", "PAGER", "GIT_EDITOR", "MANPAGER"]) vi.stubEnv(name, "x");
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => vi.unstubAllEnvs());
  const script =
    "#!/bin/sh\ndate +%z; env | grep -E 'EDITOR|VISUAL|PAGER'; test -x plain || echo no";
  const workspace = { files: { script, plain: "text" } };
  const session = open({ command: ["./script"], workspace, environment: { PAGER: "own" } });
  await session.waitForExit();
  expect(session.transcript).toBe("+0000\nPAGER=own\nno");
});

test("stdout is kept off the screen, whole, and apart from stderr", async () => {
  const program = "seq 100000; echo oops >&2; echo drawn >/dev/tty; test -p /dev/stdout";
  const session = open({ command: ["sh", "-c", program], stdout: "pipe", stderr: "pipe" });
  expect(await session.waitForExit()).toMatchObject({ code: 0 });
  const numbers = Array.from({ length: 100_000 }, (_, index) => `${index + 1}\n`).join("");
  expect([session.stdout === numbers, session.stderr]).toEqual([true, "oops\n"]);
  expect(session.transcript).toBe("drawn");
  expect(() => open({ command: ["cat"] }).stdout).toThrow('{ stdout: "pipe" }');
});
