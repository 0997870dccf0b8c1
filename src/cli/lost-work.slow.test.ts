// No command destroys a file that it did not write, or exits with 0 for work that it did not do.
import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { command } from "../remote/sessions.support.js";
import { LOCAL, outcomes, reportOf, runTests, sh, specText } from "../spec/spec.support.js";
import { CLI, runCli, startCli } from "./cli.support.js";

const PASSES = [{ expect: { exit: 0 } }];
const SPEC = specText(sh("echo hi"), { one: PASSES });
const PATIENTLY = { timeout: 30_000 };
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

test("a test's record replaces a dump, and neither the program nor the spec", async () => {
  const recording = (record: string) => ({ record, steps: PASSES });
  const tests = { a: recording("greet"), b: recording("a.spec.yml"), c: recording("c.dump") };
  const files = { greet: "#!/bin/sh\n", "a.spec.yml": specText(sh("echo hi"), tests) };
  const cwd = scratchDirectory(files);
  const refused = expect.stringContaining("it exists and is not a dump");
  for (const _ of ["first", "again"])
    expect(outcomes(await reportOf(cwd))).toEqual({ a: refused, b: refused, c: "passed" });
  for (const [name, text] of Object.entries(files)) expect(read(cwd, name)).toBe(text);
});

test.each([
  ["record a.yml -o db.dump", "db.dump"],
  ["exec --dump db.dump -- touch ran", "db.dump"],
  ["exec --dump notes -- touch ran", "notes"],
  ["export a.cast -o index.html", "index.html"],
  ["redact a.cast -o db.dump", "db.dump"],
  ["test --junit pom.xml", "pom.xml"],
])("%s leaves a file of another kind alone", async (line, name) => {
  const text = '<?xml version="1.0"?>\n<project/>\n';
  const cwd = scratchDirectory({
    [name]: text,
    "a.yml": "command: [touch, ran]\nsteps: [snapshot]",
    "a.cast": '{"version":2,"width":20,"height":2}\n[0,"o","hi"]\n',
    "a.spec.yml": SPEC,
  });
  const { code, stderr } = await runCli(line.split(" "), { cwd });
  expect([code, stderr]).toEqual([1, expect.stringContaining(`${name}: it exists and is not`)]);
  expect([read(cwd, name), existsSync(join(cwd, "ran"))]).toEqual([text, false]);
});

test("session save replaces a spec, and no other YAML or TypeScript", async () => {
  const { cwd, env } = command();
  const session = (...args: string[]) => runCli(["session", ...args], { cwd, env });
  const others = {
    "docker-compose.yml": "services:\n  a:\n    command: b\n",
    "main.ts": "run();\n",
  };
  await session("open", "--", "sh", "-c", "echo hi; read x");
  await session("wait", "hi");
  for (const [name, text] of Object.entries(others)) {
    writeFileSync(join(cwd, name), text);
    expect(await session("save", name)).toMatchObject({ code: 1 });
    expect(read(cwd, name)).toBe(text);
  }
  for (const name of ["a.spec.yml", "a.spec.yml", "a.test.ts", "a.test.ts", "a.html", "a.html"])
    expect(await session("save", name)).toMatchObject({ code: 0 });
  await session("close");
});

test("tests may share neither a record, nor goldens that differ only in case", async () => {
  const shot = (screen: string) => [{ expect: { screen } }];
  const cwd = scratchDirectory({
    "a.spec.yml": specText({ ...sh("true"), record: "a.dump" }, { one: PASSES, two: PASSES }),
    "b.spec.yml": specText(
      { ...sh("true"), record: "b.dump", sizes: ["9x2", "9x3"] },
      { one: PASSES },
    ),
    "c.spec.yml": specText({ ...sh("true"), record: "c.dump" }, { one: PASSES }),
    "d.spec.yml": specText({ ...sh("true"), record: "./c.dump" }, { one: PASSES }),
    "e.spec.yml": specText(sh("echo hi"), { one: shot("Menu"), two: shot("menu") }),
  });
  const { errors } = await reportOf(cwd);
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^a.spec.yml:\d+:\d+: "two" and "one" .* both record to a.dump/),
    expect.stringContaining("both record to b.dump"),
    expect.stringMatching(/^d.spec.yml.*c.spec.yml.* both record to c.dump/),
    expect.stringContaining('"e.spec.Menu.txt" and "e.spec.menu.txt" are one file'),
  ]);
});

test.each([
  "test --junit --json",
  "test -t -u",
  "record a.yml -o --check",
  "exec --dump --web true",
])("%s does not take an option for a value", async (line) => {
  const cwd = scratchDirectory({ "a.spec.yml": SPEC });
  const { code, stderr } = await runCli(line.split(" "), { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("That is an option")]);
  expect(readdirSync(cwd)).toEqual(["a.spec.yml"]);
});

