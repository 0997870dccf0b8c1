import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { runCli } from "./cli.support.js";

const SCRIPT = `command: [sh, -c, 'printf "$WORD\\n"; cat']
steps:
  - wait: { content: tea|coffee }
  - snapshot
  - wait: { content: tea|coffee, timeout: 0 }
`;

test("--check passes, shows a changed screen or changed bytes, and writes nothing", async () => {
  const cwd = scratchDirectory({ "a.yml": SCRIPT, "bad.yml": "comand: [x]" });
  const record = (WORD, ...args) => runCli(["record", ...args], { cwd, env: { WORD } });
  expect(await record("tea", "bad.yml", "a.yml")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^ghostspec: bad\.yml:1:1: unknown key.*\nrecorded a\.dump\n$/),
  });
  const before = readFileSync(join(cwd, "a.dump"));
  const checks = ["tea", "coffee", "\\033[mtea"].map((word) => record(word, "--check", "a.yml"));
  expect(await Promise.all(checks)).toMatchObject([
    { code: 0, stdout: "" },
    {
      code: 1,
      stdout: expect.stringContaining("frame #0\n1 row changed\n- 0 │tea\n+ 0 │coffee\n"),
    },
    {
      code: 1,
      stdout: expect.stringMatching(
        /output: "5 bytes.* → "8 bytes.*\nEvery screen is the same.*check: screens/,
      ),
    },
  ]);
  expect(readFileSync(join(cwd, "a.dump"))).toEqual(before);
  expect(readdirSync(cwd).sort()).toEqual(["a.dump", "a.yml", "bad.yml"]);
});
