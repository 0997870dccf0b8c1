// One spec, and what every runner must make of it. It runs on the build in `every-runner.slow.test.ts`,
// and on the packed package with other versions of the runners in `scripts/check-package.ts`.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { environmentOfUser } from "./project.support.js";

export interface Runner {
  /** The spec's file name. */
  file: string;
  /** One line that gives `test`, `expect`, `Session`, `assert`, `timed`, `together` and `afterFile`. */
  prelude: string;
  /** Node's arguments. */
  args: string[];
  update: { args?: string[]; env?: Record<string, string> };
  /** Each match has a number of tests that failed. */
  failed: RegExp;
  files?: Record<string, string>;
  /** Whether it can tell concurrent tests apart. */
  concurrent: boolean;
  codeFrames: boolean;
}

const IMPORTS = 'import assert from "node:assert"; import { Session } from "ghostspec";';
const REQUIRES = 'const assert = require("node:assert"); const { Session } = require("ghostspec");';
const LIKE_JEST =
  "const afterFile = afterAll; const timed = (name, ms, fn) => test(name, fn, ms);" +
  "const together = (tests) => tests.forEach(([name, fn]) => test.concurrent(name, fn));";
const LIKE_NODE =
  "const afterFile = after; const timed = (name, timeout, fn) => test(name, { timeout }, fn);" +
  'const together = (tests) => describe("both", { concurrency: true }, () => tests.forEach(([name, fn]) => void test(name, fn)));';

export const vitest: Runner = {
  file: "menu.test.mjs",
  prelude: `${IMPORTS} import { afterAll, expect, test } from "vitest"; ${LIKE_JEST}`,
  files: {
    "vitest.config.mjs":
      'export default { test: { setupFiles: ["ghostspec/vitest"], testTimeout: 60000 } };',
  },
  args: ["node_modules/vitest/vitest.mjs", "run"],
  update: { args: ["-u"] },
  failed: /^ +Tests +(\d+) failed/gm,
  concurrent: true,
  codeFrames: true,
};

export const jest: Runner = {
  file: "menu.test.js",
  prelude: `${REQUIRES} require("ghostspec/jest"); jest.setTimeout(60000); ${LIKE_JEST}`,
  args: ["node_modules/jest/bin/jest.js"],
  update: { args: ["-u"] },
  failed: /^Tests: +(\d+) failed/gm,
  concurrent: true,
  codeFrames: true,
};

// Jest requires a setup file, so the matchers are CommonJS while the spec's sessions are not.
export const jestEsm: Runner = {
  ...jest,
  prelude: `${IMPORTS} ${LIKE_JEST}`,
  files: {
    "package.json": JSON.stringify({
      type: "module",
      jest: { transform: {}, testTimeout: 60_000, setupFilesAfterEnv: ["ghostspec/jest"] },
    }),
  },
  args: ["--experimental-vm-modules", ...jest.args],
};

export const jestEsmImport: Runner = {
  ...jestEsm,
  prelude: `${jestEsm.prelude} import "ghostspec/jest";`,
  files: { "package.json": '{ "type": "module", "jest": { "testTimeout": 60000 } }' },
};

export const nodeTest: Runner = {
  file: "menu.test.mjs",
  prelude: `${IMPORTS} import { expect } from "ghostspec/expect"; import { after, describe, test } from "node:test"; ${LIKE_NODE}`,
  args: ["--test", "--test-reporter=spec"],
  update: { env: { GHOSTSPEC_UPDATE: "1" } },
  failed: /^ℹ (?:fail|cancelled) (\d+)/gm,
  concurrent: true,
  codeFrames: false,
};

export const nodeTestCommonJs: Runner = {
  ...nodeTest,
  file: "menu.test.js",
  prelude: `${REQUIRES} const { expect } = require("ghostspec/expect"); const { after, describe, test } = require("node:test"); ${LIKE_NODE}`,
};

const SPEC = `
const { WORD, BROKEN, CONCURRENT, FAULT } = process.env;
const showing = (text, fn) => Session.open({ columns: 20, rows: 3, deadline: 200 }, (session) => {
  session.terminal.stdout.write(text);
  return fn(session);
});
test("passes", () => Session.open({ command: ["tput", "colors"], deadline: 30000 }, async (session) => {
  await expect(session).toExitWith(0);
  await expect(session.getByText(/\\d+/)).toHaveText("256");
  expect(session.screen).not.toShow("unknown");
  assert.throws(() => expect(session.screen).not.toContain("256"), { name: "TypeError" });
}));
test("stores for a command", () => {
  const command = FAULT === "missing" ? ["./renamed"] : ["sh", "-c", "echo $0; read x; kill -$1 $$", FAULT ? "Traceback" : "fine", FAULT === "crash" ? "SEGV" : "0"];
  return Session.open({ command, columns: 20, rows: 3, deadline: 30000 }, async (session) => {
    await expect(session).toShow(/Traceback|fine/);
    await expect(session).toMatchScreen({ name: "first" });
    if (FAULT) await expect(session).toMatchScreen({ name: "new" });
    await session.press("Enter");
  });
});
afterFile(() => assert.notEqual(FAULT, "hook"));
test("stores", () => showing("late", async (session) => {
  const painted = expect(session).toMatchScreen();
  session.terminal.stdout.write("\\r\`\${\\\\ \\x1b[1m" + WORD);
  await painted;
  expect(session.screen.getByText("\`")).toMatchScreen({ name: "part" });
}));
if (BROKEN) {
  test("fails", () => showing("water", async (session) => {
    await expect(session).toShow("coffee"); // waits
  }));
  test("fails at once", () => showing("juice", (session) => {
    expect(session.screen).toShow("cocoa"); // at once
  }));
  test("is not stored in CI", () => showing("cider", (session) => {
    delete process.env.CI;
    return expect(session).toMatchScreen();
  }));
  test("forgets to await", () => showing("soda", async (session) => {
    expect(session).toShow("soda");
    await session.step();
  }));
  test("crashes, and is never closed", async () => {
    const session = Session.open({ command: ["sh", "-c", "echo saved; exit 9"], deadline: 30000 });
    await expect(session).toShow("saved");
  });
  let pid;
  timed("hangs", 1500, () => Session.open({ command: ["sh", "-c", "echo stuck; read x"] }, (session) => {
    pid = session.pid;
    return expect(session).toShow("never", { deadline: Infinity });
  }));
  test("starts after the program that hung has gone", () => {
    assert.throws(() => process.kill(pid, 0), { code: "ESRCH" });
  });
  let arrived = 0, release;
  const both = new Promise((resolve) => (release = resolve));
  if (CONCURRENT) together(["first", "second"].map((name) => [name, async () => {
    if (++arrived === 2) release();
    await both;
    await showing(name, (session) => session.step());
    assert.equal(name, "second");
  }]));
}
`;

