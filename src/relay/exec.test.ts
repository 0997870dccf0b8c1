import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, runCli, startCli } from "../cli/cli.support.js";
import { repository } from "../cli/sharing.support.js";
import { ROOT, scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { Recording } from "../recording/index.js";
import { nodeProgram } from "../scene/scene.support.js";
import "../runners/vitest/index.js";
import { connectClient, inTerminal } from "./exec.support.js";

testWith("vim", "vim edits, resizes and saves through exec, and the dump verifies", async () => {
  const cwd = scratchDirectory({ ".ghostspec.yml": "channels: [dump]", notes: "first\n" });
  await inTerminal(
    ["--", "vim", "-u", "NONE", "-N", "-i", "NONE", "notes"],
    { cwd },
    async (session) => {
      await session.waitFor("first");
      await session.type("osecond é\x03");
      await session.resize(50, 10);
      await session.waitFor((screen) => screen.line(8) === "~");
      await session.type(":echo &columns &lines\n");
      await session.waitFor("50 10");
      await session.type(":wq\n");
      await expect(session).toExitCleanly();
    },
  );
  expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("first\nsecond é\n");
  const [name] = readdirSync(join(cwd, ".ghostspec/dumps"));
  const dump = join(cwd, ".ghostspec/dumps", name);
  expect(await runCli(["verify", dump])).toMatchObject({ code: 0, stderr: "" });
  expect(statSync(dump).mode & 0o777).toBe(0o600);
  expect([...(await Recording.open(dump)).snapshots()].at(-1)).toMatchObject({
    cols: 50,
    rows: 10,
  });
});

test("a socket client that connects late answers an Inquirer menu", async () => {
  const path = join(scratchDirectory(), "s");
  const program = nodeProgram(
    `console.log("chose", await inquirer.select({ message: "Drink?", choices: ["tea", "coffee", "milk"] }))`,
  );
  await inTerminal(["exec", "--socket", path, ...program], { cwd: ROOT }, async (session) => {
    await session.waitFor("milk");
    await (await connectClient(path)).next("question_created");
    const client = await connectClient(path);
    const { options } = await client.next("question_created");
    client.send({ type: "select", index: options.findIndex(({ label }) => label === "milk") });
    await expect(session).toExitCleanly();
    await expect(session).toShow("chose milk");
    expect(await client.next("error")).toBeNull();
  });
  expect(existsSync(path)).toBe(false);
});

testWith(
  "bash",
  "bytes, environment and queries pass unchanged, and are answered once",
  async () => {
    const script = String.raw`stty raw -echo; printf '\033[3;7H\033[6n\033[5n'; IFS= read -rd n reply
    IFS= read -rn1 key; printf 'a\nb\377 %q %q %s %s' "$reply" "$key" "$TERM" "$CI"`;
    const environment = { TERM: "vt220", CI: "mine" };
    await inTerminal(
      ["exec", "--dump", "d", "bash", "-c", script],
      { cwd: scratchDirectory(), environment },
      async (session) => {
        const written = [];
        session.observe({ output: (bytes) => written.push(bytes) });
        await session.waitFor((screen) => screen.cursor?.row === 2);
        await session.type("k");
        await session.waitForExit();
        expect(Buffer.concat(written).toString("latin1")).toBe(
          "\x1b[3;7H\x1b[6n\x1b[5na\nb\xff $'\\E[3;7R\\E[0' k vt220 mine",
        );
      },
    );
  },
);

const MESS = String.raw`printf '\033[>1u\033[?1049h\033[>1u\033[?25l\033[?1002h\033[?2004h\033[31m\033(0'`;

test.each([
  ["exits", "exit 3", 3],
  ["is killed inside a sequence", String.raw`printf '\033]0;'; kill -9 $$`, 137],
  ["is ended through ghostspec", "kill -TERM $PPID; read line", 143],
  [
    "traps a signal sent to ghostspec",
    "trap 'exit 7' INT; kill -INT $PPID; while :; do sleep 0.01; done",
    7,
  ],
])("the terminal is restored when the program %s", async (_, ending, status) => {
  const outer = 'before=$(stty -g); "$@"; echo "status $?"; [ "$before" = "$(stty -g)" ]';
  const command = ["sh", "-c", outer, "sh", ...CLI, "--", "sh", "-c", `${MESS}; ${ending}`];
  await inTerminal([], { command, cwd: scratchDirectory() }, async (session) => {
    await expect(session).toExitCleanly();
    await expect(session).toHaveStyle(`status ${status}`, { styled: false });
  });
});

test("Ctrl+C reaches the program, and its signal is ours", () =>
  inTerminal(
    ["--", "sh", "-c", "echo ready; exec cat"],
    { cwd: scratchDirectory() },
    async (session) => {
      await session.waitFor("ready");
      await session.press("Ctrl+c");
      expect(await session.waitForExit()).toEqual({ code: null, signal: "SIGINT" });
    },
  ));

test("a user's scene that throws is reported after the program has left the screen", async () => {
  const cwd = scratchDirectory({
    ".haruna.yml":
      "channels:\n  - name: slack\n    token: $" +
      "{UNSET}\n  - socket\nterminal: { debounceMs: 5 }",
    ".haruna-scene/bad.js":
      "export default () => ({ priority: 0, state: null, detect() { throw new Error('oops') }, continue() {} })",
  });
  await inTerminal(
    ["--", "sh", "-c", "printf 'Go? [y/n] '; read a; echo got $a"],
    { cwd, columns: 200 },
    async (session) => {
      await session.waitFor("Go?");
      const client = await connectClient(join(cwd, ".ghostspec/exec.sock"));
      await client.next("question_created");
      client.send({ type: "select", index: 1 });
      await session.waitForExit();
      expect(session.screen.text).toMatch(
        /yml:2:5: there is no channel "slack".*\nGo\? \[y\/n\] n\ngot n\n.*bad\.js" failed in detect.*oops/,
      );
    },
  );
});

test("without a terminal, piped input and its end arrive, at the configured size", async () => {
  const cwd = scratchDirectory({ ".ghostspec.yml": "terminal: { cols: 33, rows: 11 }" });
  // To a file, since the kernel may echo the input in the middle of what the program prints.
  const { code } = await runCli(["--", "sh", "-c", "{ wc -c; stty size; } > seen"], {
    cwd,
    input: `${"x\n".repeat(50_000)}end`,
  });
  expect([code, readFileSync(join(cwd, "seen"), "utf8").trim()]).toEqual([0, "100003\n11 33"]);
});

test("a closed pipe hangs up on the program, quietly, and the dump is still sealed", async () => {
  const cwd = scratchDirectory();
  const { child, done } = startCli(["exec", "--dump", "d", "yes"], { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await done).toMatchObject({ signal: "SIGHUP", stderr: "" });
  expect(await runCli(["verify", "d"], { cwd })).toMatchObject({ code: 0, stderr: "" });
});

test("a job under nohup outlives the run", async () => {
  const cwd = scratchDirectory();
  execFileSync("mkfifo", ["in"], { cwd });
  await runCli(["--", "sh", "-c", "trap '' HUP; (sleep 0.6; echo alive >in) >/dev/null 2>&1 &"], {
    cwd,
  });

  expect(execFileSync("cat", ["in"], { cwd, encoding: "utf8", timeout: 20_000 })).toBe("alive\n");
});

testWith("git", "git does not take the dumps of the default directory", async () => {
  const { root, git } = repository({ ".ghostspec.yml": "channels: [dump]" });
  await runCli(["--", "echo", "private"], { cwd: root });
  expect(readdirSync(join(root, ".ghostspec/dumps"))).toHaveLength(1);
  expect(git("status", "--short").stdout).toBe("?? .ghostspec.yml\n?? README.md\n");
});

test("a command that cannot run exits as in a shell, and leaves an earlier dump alone", async () => {
  const cwd = scratchDirectory({ old: "kept" });
  const [missing, plain, none] = await Promise.all([
    runCli(["exec", "--dump", "old", "no-such-program"], { cwd }),
    runCli(["--", "./old"], { cwd }),
    runCli(["exec"], { cwd }),
  ]);
  expect(missing).toMatchObject({
    code: 127,
    stderr: expect.stringContaining('"no-such-program"'),
  });
  expect([plain.code, none.code]).toEqual([126, 2]);
  expect(readFileSync(join(cwd, "old"), "utf8")).toBe("kept");
});

test("a channel of the user's own gets frames, beside one that is broken", async () => {
  const code = `import { exec, dumpChannel } from "ghostspec/relay";
    const seen = [];
    const mine = { name: "mine", receive: ({ snapshot }) => void seen.push(snapshot.lines[0]) };
    const status = await exec({ command: ["echo", "hi"], channels: [dumpChannel({ path: "/dev/null" }), mine] });
    console.log(JSON.stringify([status.code, seen.at(-1)]));`;
  await inTerminal([], { command: nodeProgram(code), cwd: ROOT, columns: 120 }, async (session) => {
    await expect(session).toExitCleanly();
    expect(session.screen.text).toMatch(/"dump" was dropped: .*not a regular file\nhi\n\[0,"hi"\]/);
  });
});
