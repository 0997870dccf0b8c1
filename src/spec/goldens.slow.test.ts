import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { GOLDEN, STEADY, shot } from "./goldens.support.js";
import { outcomes, reportOf, sh, specText } from "./spec.support.js";

test("-u fails tests that disagree about one golden, and gives each size its own", async () => {
  const { columns, rows, ...program } = STEADY;
  const cwd = scratchDirectory({
    "a.spec.yml": specText(STEADY, {
      one: shot("menu"),
      two: { env: { WORD: "ale" }, steps: shot("menu") },
    }),
    "a.spec.menu.txt": GOLDEN,
    "b.spec.yml": specText({ ...program, sizes: ["12x1", "20x2"] }, { sized: shot("menu") }),
  });
  expect(await reportOf(cwd, ["-u", "--jobs", "1"], { WORD: "tea" })).toMatchObject({
    counts: { passed: 3, failed: 1 },
    goldens: { written: ["b.spec.menu.12x1.txt", "b.spec.menu.20x2.txt"] },
  });
});

test("unused goldens are reported, and only an unfiltered -u removes them", async () => {
  const kept = {
    "a.spec.yml": specText(STEADY, {
      one: shot("menu"),
      early: [{ expect: "never" }, ...shot("late")],
      off: { skip: true, steps: shot("off") },
    }),
    "a.spec.menu.txt": GOLDEN,
    "a.spec.late.txt": GOLDEN,
    "a.spec.off.txt": GOLDEN,
    "a.spec.notes.txt": "not a screen",
    "bad.spec.yml": "tests: 1",
    "bad.spec.menu.txt": GOLDEN,
    "other.txt": GOLDEN,
  };
  const unused = ["a.spec.old.txt", "gone.spec.menu.txt"];
  const cwd = scratchDirectory({
    ...kept,
    ...Object.fromEntries(unused.map((name) => [name, GOLDEN])),
  });
  for (const args of [[], ["-u", "-t", "one"], ["-u", "--shard", "1/1"]]) {
    expect((await reportOf(cwd, args, { WORD: "tea" })).goldens).toEqual({
      written: [],
      unused,
      changed: [],
      removed: [],
    });
  }
  expect((await reportOf(cwd, ["-u"], { WORD: "tea" })).goldens.removed).toEqual(unused);
  expect(readdirSync(cwd).sort()).toEqual(Object.keys(kept).sort());
});

test("a screen that shows the workspace's path is not stored until that is masked", async () => {
  const steps = (check) => [{ expect: { exit: 0 } }, { expect: check }];
  const cwd = scratchDirectory({
    "a.spec.yml": specText(
      { ...sh("pwd"), workspace: {}, columns: 200 },
      { bare: steps({ screen: "bare" }), masked: steps({ screen: "masked", mask: { row: 0 } }) },
    ),
  });
  const report = await reportOf(cwd);
  expect(outcomes(report)).toEqual({
    bare: expect.stringContaining("The workspace's path differs in each run"),
    masked: "passed",
  });
  expect(report.goldens.written).toEqual(["a.spec.masked.txt"]);
});
