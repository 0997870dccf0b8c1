// Keeps the manual true: the examples that open its pages run.
import { execFile, execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { runCli } from "../src/cli/cli.support.js";
import { ROOT, scratchDirectory } from "../src/files.support.js";
import { testWith } from "../src/programs.support.js";
import { outcomes, reportOf } from "../src/spec/spec.support.js";

const read = (page) => readFileSync(join(ROOT, "docs", `${page}.md`), "utf8");
const blocks = (page, language) =>
  Array.from(
    read(page).matchAll(new RegExp(`^\`\`\`(?:${language})\n(.*?)^\`\`\`$`, "gms")),
    (match) => match[1],
  );

/** A user's project, with the built package and these files. */
function project(files) {
  const cwd = scratchDirectory(files);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/ghostspec"));
  symlinkSync(join(ROOT, "node_modules/commander"), join(cwd, "node_modules/commander"));
  return cwd;
}

function runExample(cwd, env = {}) {
  const args = ["--import", import.meta.resolve("tsx"), "example.mts"];
  const options = { cwd, env: { ...process.env, CI: undefined, ...env } };
  return promisify(execFile)(process.execPath, args, options);
}

// Each is a whole program, which throws if what it checks is not so.
for (const [page, index, programs] of [
  ["in-memory", 0, []],
  ["commands", 0, ["bash"]],
  ["commands", 1, []],
  ["scenes", 0, ["bash"]],
  ["sessions", 0, []],
  ["pty", 0, ["bash"]],
  ["pty", 1, ["vim"]],
  ["runners", 0, []],
  ["waiting", 0, []],
  ["emulator", 0, []],
  ["tracking", 0, []],
]) {
  testWith(programs, `example ${index + 1} of ${page}.md runs`, async () => {
    const cwd = project({ "example.mts": blocks(page, "ts|js")[index] });
    await expect(runExample(cwd)).resolves.toBeDefined();
  });
}

for (const [page, name] of [
  ["recording", "hello.yml"],
  ["demos", "demo.yml"],
]) {
  testWith("bash", `the commands that open ${page}.md run`, async () => {
    const cwd = project({ [name]: blocks(page, "yaml")[0] });
    const commands = blocks(page, "sh")[0]
      .replace(/ +#.*/g, "")
      .trim()
      .split(/\n| && /);
    for (const command of commands) {
      expect(await runCli(command.split(" ").slice(1), { cwd }), command).toMatchObject({
        code: 0,
      });
    }
  });
}

test("the example that opens checks.md fails as the page says", async () => {
  const cwd = project({ "example.mts": blocks("checks", "js")[0] });
  const { stderr } = await runExample(cwd).catch((error) => error);
  for (const line of blocks("checks", "text")[0].split("\n")) expect(stderr).toContain(line);
});

testWith(["git", "lazygit"], "the example that opens locators.md runs", async () => {
  const cwd = project({
    "example.mts": blocks("locators", "ts")[0],
    "alpha.txt": "first\n",
    "beta.txt": "second\n",
    ".gitignore": "*\n!*.txt\n",
  });
  execFileSync("git", ["init", "--quiet"], { cwd });
  const HOME = scratchDirectory({
    "lazygit/config.yml": "{ disableStartupPopups: true, update: { method: never } }",
  });
  const env = { HOME, XDG_CONFIG_HOME: HOME, XDG_STATE_HOME: HOME };
  await expect(runExample(cwd, env)).resolves.toBeDefined();
});

test("the spec that opens specs.md stores its golden, and fails on another screen", async () => {
  const cwd = project({
    "e2e/greet.spec.yml": blocks("specs", "yaml")[0],
    greet: `#!/bin/sh\nprintf 'Name? '; read name; printf '\\033[1mHello %s\\033[m' "$name$END"`,
  });
  chmodSync(join(cwd, "greet"), 0o755);
  const { code, goldens } = await reportOf(cwd);
  expect([code, goldens.written]).toEqual([0, ["e2e/greet.spec.greeted.txt"]]);
  expect(await reportOf(cwd, [], { CI: "true" })).toMatchObject({ code: 0 });
  expect(outcomes(await reportOf(cwd, [], { END: "!" }))).toEqual({
    "greets by name": expect.stringContaining("does not match"),
  });
});
