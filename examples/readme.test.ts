// Runs what the README shows.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, scratchDirectory } from "../src/files.support.js";
import { testWith } from "../src/programs.support.js";

const readme = readFileSync(join(ROOT, "README.md"), "utf8");
const blocks = (language) =>
  Array.from(
    readme.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)\n\`\`\`$`, "gms")),
    (match) => match[1],
  );

/** Inside the checkout, so that the block finds its imports. */
function load(name, source) {
  const directory = join(ROOT, ".ghostspec/readme");
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, `${name}.ts`), source);
  return import(join(directory, `${name}.ts`));
}

describe("the specs", async () => {
  expect(blocks("ts")).toHaveLength(2);
  for (const [index, source] of blocks("ts").entries()) await load(`spec-${index}`, source);
});

test("the failure is what the first spec gives with a typo", async () => {
  const { default: spec } = await load(
    "typo",
    blocks("ts")[0]
      .replace("❯ coffee", "❯ cofee")
      .replace('test("picks coffee", ', "export default ("),
  );
  await expect(spec()).rejects.toHaveProperty("message", blocks("text")[0]);
});

testWith("vim", "the commands run", () => {
  const cwd = scratchDirectory();
  cpSync(join(ROOT, "fixtures/programs"), join(cwd, "fixtures/programs"), { recursive: true });
  const lines = blocks("sh").flatMap((block) => block.split("\n"));
  const commands = lines.filter((line) => line.startsWith("npx ghostspec "));
  expect(commands).toHaveLength(5);
  for (const command of commands) {
    const args = command.replace(/ +#.*/, "").split(" ").slice(2);
    execFileSync(process.execPath, [join(ROOT, "dist/lib/cli.js"), ...args], {
      cwd,
      stdio: "pipe",
    });
  }
  expect(readFileSync(join(cwd, "vim.gif"), "latin1")).toMatch(/^GIF89a/);
});
