import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { Screen } from "../model/index.js";
import { testWith } from "../programs.support.js";
import { recorded } from "../recording/dump.support.js";
import { encodeRecording } from "../recording/writer.js";
import { Session } from "../session/index.js";
import { CLI, runCli, startCli } from "./cli.support.js";

const sample = recorded(["one", "\r\n\x1b[31mtwo", "\r\x1b[32mtwo"], {
  command: ["sh", "\x1b[2J"],
});
const folder = (files) => scratchDirectory({ "a.dump": sample.bytes, ...files });
const dump = (...args) => runCli(["dump", ...args], { cwd: folder() });

test("by default: the stats and the list, with nothing of the file's obeyed", async () => {
  const { code, stdout } = await dump("a.dump");
  expect(code).toBe(0);
  expect(stdout).toContain("Command:  sh '\\x1b[2J'\n");
  expect(stdout).toMatch(/Frames: {3}3, from 0 to 2000\n.*\n\n#0 {2}0 \(0s\) .*│one\n#1 /);
});

test("a recording without frames names the flag that lists its screens", async () => {
  const output = sample.entries.filter((entry) => entry.type !== "frame");
  const cwd = folder({ "output.dump": encodeRecording(sample.header, output) });
  expect((await runCli(["dump", "output.dump"], { cwd })).stderr).toContain("--screens");
  const listed = await runCli(["dump", "output.dump", "--screens"], { cwd });
  expect(listed).toMatchObject({ stdout: expect.stringContaining("│two"), stderr: "" });
  expect((await dump("a.dump")).stderr).toBe("");
});

test("--at prints as inspect does, in colour on a terminal unless NO_COLOR is set", async () => {
  const screen = Screen.from(sample.snapshots[1]).inspect();
  expect((await dump("a.dump", "--at", "1.5s")).stdout).toBe(`#1 at 1000 (1s)\n${screen}\n`);
  const colorOf = (environment) =>
    Session.open(
      { command: [...CLI, "dump", "a.dump", "--at", "1000"], cwd: folder(), environment },
      async (session) => {
        await session.waitForExit({ deadline: 30_000 });
        const { row, column } = session.screen.findOrThrow("two");
        return session.screen.cell(row, column).foreground?.hex;
      },
    );
  expect(await Promise.all([{}, { NO_COLOR: "1" }].map(colorOf))).toEqual(["#cc6666", undefined]);
});

test("--json is one object with the parts that were asked for", async () => {
  const flags = ["--search", "t.o", "--from", "500ms", "--count", "1", "--at", "2000", "--json"];
  const { stdout, stderr } = await dump("--diff", "a.dump", ...flags);
  const result = JSON.parse(stdout);
  expect(Object.keys(result)).toEqual(["list", "diff", "snapshot"]);
  expect(result).toMatchObject({
    list: [{ index: 1, timestamp: 1000, matches: [{ line: 1, text: "two" }] }],
    diff: [{ from: { index: 1 }, to: { index: 2 } }],
    snapshot: sample.snapshots[2],
  });
  expect(stderr).toContain("stopped after 1 matching frames");
});

test("a change of style alone is visible without colour", async () => {
  const { stdout } = await dump("a.dump", "--diff=2", "--from", "1s", "--context", "0");
  expect(stdout).toContain("row 1, columns 0–2: foreground #b5bd68, was #cc6666");
});

test.each([
  [["--search", "("], "Invalid regular expression"],
  [["--at", "soon"], "Give a timestamp"],
  [["--diff=3"], "from 0 to 2"],
  [["--from", "2s", "--to", "1s"], "is after --to"],
])("%j is bad usage", async (args, message) => {
  const stderr = expect.stringContaining(message);
  expect(await dump("a.dump", ...args)).toMatchObject({ code: 2, stdout: "", stderr });
});

test("a pipe that closes early ends the command quietly", async () => {
  const frames = Array.from({ length: 20_000 }, (_, time) => ({ ...sample.entries[1], time }));
  const cwd = folder({ "long.dump": encodeRecording(sample.header, frames) });
  const { child, done } = startCli(["dump", "long.dump", "--list", "--count", "0"], { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await done).toMatchObject({ code: 0, stderr: "" });
});

test("verify goes through every file, and shows the first frame that differs", async () => {
  const entries = sample.entries.with(2, { ...sample.entries[2], data: Buffer.from("\r\nsix") });
  const flipped = Buffer.from(sample.bytes);
  flipped[flipped.indexOf("one")] ^= 1;
  const files = {
    other: encodeRecording(sample.header, entries),
    flipped,
    cut: sample.bytes.subarray(0, -1),
  };
  const cwd = folder(files);
  const [all, good] = await Promise.all([
    runCli(["verify", ...Object.keys(files), "a.dump"], { cwd }),
    runCli(["verify", "a.dump"], { cwd }),
  ]);
  expect([all.code, good.code]).toEqual([1, 0]);
  expect(all.stdout).toMatch(/^other: frame #1 at 1000 .*\n- 1 │two\n\+ 1 │six\n.*\na\.dump: ok/s);
  expect(all.stderr).toMatch(/flipped: damaged at byte \d+.*\nghostspec: cut: cut short/);
});

testWith("asciinema", "asciinema reads an exported cast", async () => {
  const cwd = folder();
  await runCli(["export", "a.dump", "-o", "a.cast", "--cast-version", "2"], { cwd });
  const environment = { ASCIINEMA_CONFIG_HOME: cwd };
  const command = ["asciinema", "play", "--speed", "100", "a.cast"];
  await Session.open({ command, cwd, environment }, async (session) => {
    expect(await session.waitForExit({ deadline: 30_000 })).toEqual({ code: 0, signal: null });
    expect(session.screen.text).toContain("one\ntwo");
  });
});
