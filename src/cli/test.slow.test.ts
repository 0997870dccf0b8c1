import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { Session } from "../session/index.js";
import { LOCAL, outcomes, reportOf, runTests, sh, specText } from "../spec/spec.support.js";
import { CLI, startCli } from "./cli.support.js";

const TEA = sh("echo tea");
const PASSES = [{ expect: "tea" }];

function start(cwd, args, env) {
  const cli = startCli(["test", ...args], { cwd, env: { ...LOCAL, ...env } });
  onTestFinished(() => cli.child.kill("SIGKILL"));
  return cli;
}

test.each([
  [["empty"], /no file named \*\.spec\.yml or \*\.spec\.yaml is in \/.*\/empty,/],
  [["-t", "zebra"], /no name matches \/zebra\//],
  [["-t", "off"], /all are skipped/],
  [["--shard", "3/3"], /shard 3 of 3 gets none/],
])("%j runs nothing, which is a failure", async (args, message) => {
  const cwd = scratchDirectory({
    "empty/a.txt": "",
    "a.spec.yml": specText(TEA, { a: PASSES, off: { skip: true, steps: PASSES } }),
  });
  expect(await runTests(cwd, args)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(message),
  });
});

test.each([
  ["--shard", "0/2"],
  ["--jobs", "0"],
  ["--repeat", "x"],
  ["-t", "("],
  ["--junit", "a.spec.yml"],
])("%s %s is bad usage", async (...args) => {
  expect((await runTests(scratchDirectory(), args)).code).toBe(2);
});

test("shards share the tests out evenly, and each test runs once", async () => {
  const tests = (...names) =>
    specText(TEA, Object.fromEntries(names.map((name) => [name, PASSES])));
  const cwd = scratchDirectory({
    "a.spec.yml": tests("a", "b", "c", "d", "e"),
    "b.spec.yml": tests("f", "g"),
  });
  const shards = await Promise.all(
    [1, 2, 3].map((index) => reportOf(cwd, ["--shard", `${index}/3`])),
  );
  const names = shards.map((report) => Object.keys(outcomes(report)));
  expect(names.map(({ length }) => length)).toEqual([3, 2, 2]);
  expect(names.flat().sort().join("")).toBe("abcdefg");
});

test("--jobs runs that many tests at once", async () => {
  const steps = ["a", "b", "c"].map((other) => ({ expect: { file: `${other}.here` } }));
  const waits = (name) => ({ ...sh(`: >${name}.here; cat`), steps });
  const tests = { a: waits("a"), b: waits("b"), c: waits("c") };
  const together = scratchDirectory({ "a.spec.yml": specText({}, tests) });
  expect((await reportOf(together, ["--jobs", "3"])).counts).toMatchObject({ passed: 3 });
  const apart = scratchDirectory({ "a.spec.yml": specText({ deadline: 200 }, tests) });
  expect((await reportOf(apart, ["--jobs", "1"])).tests[0].status).toBe("failed");
});

test("--repeat gives each test's failure rate", async () => {
  const flaky = {
    ...sh('echo >>runs; [ "$(wc -l <runs)" -ne 2 ]'),
    steps: [{ expect: { exit: 0 } }],
  };
  const cwd = scratchDirectory({ "a.spec.yml": specText(TEA, { flaky, steady: PASSES }) });
  const report = await reportOf(cwd, ["--repeat", "4"]);
  expect(report).toMatchObject({
    code: 1,
    tests: [
      { status: "failed", runs: 4, failures: 1, failureRate: 0.25 },
      { status: "passed", runs: 4, failures: 0, failureRate: 0 },
    ],
  });
  expect(report.stderr).toContain("1 of 4 runs failed, 25%");
});

