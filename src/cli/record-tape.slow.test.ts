import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { ROOT, scratchDirectory } from "../files.support.js";
import { Screen } from "../index.js";
import { testWith } from "../programs.support.js";
import { Recording } from "../recording/index.js";
import { runCli } from "./cli.support.js";

function project(tape) {
  const cwd = scratchDirectory();
  if (tape) writeFileSync(join(cwd, "a.tape"), tape);
  const record = (...args) => runCli(["record", ...args], { cwd });
  const frames = async (name = "a.dump") => [
    ...(await Recording.open(join(cwd, name))).snapshots(),
  ];
  return { cwd, record, frames };
}

const linesOf = (frame) => Screen.from(frame).text.trimEnd().split("\n");

test("the example writes its pictures, and is a test of its screens", async () => {
  const { cwd, record, frames } = project();
  const tape = join(cwd, "sort.tape");
  cpSync(join(ROOT, "examples/tape/sort.tape"), tape);
  expect(await record("sort.tape")).toMatchObject({ code: 0 });
  expect(linesOf((await frames("sort.dump")).at(-1))).toEqual([
    "> list | sort",
    "apple",
    "fig",
    "pear",
    ">",
  ]);
  expect(new GifReader(readFileSync(join(cwd, "sort.gif"))).numFrames()).toBeGreaterThan(11);
  expect(readFileSync(join(cwd, "sorted.png")).subarray(1, 4).toString()).toBe("PNG");

  expect(await record("--check", "sort.tape")).toMatchObject({ code: 0 });
  writeFileSync(tape, readFileSync(tape, "utf8").replace("fig", "kiwi"));
  expect(await record("--check", "sort.tape")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("kiwi"),
  });
});

test("Sleep waits for the program, and times follow the tape", async () => {
  const { cwd, record, frames } =
    project(`Output all.txt Output frames/ Set PlaybackSpeed 2 Set FontSize 10
    Hide Type "f() { sleep 0.9; echo late; }; clear" Enter Show
    Type@1s "f" Enter@200ms Sleep 3`);
  expect(await record("a.tape")).toMatchObject({ code: 0 });
  const shown = await frames();
  expect(shown.slice(0, 3).map((frame) => [frame.timestamp, ...linesOf(frame)])).toEqual([
    [0, ">"],
    [500, "> f"],
    [600, "> f", "late", ">"],
  ]);
  expect(shown.at(-1).timestamp).toBe(2100);
  expect(readdirSync(join(cwd, "frames"))).toHaveLength(shown.length);
  expect(readFileSync(join(cwd, "all.txt"), "utf8")).toMatch(/^> f\n+─{80}\n> f\nlate/m);
});

for (const shell of ["bash", "zsh", "fish"]) {
  testWith(shell, `Wait waits for ${shell}'s prompt`, async () => {
    const { record, frames } = project(
      `Set Shell ${shell} Set TypingSpeed 0 Env WORD late Type "sleep 0.7; echo $WORD" Enter Wait`,
    );
    expect(await record("a.tape")).toMatchObject({ code: 0 });
    expect(linesOf((await frames()).at(-1)).slice(-2)).toEqual(["late", ">"]);
  });
}

test.each([
  [
    "Output a.gif\nWait+Screen@200ms /never/",
    /a\.tape:2:1: .*\nExpected the screen to match \/never\//,
  ],
  ["Output a.gif\nRequire no-such", /a\.tape:2:9: the tape requires "no-such"/],
  ["Output a.gif\nOutput a.avi\nUp", /a\.tape:2:8: an output ends in/],
])("%j fails at its line, and writes no picture", async (tape, message) => {
  const { cwd, record } = project(tape);
  expect(await record("a.tape")).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  expect(existsSync(join(cwd, "a.gif"))).toBe(false);
});
