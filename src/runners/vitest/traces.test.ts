import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { testInBrowser } from "../../browser.support.js";
import { runCli } from "../../cli/cli.support.js";
import { scratchDirectory } from "../../files.support.js";
import { Screen } from "../../model/index.js";
import { slowTest, testWith } from "../../programs.support.js";
import { Recording } from "../../recording/index.js";
import { installIn, runVitest } from "../project.support.js";

const PRELUDE = `
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { Session } from "ghostspec";
import "ghostspec/vitest";
interface Erased {
  bySourceMaps: true;
}
const size = { columns: 30, rows: 4, deadline: 30 };
const echo = ({ stdin, stdout }) => {
  stdin.setRawMode(true);
  stdin.on("data", (data) => stdout.write(String(data).replace("\\x1b[A", " up")));
  stdout.write("> ");
};
const typed = (text, then) => Session.open(size, async (session) => {
  session.attach(echo);
  await session.type(text);
  await then?.(session);
});
`;

const SPECS = `${PRELUDE}
test("fails in a matcher", () => typed("tea", async (session) => {
  await session.press("Up");
  expect(session.screen).toShow("tea up");
  await session.resize(20, 3);
  await expect(session).toShow("coffee");
}));
test("passes", () => typed("fine"));
test("fails on a locator", () => typed("tea", (session) => expect(session.getByText("tea")).toHaveCount(2)));
test("fails without a session", () => expect(1).toBe(2));
test("fails after closing", async () => {
  await typed("closed");
  expect("a").toBe("b");
});
test("fails under fake timers", async ({ onTestFinished }) => {
  vi.useFakeTimers();
  await typed("faked");
  throw new Error("left fake");
});
test("passes on retry", { retry: 1 }, async ({ task }) => {
  vi.useRealTimers();
  await typed("flaky");
  expect(task.result.retryCount).toBe(1);
});
test("fails every retry", { retry: 1 }, ({ task }) =>
  typed("attempt " + task.result.retryCount, () => expect.fail("no")));
test.fails("fails as expected", () => typed("known", () => expect.fail("no")));
test("times out", { timeout: 300 }, () => Session.open(size, (session) => {
  session.terminal.stdout.write("> stuck");
  return session.waitFor("never", { deadline: 60_000 });
}));
test("opens two", async () => {
  await typed("first");
  await typed("second", () => expect.fail("no"));
});
test("runs a command", () => {
  const script = "trap 'clear; exit' HUP TERM; echo ready; read name; echo hello $name; read more";
  return Session.open({ ...size, deadline: 20_000, command: ["sh", "-c", script] }, async (session) => {
    await session.waitFor("ready");
    await session.type("you\\n");
    await session.waitFor("hello you");
    expect.fail("no");
  });
}, 30_000);
test("floods", () => Session.open(size, async (session) => {
  const { stdout } = session.terminal;
  for (let count = 0; count < 600; count++) stdout.write("noise ".repeat(2000));
  stdout.write("\\nthe end");
  expect.fail("no");
}), 30_000);
test("paints a large screen", () => Session.open({ columns: 1000, rows: 200 }, async (session) => {
  session.attach(echo);
  for (let count = 0; count < 25; count++) await session.press("x");
  expect.fail("no");
}), 30_000);
test("../<b>\\x1b[2J odd name", () => typed("odd", () => expect.fail("no")));
describe("shared", () => {
  let session;
  beforeAll(() => {
    session = Session.open(size);
    session.terminal.stdout.write("from beforeAll");
  });
  afterAll(() => session.close());
  test("reads a shared session", () => expect(session.screen.text).toBe(""));
});
`;

const CONCURRENT = `${PRELUDE}
let arrived = 0, release;
const together = new Promise((resolve) => (release = resolve));
for (const name of ["one", "two", "three"]) {
  test.concurrent("concurrent " + name, async () => {
    if (++arrived === 3) release();
    await together;
    await typed(name);
    expect(name).toBe("two");
  });
}
`;

const SAME_NAME = `${PRELUDE}\ntest("same", () => typed("x", () => expect.fail("no")));`;

let directory: string;
let run: Awaited<ReturnType<typeof runVitest>>;