test("a killed run leaves no old report, and the next removes its folders but not a live run's", async () => {
  const waiting = { ...sh('touch "$STARTED"; read x'), workspace: {}, deadline: 60_000 };
  const cwd = scratchDirectory({
    "a.spec.yml": SPEC,
    "waits.yml": specText(waiting, { one: PASSES }),
  });
  const TMPDIR = scratchDirectory();
  writeFileSync(join(TMPDIR, ".mine.tmp"), "");
  const start = async (name: string) => {
    const env = { ...LOCAL, TMPDIR, STARTED: join(cwd, name) };
    const run = startCli(["test", "waits.yml", "--junit", "junit.xml"], { cwd, env });
    await vi.waitUntil(() => existsSync(env.STARTED), PATIENTLY);
    return run;
  };
  await runTests(cwd, ["--junit", "junit.xml"]);
  const [killed, live] = [await start("first"), await start("second")];
  killed.child.kill("SIGKILL");
  await killed.done;
  expect([existsSync(join(cwd, "junit.xml")), readdirSync(TMPDIR).length]).toEqual([false, 3]);
  await runTests(cwd, [], { TMPDIR });
  expect(readdirSync(TMPDIR).sort()).toEqual([
    expect.stringContaining(`${live.child.pid}-`),
    ".mine.tmp",
  ]);
  live.child.kill("SIGTERM");
  await live.done;
});

test("an export removes the draft that a killed one left beside its output", async () => {
  const cwd = scratchDirectory({
    "a.cast": '{"version":2,"width":20,"height":2}\n[0,"o","hi"]\n',
    "kill.cjs": `require("node:fs").fsyncSync = () => process.kill(process.pid, "SIGKILL");
      require("node:module").syncBuiltinESMExports();`,
  });
  const args = ["export", "a.cast", "-o", "out/a.txt"];
  await runCli(args, { cwd, env: { NODE_OPTIONS: "--require ./kill.cjs" } });
  expect(readdirSync(join(cwd, "out"))).toEqual([expect.stringMatching(/\.tmp$/)]);
  await runCli(args, { cwd });
  expect(readdirSync(join(cwd, "out"))).toEqual(["a.txt"]);
});

test.runIf(existsSync("/dev/full")).each(["test --json", "test", "exec -- echo hi"])(
  "%s fails if its output cannot be written",
  (line) => {
    const full = openSync("/dev/full", "w");
    const cwd = scratchDirectory({ "a.spec.yml": SPEC });
    const { status, stderr } = spawnSync(CLI[0], [CLI[1], ...line.split(" ")], {
      cwd,
      stdio: ["ignore", full, "pipe"],
    });
    closeSync(full);
    expect([status === 0, `${stderr}`]).toEqual([false, expect.stringContaining("cannot write")]);
  },
);

test("exec refuses a channel that cannot start before the program runs, and keeps the old dump", async () => {
  const cwd = scratchDirectory({ file: "text" });
  await runCli(["exec", "--dump", "a.dump", "--", "echo", "hi"], { cwd });
  const before = read(cwd, "a.dump");
  for (const flags of [
    ["--dump", "file/a.dump"],
    ["--dump", "/dev/null"],
    ["--dump", "a.dump", "--socket", "file/a.sock"],
  ]) {
    const { code } = await runCli(["exec", ...flags, "--", "touch", "ran"], { cwd });
    expect([code, existsSync(join(cwd, "ran"))]).toEqual([1, false]);
  }
  expect(read(cwd, "a.dump")).toBe(before);
});

test("a channel that is lost later turns the program's 0 into a failure, and no other code", () => {
  const cwd = scratchDirectory();
  // The limit on the size of a file stands in for a disk that fills.
  const script = `trap '' XFSZ; ulimit -f 8
    for code in 0 3; do "$@" exec --dump a.dump -- sh -c "seq 9000; exit $code" >/dev/null; echo $?; done`;
  const codes = execFileSync("sh", ["-c", script, "sh", ...CLI], { cwd, stdio: "pipe" });
  expect(`${codes}`).toBe("1\n3\n");
});

test.each([
  "steps: [{ wait: { content: hi } }, snapshot]",
  "check: screens\nsteps: [{ wait: { exit: true } }, snapshot]",
])("record --check fails once the program exits with 3, with %j", async (rest) => {
  const cwd = scratchDirectory({ "a.yml": `command: [sh, -c, "echo hi; exit $CODE"]\n${rest}` });
  const record = (CODE: string, ...flags: string[]) =>
    runCli(["record", "a.yml", ...flags], { cwd, env: { CODE } });
  await record("0");
  expect(await record("0", "--check")).toMatchObject({ code: 0 });
  const { code, stdout, stderr } = await record("3", "--check");
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("code 3")]);
  expect(stderr).not.toContain("up to date");
});
