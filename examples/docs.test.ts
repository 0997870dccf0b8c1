// Keeps the manual true: its links lead somewhere, and the examples that open its pages run.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { runCli } from "../src/cli/cli.support.js";
import { ROOT, scratchDirectory } from "../src/files.support.js";
import { testWith } from "../src/programs.support.js";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
].filter((name) => name.endsWith(".md"));
const read = (page) => readFileSync(join(ROOT, page), "utf8");
const prose = (page) => read(page).replace(/^```.*?^```$/gms, "");
const blocks = (page, language) =>
  Array.from(
    read(`docs/${page}.md`).matchAll(new RegExp(`^\`\`\`(?:${language})\n(.*?)^\`\`\`$`, "gms")),
    (match) => match[1],
  );

/** As GitHub names them. */
const anchorsOf = (page) =>
  Array.from(prose(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("every link in %s leads to a file and a heading", (page) => {
  const links = Array.from(prose(page).matchAll(/\]\((?!https?:)([^)]+)\)/g), (match) => match[1]);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

/** A user's project, with the built package and these files. */
function project(files) {
  const cwd = scratchDirectory(files);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/ghostspec"));
  symlinkSync(join(ROOT, "node_modules/commander"), join(cwd, "node_modules/commander"));
  return cwd;
}

// Each is a whole program, which throws if what it checks is not so.
for (const [page, index, programs] of [
  ["in-memory", 0, []],
  ["commands", 0, ["bash"]],
  ["commands", 1, []],
  ["prompts", 0, ["bash"]],
  ["sessions", 0, []],
  ["pty", 0, ["bash"]],
  ["pty", 1, ["vim"]],
  ["runners", 0, []],
  ["emulator", 0, []],
  ["tracking", 0, []],
]) {
  testWith(programs, `example ${index + 1} of ${page}.md runs`, async () => {
    const cwd = project({ "example.mts": blocks(page, "ts|js")[index] });
    const args = ["--import", import.meta.resolve("tsx"), "example.mts"];
    const env = { ...process.env, CI: undefined };
    await expect(promisify(execFile)(process.execPath, args, { cwd, env })).resolves.toBeDefined();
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