beforeAll(async () => {
  directory = mkdtempSync(join(tmpdir(), "ghostspec-"));
  installIn(directory);
  writeFileSync(join(directory, "menu.test.ts"), SPECS);
  writeFileSync(join(directory, "concurrent.test.ts"), CONCURRENT);
  // As a setup file without isolation, which loads the matchers again for each file.
  const config = { test: { setupFiles: ["ghostspec/vitest"], isolate: false, maxWorkers: 1 } };
  writeFileSync(join(directory, "vitest.config.mjs"), `export default ${JSON.stringify(config)}`);
  run = await runVitest(directory);
});
afterAll(() => rmSync(directory, { recursive: true, force: true }));

const pathsIn = (text: string): string[] =>
  Array.from(text.matchAll(/^Trace: (.*)$/gm), ([, path]) => path);
const playersOf = (title: string): string[] =>
  pathsIn(run.tests[title].failureMessages.join("\n")).map((path) => join(directory, path));
const dumpsOf = (title: string): string[] =>
  playersOf(title).map((path) => path.replace(/html$/, "dump"));
const textAt = (recording: Recording, time: number): string =>
  Screen.from(recording.at(time)).text.trimEnd();

async function stepsOf(title: string) {
  const recording = await Recording.open(dumpsOf(title)[0]);
  return recording.markers().map(({ time, label, data: { step } }) => ({
    label,
    ...step,
    before: textAt(recording, time),
    after: textAt(recording, time + step.duration + 1e-6),
  }));
}

const locationOf = (code: string): string =>
  `menu.test.ts:${SPECS.split("\n").findIndex((line) => line.includes(code)) + 1}`;

test("the failure keeps its message, and ends with the path of the player", () => {
  expect(run.tests["fails in a matcher"].failureMessages[0]).toContain('to show "coffee"');
  expect(run.output).toMatch(/^Trace: \.ghostspec\/traces\/menu-fails-in-a-matcher-\w+\.html$/m);
});

test("a trace has each step's source line, its bytes and the screens around it", async () => {
  expect(await stepsOf("fails in a matcher")).toMatchObject([
    { label: 'type("tea")', kind: "action", sent: '"tea" (3 bytes)', before: ">", after: "> tea" },
    {
      label: 'press("Up")',
      sent: '"\\x1b[A" (3 bytes)',
      location: locationOf('press("Up")'),
      code: 'await session.press("Up");',
      before: "> tea",
      after: "> tea up",
    },
    { label: 'toShow("tea up")', kind: "assertion", location: locationOf('toShow("tea up")') },
    { label: "resize(20, 3)" },
    {
      label: 'toShow("coffee")',
      location: locationOf("coffee"),
      error: expect.stringContaining("timed out"),
    },
  ]);
});

test.each([
  ["fails after closing", ["> closed"]],
  ["fails under fake timers", ["> faked"]],
  ["fails every retry", ["> attempt 1"]],
  ["times out", ["> stuck"]],
  ["opens two", ["> first", "> second"]],
  ["runs a command", ["ready\nyou\nhello you"]],
  ["reads a shared session", ["from beforeAll"]],
  ["concurrent one", ["> one"]],
  ["concurrent three", ["> three"]],
  ["../<b>\x1b[2J odd name", ["> odd"]],
  ["fails without a session", []],
])("the test that %j gets the traces of its own sessions", async (title, screens) => {
  expect(run.tests[title].status).toBe("failed");
  const recordings = await Promise.all(dumpsOf(title).map((path) => Recording.open(path)));
  expect(recordings.map((recording) => textAt(recording, Infinity))).toEqual(screens);
});

test("tests that pass leave nothing, even after a retry", () => {
  const passed = run.outcomes.filter(({ status }) => status === "passed").map(({ title }) => title);
  expect(passed.sort()).toEqual([
    "concurrent two",
    "fails as expected",
    "passes",
    "passes on retry",
  ]);
  const named = run.outcomes.flatMap(({ title }) => [...playersOf(title), ...dumpsOf(title)]);
  const traces = join(directory, ".ghostspec/traces");
  expect(
    readdirSync(traces)
      .map((name) => join(traces, name))
      .sort(),
  ).toEqual([join(traces, ".gitignore"), ...named].sort());
});

testWith("git", "git takes no trace", () => {
  const git = (...args) => execFileSync("git", args, { cwd: directory, encoding: "utf8" });
  git("init", "--quiet");
  const untracked = git("ls-files", "--others", "--exclude-standard");
  expect(untracked).toContain(".test.ts");
  expect(untracked).not.toContain(".ghostspec");
});