/** A runner that never exits fails the check, and does not hold up the rest. */
const STUCK = 300_000;

const lineOf = (text: string): number =>
  SPEC.split("\n").findIndex((one) => one.includes(text)) + 1;

function storedScreens(project: string): string {
  return ["__snapshots__", "__screens__"]
    .filter((name) => existsSync(join(project, name)))
    .flatMap((name) => readdirSync(join(project, name), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("");
}

/** `project` has ghostspec and the runner in its node_modules, and nothing else. */
export async function checkRunner(
  project: string,
  runner: Runner,
  node = process.execPath,
): Promise<void> {
  const files = { "package.json": "{}", [runner.file]: runner.prelude + SPEC, ...runner.files };
  mkdirSync(project, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  const run = (env: object, args: string[] = []) =>
    new Promise<{ passed: boolean; output: string }>((resolve) => {
      const options = { cwd: project, env: { ...environmentOfUser(), ...env }, timeout: STUCK };
      execFile(node, [...runner.args, ...args], options, (error, stdout, stderr) =>
        resolve({ passed: !error, output: stdout + stderr }),
      );
    });

  const first = await run({ WORD: "tea" });
  assert.ok(first.passed, first.output);
  const stored = storedScreens(project);
  assert.match(stored, /"tea": bold/);
  assert.match(stored, /Screen 1x1/);
  assert.ok(!existsSync(join(project, ".ghostspec")), "Passing tests left a trace");

  const CONCURRENT = runner.concurrent ? "1" : "";
  const { passed, output } = await run({ WORD: "milk", BROKEN: "1", CI: "1", CONCURRENT });
  const has = (pattern: RegExp): void =>
    assert.ok(pattern.test(output), `No ${pattern} in:\n${output}`);
  const failures = Array.from(output.matchAll(runner.failed), ([, count]) => Number(count));
  const expected = runner.concurrent ? 8 : 7;
  assert.ok(!passed, output);
  assert.equal(
    failures.reduce((sum, count) => sum + count, 0),
    expected,
    output,
  );
  has(/text "milk", was "tea"/);
  has(/to show "coffee", and timed out.*?│water/s);
  has(/to show "cocoa".*?│juice/s);
  if (runner.concurrent) has(/│first/);
  has(/is missing, and .*?│cider/s);
  has(/toShow\("soda"\) was not awaited/);
  has(/crash check failed: The program exited with code 9.*?│saved/s);
  has(/1500 ?ms.*?to show "never", but the test ended first.*?│stuck/s);
  for (const line of ["// waits", "// at once"]) {
    has(new RegExp(`menu\\.test\\.m?js:${lineOf(line)}:`));
    if (runner.codeFrames) has(new RegExp(`${line}\\n +\\| +\\^`));
  }
  assert.equal(storedScreens(project), stored);

  const players = new Set(Array.from(output.matchAll(/Trace: (\S+\.html)/g), ([, path]) => path));
  assert.equal(players.size, expected, output);
  for (const path of players)
    assert.ok(existsSync(join(project, path ?? "")), `${path} is missing`);
  if (runner.concurrent) {
    const dump = [...players].find((path) => path?.includes("-first-"))?.replace(/html$/, "dump");
    const { Recording } = await import("../recording/index.js");
    const recording = await Recording.open(join(project, dump ?? ""));
    assert.match(JSON.stringify(recording.at(Infinity)), /"first"/);
  }

  // "hook" fails no test, and so casts doubt on all. The others leave the passing test its update.
  for (const [FAULT, WORD] of Object.entries({ hook: "gin", missing: "tea", crash: "rum" })) {
    const failed = await run({ WORD, FAULT, ...runner.update.env }, runner.update.args);
    assert.ok(!failed.passed, failed.output);
    const kept = FAULT === "crash" ? stored.replaceAll("tea", WORD) : stored;
    assert.equal(storedScreens(project), kept, `${FAULT}\n${failed.output}`);
  }

  const updated = await run({ WORD: "ale", ...runner.update.env }, runner.update.args);
  assert.ok(updated.passed, updated.output);
  assert.equal(storedScreens(project), stored.replaceAll("tea", "ale"));
}
