import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { Recording } from "../recording/index.js";
import { runCli, startCli } from "./cli.support.js";

const SCRIPT = `command: [sh, -c, 'printf "$WORD\\n"; cat']
steps:
  - wait: { content: tea|coffee }
  - snapshot
  - wait: { content: tea|coffee, timeout: 0 }
`;

test("with check: screens, other bytes pass and another screen does not", async () => {
  const cwd = scratchDirectory({ "a.yml": `check: screens\n${SCRIPT}` });
  const record = (WORD, ...args) => runCli(["record", "a.yml", ...args], { cwd, env: { WORD } });
  await record("tea");
  const checks = ["\\033[mtea", "coffee"].map((word) => record(word, "--check"));
  expect(await Promise.all(checks)).toMatchObject([{ code: 0 }, { code: 1 }]);
});

test("recording stores a script's goldens, and --check compares them", async () => {
  const cwd = scratchDirectory({
    "a.yml": SCRIPT.replace("snapshot", "expect: { screen: b, timeout: 500 }"),
  });
  const record = (WORD, ...args) => runCli(["record", "a.yml", ...args], { cwd, env: { WORD } });
  await record("tea");
  expect((await record("coffee", "--check")).stderr).toContain("does not match");
  expect(readFileSync(join(cwd, "a.b.txt"), "utf8")).toContain("│tea");
});

test("a failed step shows its place and screen, and spares the earlier fixture", async () => {
  const script = SCRIPT.replace("tea|coffee, timeout", "milk, timeout");
  const cwd = scratchDirectory({ "a.yml": script, "a.dump": "\x89GSD earlier" });
  const { code, stderr } = await runCli(["record", "a.yml"], { cwd, env: { WORD: "tea" } });
  expect(code).toBe(1);
  expect(stderr).toContain("a.yml:5:5: step 3 failed: wait: { content: milk, timeout: 0 }\n");
  expect(stderr).toContain(" 0 │tea ");
  expect(stderr).toContain("The recording so far is in a.dump.partial");
  expect(readFileSync(join(cwd, "a.dump"), "utf8")).toBe("\x89GSD earlier");
  expect([...(await Recording.open(join(cwd, "a.dump.partial"))).snapshots()]).toMatchObject([
    { timestamp: 0, lines: ["tea", ""] },
    { timestamp: 1000 },
  ]);
});

test("a recorder that is killed leaves its whole frames", async () => {
  const cwd = scratchDirectory({ "a.yml": `${SCRIPT}  - wait: { exit }\n` });
  const partial = join(cwd, "a.dump.partial");
  const { child, done } = startCli(["record", "a.yml"], { cwd, env: { WORD: "tea" } });
  await vi.waitUntil(() => existsSync(partial) && readFileSync(partial).includes('"tea"'), 30_000);
  child.kill("SIGKILL");
  await done;
  expect(await runCli(["dump", partial, "--list"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^#0 .*│tea\n$/),
    stderr: expect.stringContaining("cut short at byte"),
  });
});

test.each([
  [["a.yml", "-o", "./a.yml"], 2, "is the script itself"],
  [["a.yml", "a.yml", "-o", "b"], 2, "for one script"],
  [["a.yml"], 1, 'a.yml:1:10: Cannot run "no-such-program"'],
])("record %j exits %i and leaves no file", async (args, code, message) => {
  const cwd = scratchDirectory({ "a.yml": "command: [no-such-program]\nsteps: []" });
  const result = await runCli(["record", ...args], { cwd });
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd)).toEqual(["a.yml"]);
});
