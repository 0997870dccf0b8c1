import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratchDirectory } from "../files.support.js";
import { Recording } from "../recording/index.js";
import { everythingIn, filesUnder, leaks, TOKENS } from "../redact/secrets.support.js";
import { runCli } from "./cli.support.js";
import { ISOLATED, serving } from "./sharing.support.js";

/** The arguments of each command in the page's first block. */
function openingCommands() {
  const [, block] = /```sh\n(.*?)\n```/s.exec(readFileSync(join(ROOT, "docs/sharing.md"), "utf8"));
  return block.split("\n").map((line) => {
    const [program, ...args] = line.replace(/ +#.*/, "").match(/"[^"]*"|\S+/g);
    expect(program).toBe("ghostspec");
    return args.map((word) => word.replaceAll('"', ""));
  });
}

test("the commands that open docs/sharing.md serve a recording without its token", async () => {
  const token = TOKENS.github();
  // It lasts long enough to have the moment that the page's chapter names.
  const script = `#!/bin/sh\necho "using ${token}"\nsleep 1.1\necho "deploy failed"\n`;
  const cwd = scratchDirectory({ "deploy.sh": script, ".git/HEAD": "" });
  chmodSync(join(cwd, "deploy.sh"), 0o755);
  const commands = openingCommands();
  const [serve, ...serveArguments] = commands.pop();
  const results = [];
  for (const args of commands) results.push(await runCli(args, { cwd, env: ISOLATED }));
  expect(results).toMatchObject([
    { code: 0, stdout: expect.stringContaining(token) },
    { code: 1, stdout: expect.stringMatching(/^bug\.dump: github-token in row 0 at \d+ ms\n$/) },
    { code: 0, stdout: "1\n" },
    { code: 0, stdout: expect.stringMatching(/^bug-[\da-f]{12}\n$/) },
  ]);

  const stored = filesUnder(join(cwd, ".ghostspec/store"));
  const [blob, manifest] = Object.keys(stored);
  const shown = everythingIn(await Recording.open(blob));
  expect(shown).toMatch(/using \[REDACTED:github-token\].*deploy failed/s);
  expect(leaks(shown + Object.values(stored), token)).toEqual([]);
  expect(JSON.parse(stored[manifest]).chapters).toEqual([
    { id: 1, time: 1000, label: "It fails here" },
  ]);

  expect(serve).toBe("serve");
  const { get } = await serving(serveArguments, { cwd });
  const item = `/items/${results[3].stdout.trim()}`;
  expect((await get("/")).body).toContain(`href="${item}"`);
  expect(await get(`${item}/player`)).toMatchObject({
    status: 200,
    body: expect.stringContaining('id="recording"'),
  });
});
