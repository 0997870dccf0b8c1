import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");

/** Installs the built package and vitest in a directory, as a user's project has them. */
export function installIn(directory: string): void {
  const target = join(directory, "node_modules/ghostspec");
  const dependencies = realpathSync(join(ROOT, "node_modules"));
  mkdirSync(target, { recursive: true });
  for (const name of ["package.json", "dist/lib", "dist/player", "wasm", "terminfo"]) {
    cpSync(join(ROOT, name), join(target, name), { recursive: true, dereference: true });
  }
  symlinkSync(dependencies, join(target, "node_modules"));
  symlinkSync(join(dependencies, "vitest"), join(directory, "node_modules/vitest"));
}

export interface TestOutcome {
  title: string;
  status: string;
  failureMessages: string[];
  meta: Record<string, unknown>;
}

/** Runs the project's specs in a child vitest, outside CI unless `env` says otherwise. */
export async function runVitest(directory: string, args: string[] = [], env = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VITEST|GHOSTSPEC_TRACE|CI$|GITHUB_ACTIONS|FORCE_COLOR)/.test(name),
  );
  const report = join(directory, "node_modules", `report-${Math.random()}.json`);
  const reporters = ["--reporter=default", "--reporter=json", `--outputFile=${report}`];
  const output = await new Promise<string>((resolve) =>
    execFile(
      process.execPath,
      ["node_modules/vitest/vitest.mjs", "run", ...reporters, ...args],
      { cwd: directory, env: { ...Object.fromEntries(inherited), NO_COLOR: "1", ...env } },
      (_, stdout, stderr) => resolve(stdout + stderr),
    ),
  );
  const { testResults, snapshot } = JSON.parse(readFileSync(report, "utf8"));
  const outcomes: TestOutcome[] = testResults.flatMap(
    (file: { assertionResults: TestOutcome[] }) => file.assertionResults,
  );
  if (outcomes.length === 0) throw new Error(`vitest ran no test:\n${output}`);
  const tests = Object.fromEntries(outcomes.map((outcome) => [outcome.title, outcome]));
  return { output, outcomes, tests, snapshot };
}
