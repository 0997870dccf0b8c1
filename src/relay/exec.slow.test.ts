import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, startCli } from "../cli/cli.support.js";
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
  const cwd = scratchDirectory({ old: "\x89GSD kept" });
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
  expect(readFileSync(join(cwd, "old"), "utf8")).toBe("\x89GSD kept");
});
