import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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

test("unused goldens are reported, and only an unfiltered -u that passes removes them", async () => {
  const kept = {
    "a.spec.yml": specText(STEADY, {
      one: shot("menu"),
      off: { skip: true, steps: shot("off") },
    }),
    "a.spec.menu.txt": GOLDEN,
    "a.spec.off.txt": GOLDEN,
    "a.spec.notes.txt": "not a screen",
    // Specs that are run only by name.
    "a.spec.ci.yml": specText(STEADY, { one: shot("menu") }),
    "a.spec.ci.menu.txt": GOLDEN,
    "b.spec.json": JSON.stringify({ ...STEADY, tests: [{ name: "one", steps: shot("menu") }] }),
    "b.spec.menu.txt": GOLDEN,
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
  const failing = specText(STEADY, { one: [{ expect: "never" }] });
  for (const text of [failing, "tests: 1"]) {
    writeFileSync(join(cwd, "bad.spec.yml"), text);
    expect((await reportOf(cwd, ["-u"], { WORD: "tea" })).goldens.removed).toEqual([]);
  }
  rmSync(join(cwd, "bad.spec.yml"));
  expect((await reportOf(cwd, ["-u"], { WORD: "tea" })).goldens.removed).toEqual(unused);
  const left = readdirSync(cwd).filter((name) => name !== ".ghostspec");
  expect(left.sort()).toEqual(Object.keys(kept).sort());
});

test("a test that fails stores nothing, also if it fails only at the close or in a later run", async () => {
  const shots = [
    { expect: "Traceback" },
    { expect: { screen: "menu" } },
    { expect: { screen: "new" } },
  ];
  const cwd = scratchDirectory({
    "a.spec.yml": specText(sh("echo Traceback; read x; exit 1"), {
      "a step": [...shots, { expect: { text: "never", timeout: 1 } }],
      "the close": [...shots, { press: "Enter" }],
      "the second run": {
        ...sh("echo Traceback; mkdir once"),
        steps: [...shots, { expect: { exit: 0 } }],
      },
    }),
    "a.spec.menu.txt": GOLDEN,
  });
  const report = await reportOf(cwd, ["-u", "--repeat", "2"]);
  expect(report).toMatchObject({ counts: { failed: 3 }, goldens: { written: [] } });
  expect(readFileSync(join(cwd, "a.spec.menu.txt"), "utf8")).toBe(GOLDEN);
  expect(readdirSync(cwd).filter((name) => name.endsWith(".txt"))).toEqual(["a.spec.menu.txt"]);
});

test("of two tests that run side by side and disagree about a new golden, one fails", async () => {
  const meeting = (own, other) => ({
    ...sh(`echo ${own}; read x; touch ${own}; until [ -e ${other} ]; do sleep 0.01; done`),
    steps: [{ expect: { screen: "menu" } }, { press: "Enter" }, { expect: { exit: 0 } }],
  });
  const tests = { one: meeting("tea", "ale"), two: meeting("ale", "tea") };
  const cwd = scratchDirectory({ "a.spec.yml": specText({ deadline: 30_000 }, tests) });
  const report = await reportOf(cwd, ["--jobs", "2"]);
  expect(Object.values(outcomes(report)).sort()).toEqual([
    expect.stringContaining("another test has just passed with a different screen"),
    "passed",
  ]);
});
