import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../files.support.js";
import { runCli } from "./cli.support.js";

test("help and the version go to stdout", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(await runCli(["--version"])).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await runCli(["help", "export"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Usage: ghostspec export [options] <file>"),
  });
});

test.each([
  [[], 2, "Usage: ghostspec <command>"],
  [["exprot"], 2, 'ghostspec: there is no command "exprot". Did you mean "export"?\n'],
  [["export", "a", "-o", "b.cast", "--\x1b[2J"], 2, "unknown option '--\\x1b[2J'"],
  [["export", "a", "-o", "b.csat"], 2, 'Did you mean ".cast"?'],
  [["export", "a", "-o", "b.cast", "--at", "1s"], 2, "--at does not apply to .cast"],
  [["export", "gone\x07", "-o", "b.cast"], 1, "gone\\x07: cannot read it: no such file"],
])("%j exits %i with a message on stderr", async (args, code, message) => {
  const result = await runCli(args);
  expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});
