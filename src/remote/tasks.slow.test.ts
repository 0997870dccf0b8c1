// RUNS=20 is the full measure of whether a saved spec is steady.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { runCli } from "../cli/cli.support.js";
import { scratchDirectory } from "../files.support.js";
import { testWith } from "../programs.support.js";
import { installIn, runVitest } from "../runners/project.support.js";
import { command, PATIENCE } from "./sessions.support.js";
import { TASKS } from "./tasks.support.js";

const RUNS = Number(process.env.RUNS ?? 2);
const env = { PASSWORD: "correct horse" };

vi.setConfig({ testTimeout: 180_000 + RUNS * 30_000 });

for (const [name, task] of Object.entries(TASKS)) {
  testWith(
    task.needs,
    `${name}: the saved specs pass, and fail once the program is changed`,
    async () => {
      const { cwd, done, json } = command();
      const [start, tools] = [join(cwd, "start"), scratchDirectory()];
      mkdirSync(start);
      const program = task.prepare(start, tools);
      await task.drive(
        done,
        await done("open", "--workspace", "start", "--timeout", `${PATIENCE}`, "--", ...program),
      );
      for (const file of ["a.spec.yml", "a.test.ts"]) {
        await json("save", file);
        expect(readFileSync(join(cwd, file), "utf8")).not.toMatch(/sleep|setTimeout|horse/);
      }
      installIn(cwd);
      const source = readFileSync(join(cwd, "a.test.ts"), "utf8");
      for (let run = 1; run < RUNS; run++) writeFileSync(join(cwd, `a${run}.test.ts`), source);

      const yaml = await runCli(["test", "a.spec.yml", "--json", "--repeat", `${RUNS}`], {
        cwd,
        env,
      });
      expect(JSON.parse(yaml.stdout).tests, yaml.stderr).toMatchObject([
        { runs: RUNS, failures: 0 },
      ]);
      const typed = await runVitest(cwd, ["--maxWorkers=1"], env);
      expect(
        typed.outcomes.map(({ status }) => status),
        typed.output,
      ).toEqual(Array(RUNS).fill("passed"));

      task.change(start, tools);
      for (const file of ["a.spec.yml", "a.test.ts"]) {
        const text = readFileSync(join(cwd, file), "utf8");
        writeFileSync(join(cwd, file), text.replace(`deadline: ${PATIENCE}`, "deadline: 5000"));
      }
      const [broken, brokenTyped] = await Promise.all([
        runCli(["test", "a.spec.yml"], { cwd, env }),
        runVitest(cwd, ["a.test.ts"], env),
      ]);
      expect(broken.code).toBe(1);
      expect(broken.stdout + broken.stderr).toMatch(/step (?!1 )\d+ failed: expect/);
      expect(brokenTyped.outcomes).toMatchObject([
        { status: "failed", failureMessages: [expect.stringContaining("Expected")] },
      ]);
    },
  );
}
