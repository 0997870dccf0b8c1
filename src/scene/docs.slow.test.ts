import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../cli/cli.support.js";
import { ROOT, scratchDirectory } from "../files.support.js";
import { inTerminal } from "../relay/exec.support.js";

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const guide = read("docs/scenes.md");
const files = Object.fromEntries(
  Array.from(guide.matchAll(/^`(\S+)`:\n\n```\w+\n(.*?)^```/gms), ([, name, text]) => [name, text]),
);

test("the guide's files are those of the example, whose own test runs", () => {
  expect(Object.keys(files)).toHaveLength(4);
  for (const [name, text] of Object.entries(files)) expect(text).toBe(read("examples/scene", name));
});

test("the guide's commands lead from the program to its scene's events", async () => {
  const cwd = scratchDirectory(files);
  const [first, ...rest] = Array.from(guide.matchAll(/^ghostspec (.+)/gm), ([, line]) =>
    line.split(" "),
  );
  await inTerminal(first, { cwd }, async (session) => {
    await session.waitFor("TARGET");
    await session.type("staging\n");
    await session.waitForExit();
  });
  const results = [];
  for (const args of rest) results.push(await runCli(args, { cwd }));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(results.at(-1).stdout).toMatch(/deploy\(asking\).*1 "production".*│deployed to staging/s);
});

test("the socket client on the exec page says no", async () => {
  const client = /```js\n(.*?)```/s.exec(read("docs/exec.md"))[1];
  const cwd = scratchDirectory({ "client.mjs": client, ".ghostspec.yml": "channels: [socket]" });
  await inTerminal(
    ["--", "sh", "-c", "printf 'Sure? [Y/n] '; read a; echo got $a"],
    { cwd },
    async (session) => {
      await session.waitFor("Sure?");
      const child = spawn(process.execPath, ["client.mjs"], { cwd, stdio: "ignore" });
      onTestFinished(() => void child.kill());
      const exit = once(child, "exit");
      await session.waitFor("got n");
      expect(await exit).toEqual([0, null]);
    },
  );
});
