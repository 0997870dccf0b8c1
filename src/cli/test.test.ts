import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { slowTest } from "../programs.support.js";
import { Recording } from "../recording/index.js";
import { reportOf, runTests, sh, specText } from "../spec/spec.support.js";

const TEA = sh("echo tea");
const PASSES = [{ expect: "tea" }];
const FAILING = `command: [echo, tea]
tests:
  - name: wants milk
    steps:
      - expect: tea
      - expect: milk
`;

slowTest("specs are found by name, and a bad one stops no other", async () => {
  const good = specText(TEA, { a: PASSES });
  const cwd = scratchDirectory({
    "a.spec.yml": good,
    "[deep]/er/b.spec.yaml": good,
    "bad.spec.yml": "comand: [a]",
    "script.yml": "not a spec",
    "node_modules/c.spec.yml": "not ours",
    ".venv/d.spec.yml": "not ours",
  });
  const report = await reportOf(cwd);
  expect(report).toMatchObject({ code: 1, success: false, counts: { passed: 2, failed: 0 } });
  expect(report.errors).toEqual([
    {
      file: "bad.spec.yml",
      line: 1,
      column: 1,
      message: expect.stringContaining('Did you mean "command"?'),
    },
  ]);
  expect(await reportOf(cwd, ["[deep]", "a.spec.yml", "./a.spec.yml"])).toMatchObject({
    code: 0,
    counts: { passed: 2 },
  });
  expect(await reportOf(cwd, ["a.spec.yml", "typo"])).toMatchObject({
    code: 1,
    errors: [{ file: "typo" }],
  });
});

test("a failure gives the line, the report, a trace and an annotation", async () => {
  const cwd = scratchDirectory({ "e2e/a,b.spec.yml": FAILING });
  const { code, stdout } = await runTests(cwd, [], {
    GHOSTSPEC_TRACES: "on",
    GITHUB_ACTIONS: "true",
  });
  expect(code).toBe(1);
  expect(stdout).toContain(
    'e2e/a,b.spec.yml:6:9: step 2 failed: expect: milk\nExpected the screen to show "milk"',
  );
  expect(stdout).toMatch(/::stop-commands::(\S+)\n.* 0 │tea .*\n::\1::\n/s);
  expect(stdout).toMatch(
    /^::error file=e2e\/a%2Cb\.spec\.yml,line=6,col=9,title=wants milk::.*%0AExpected.*│tea/m,
  );
  const player = join(cwd, /^Trace: (.*)$/m.exec(stdout)[1]);
  expect(existsSync(player)).toBe(true);
  const markers = (await Recording.open(player.replace(/html$/, "dump"))).markers();
  expect(markers.map(({ data }) => data.step)).toMatchObject([
    { location: "e2e/a,b.spec.yml:5", code: "- expect: tea" },
    { location: "e2e/a,b.spec.yml:6", error: expect.stringContaining("milk") },
  ]);
});
