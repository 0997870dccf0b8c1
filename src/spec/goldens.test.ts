import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { slowTest } from "../programs.support.js";
import { GOLDEN, STEADY, shot } from "./goldens.support.js";
import { outcomes, reportOf, specText } from "./spec.support.js";

slowTest(
  "a golden is missing in CI, stored elsewhere, compared, and changed only by -u",
  async () => {
    const cwd = scratchDirectory({ "a.spec.yml": specText(STEADY, { one: shot("menu") }) });
    const path = join(cwd, "a.spec.menu.txt");
    const missing = await reportOf(cwd, [], { WORD: "tea", CI: "true" });
    expect([missing.code, outcomes(missing).one, existsSync(path)]).toEqual([
      1,
      expect.stringContaining("is missing"),
      false,
    ]);
    expect(await reportOf(cwd, [], { WORD: "tea" })).toMatchObject({
      code: 0,
      goldens: { written: ["a.spec.menu.txt"] },
    });
    expect(readFileSync(path, "utf8")).toBe(GOLDEN);

    writeFileSync(path, `\ufeff${GOLDEN.replaceAll("\n", " \r\n")}\r\n`);
    expect(await reportOf(cwd, [], { WORD: "tea", CI: "true" })).toMatchObject({ code: 0 });
    const changed = await reportOf(cwd, [], { WORD: "ale" });
    expect(outcomes(changed).one).toContain("does not match");
    expect([missing, changed].map(({ stderr }) => stderr.includes("-u stores it"))).toEqual([
      false,
      true,
    ]);
    expect(await reportOf(cwd, ["-u"], { WORD: "ale" })).toMatchObject({ code: 0 });
    expect(readFileSync(path, "utf8")).toBe(GOLDEN.replaceAll("tea", "ale"));
  },
);