test("vitest's own timeout gains the report of the wait that it cut off", () => {
  expect(run.tests["times out"].failureMessages[0]).toMatch(
    /timed out in 300ms.*to show "never", but the test ended first.*│> stuck/s,
  );
});

test("on a large screen the frames are cut to a budget, and the latest steps keep theirs", async () => {
  const recording = await Recording.open(dumpsOf("paints a large screen")[0]);
  expect(recording.source.summary.frames).toBe(1 + 4_000_000 / (1000 * 200));
  expect(recording.markers()[0].data.note).toContain("earlier screens are left out");
  expect(textAt(recording, Infinity)).toBe(`> ${"x".repeat(25)}`);
});

test("an error from elsewhere is the last step, and a wait that was cut off has the timeout", async () => {
  expect((await stepsOf("fails after closing")).at(-1)).toMatchObject({
    kind: "failure",
    location: locationOf('expect("a")'),
    error: expect.stringContaining("expected 'a' to be 'b'"),
  });
  expect(await stepsOf("times out")).toMatchObject([
    {
      label: 'waitFor("never")',
      type: "waitFor",
      error: expect.stringMatching(/timed out in 300ms.*to show "never"/s),
    },
  ]);
});

test("a locator's failure marks its place", async () => {
  expect((await stepsOf("fails on a locator")).at(-1)).toMatchObject({
    label: 'expect(getByText("tea")).toHaveCount(2)',
    type: "toHaveCount",
    marks: [{ row: 0, column: 2, columns: 3 }],
  });
});

test("the screen after an input includes a command's late answer", async () => {
  const [, input] = await stepsOf("runs a command");
  expect(input).toMatchObject({ before: "ready", after: "ready\nyou\nhello you" });
});

test("a flood of 7 MB keeps its end, and says that the start is missing", async () => {
  const [dump] = dumpsOf("floods");
  const recording = await Recording.open(dump);
  expect(recording.source.summary.outputBytes).toBeLessThan(2.2e6);
  expect(statSync(playersOf("floods")[0]).size).toBeLessThan(200_000);
  expect(textAt(recording, Infinity)).toMatch(/noise\nthe end$/);
  expect(recording.markers()[0].data.note).toContain("its start is left out");
});

test("a trace is a recording that verifies", async () => {
  const dumps = ["fails in a matcher", "runs a command", "floods"].flatMap(dumpsOf);
  expect(await runCli(["verify", ...dumps])).toMatchObject({ code: 0 });
});

testInBrowser("the player opens at the failure, and shows a step's two screens", async (page) => {
  await page.goto(pathToFileURL(playersOf("fails in a matcher")[0]).href);
  const step = page.getByRole("region", { name: "Step" });
  const firstRow = () => page.locator(".text > div").first().innerText();
  expect(await step.innerText()).toContain('Expected the screen to show "coffee"');
  await page.getByRole("button", { name: 'press("Up")' }).click();
  expect(await step.innerText()).toContain('await session.press("Up");');
  expect(await step.innerText()).toContain('"\\x1b[A" (3 bytes)');
  expect(await firstRow()).toBe("> tea up");
  await page.getByRole("button", { name: "Before" }).click();
  expect(await firstRow()).toBe("> tea");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("b");
  expect(await firstRow()).toBe(">");
});

slowTest("shards share a directory without a collision, and traces can be turned off", async () => {
  const project = scratchDirectory({
    "a/same.test.ts": SAME_NAME + SAME_NAME.slice(PRELUDE.length),
    "b/same.test.ts": SAME_NAME,
    blocked: "a file, where a directory is needed",
  });
  installIn(project);
  const [off, blocked] = await Promise.all([
    runVitest(project, ["b/"], { GHOSTSPEC_TRACES: "off" }),
    runVitest(project, ["b/"], { GHOSTSPEC_TRACE_DIR: "blocked/traces" }),
    ...["1/2", "2/2"].map((shard) =>
      runVitest(project, [`--shard=${shard}`], { GHOSTSPEC_TRACE_DIR: "kept" }),
    ),
  ]);
  expect(readdirSync(join(project, "kept"))).toHaveLength(6);
  expect(off.tests.same.status).toBe("failed");
  expect(pathsIn(off.output)).toEqual([]);
  expect(existsSync(join(project, ".ghostspec"))).toBe(false);
  expect(blocked.output).toMatch(
    /AssertionError: no\n\nScreen.*\n\nNo trace was written: .*blocked/s,
  );
});
