// Our name is not ours on npm, so nothing that a user reads may fetch a package by that name.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { ROOT } from "./files.support.js";

const GAP = `["',:\\s[]+(?:args["':\\s[]+)?`;
const RUNNER = `npx|pnpx|bunx|dlx|(?:npm|bun)${GAP}(?:exec|x)`;
const INSTALLER = `(?:npm|pnpm|yarn|bun)${GAP}(?:global${GAP})?(?:i|install|add)`;
const COMMAND = new RegExp(
  `\\b(?:${RUNNER}|${INSTALLER})${GAP}((?:-[\\w-]*${GAP})*)(?:--package=)?ghostspec(?![\\w./-]|@file:|@URL)`,
  "g",
);

const fetchesIn = (text: string): string[] =>
  Array.from(text.matchAll(COMMAND))
    .filter(([, flags = ""]) => !/--no(-install)?(?![\w-])/.test(flags))
    .map(([command]) => command);

test.each([
  "npx ghostspec test",
  "run `npx\nghostspec test -u`",
  "npx -y ghostspec@latest mcp",
  "npx --no-color ghostspec test",
  '{ "command": "npx", "args": ["ghostspec", "mcp"] }',
  "npm exec -- ghostspec",
  "pnpm dlx ghostspec",
  "bunx --bun ghostspec",
  "npm install --save-dev ghostspec",
  "yarn global add ghostspec",
])("%j would fetch a stranger's package", (text) => {
  expect(fetchesIn(text)).toHaveLength(1);
});

test("no page, skill, example or message leads to a package that has our name", () => {
  const patterns = ["*.md", "{docs,skills,examples}/**/*.{md,yml,ts,json,sh,tape}", "src/**/*.ts"];
  const ignore = ["**/*.test.ts", "**/node_modules/**"];
  const files = globSync(patterns, { cwd: ROOT, ignore });
  expect(files).toEqual(expect.arrayContaining(["README.md", "skills/ghostspec/SKILL.md"]));
  const found = files.flatMap((file) =>
    fetchesIn(readFileSync(join(ROOT, file), "utf8")).map((command) => `${file}: ${command}`),
  );
  expect(found).toEqual([]);
});