testWith(
  "python3",
  "Python's XML parser reads the JUnit file, whatever names and screens hold",
  async () => {
    const name = '<a> & "b" ]]> \x1b[1m\x00 \uffff \ud800 😀';
    const tests = {
      [name]: [{ expect: "milk" }],
      true: PASSES,
      off: { skip: true, steps: PASSES },
    };
    const cwd = scratchDirectory({
      "a.spec.yml": specText(sh("printf 'tea </failure> &amp; ]]> \\357\\277\\277'"), tests),
      "bad.spec.yml": "<: a",
    });
    await runTests(cwd, ["--junit", "out/junit.xml"]);
    const reader = `import json, xml.etree.ElementTree as tree
root = tree.parse("out/junit.xml").getroot()
print(json.dumps([root.attrib, [[case.get("name"), *[[one.tag, one.text] for one in case]] for case in root.iter("testcase")]]))`;
    expect(
      JSON.parse(execFileSync("python3", ["-c", reader], { cwd, encoding: "utf8" })),
    ).toMatchObject([
      { tests: "4", failures: "1", errors: "1", skipped: "1" },
      [
        [
          expect.stringMatching(/^<a> & "b" \]\]> .*\[1m.* 😀$/),
          ["failure", expect.stringContaining("│tea </failure> &amp; ]]>")],
        ],
        ["true"],
        ["off", ["skipped", null]],
        ["bad.spec.yml", ["error", expect.stringContaining('unknown key "<"')]],
      ],
    ]);
  },
);

test("Ctrl+C leaves no process or workspace, and still prints the summary", async () => {
  const stubborn = {
    ...sh('trap "" HUP INT TERM; sleep 600 & echo $$ $! >"$PIDS"; wait'),
    workspace: {},
    deadline: 600_000,
    steps: PASSES,
  };
  const cwd = scratchDirectory({
    "a.spec.yml": specText(TEA, { first: PASSES, stubborn, last: PASSES }),
  });
  const [PIDS, TMPDIR] = [join(cwd, "pids"), scratchDirectory()];
  const { child, done } = start(cwd, ["--jobs", "1", "--junit", "junit.xml"], { PIDS, TMPDIR });
  const pids = await vi.waitUntil(
    () => existsSync(PIDS) && /^(\d+) (\d+)\n/.exec(readFileSync(PIDS, "utf8")),
    30_000,
  );
  child.kill("SIGINT");
  expect(await done).toMatchObject({
    code: 130,
    stdout: expect.stringContaining("1 passed, 2 interrupted"),
  });
  const states = pids
    .slice(1)
    .map((pid) =>
      execFileSync("sh", ["-c", 'ps -o stat= -p "$0" || :', pid], { encoding: "utf8" }),
    );
  expect(states.filter((state) => /^\s*[^Z\s]/.test(state))).toEqual([]);
  expect(readdirSync(TMPDIR)).toEqual([]);
  expect(readFileSync(join(cwd, "junit.xml"), "utf8")).toContain('errors="2"');
});

test("--watch runs again only the specs whose text or program changed", async () => {
  const cwd = scratchDirectory({
    brew: "#!/bin/sh\necho tea",
    "a.spec.yml": specText({ command: ["./brew"] }, { built: PASSES }),
    "b.spec.yml": specText(
      { command: ["sh", "-c", 'echo tea | tee "$0"', "log"] },
      { writes: PASSES },
    ),
  });
  chmodSync(join(cwd, "brew"), 0o755);
  const { child, output, done } = start(cwd, ["--watch", "--json"]);
  const reports = () => output.stdout.split("\n").slice(0, -1).map(JSON.parse);
  const round = async (index) => outcomes(await vi.waitUntil(() => reports()[index], 30_000));
  expect(await round(0)).toEqual({ built: "passed", writes: "passed" });
  writeFileSync(join(cwd, "brew"), "#!/bin/sh\necho ale");
  expect(await round(1)).toEqual({ built: expect.stringContaining("│ale") });
  writeFileSync(join(cwd, "c.spec.yml"), specText(TEA, { added: PASSES }));
  expect(await round(2)).toEqual({ added: "passed" });
  child.kill("SIGINT");
  expect((await done).code).toBe(130);
});

test("on a terminal, progress shows while a test is running", async () => {
  const cwd = scratchDirectory({
    "a.spec.yml": specText(
      { ...sh("cat"), deadline: 60_000 },
      { slow: [{ expect: { file: "go" } }] },
    ),
  });
  await Session.open({ command: [...CLI, "test"], cwd, deadline: 30_000 }, async (session) => {
    await session.waitFor("0% of 1 test");
    writeFileSync(join(cwd, "go"), "");
    expect(await session.waitForExit()).toMatchObject({ code: 0 });
    expect(session.screen.text).toMatch(/^✓ a\.spec\.yml › slow \(.*\)\n\n1 passed in/);
  });
});
