import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");

/** Installs the built package and the runners in a directory, as a user's project has them. */
export function installIn(directory: string): void {
  const target = join(directory, "node_modules/ghostspec");
  const dependencies = realpathSync(join(ROOT, "node_modules"));
  mkdirSync(target, { recursive: true });
  for (const name of [
    "package.json",
    "dist/lib",
    "dist/cjs",
    "dist/player",
    "dist/pty",
    "wasm",
    "terminfo",
  ]) {
    cpSync(join(ROOT, name), join(target, name), { recursive: true, dereference: true });
  }
  symlinkSync(dependencies, join(target, "node_modules"));
  for (const name of ["vitest", "jest"]) {
    symlinkSync(join(dependencies, name), join(directory, "node_modules", name));
  }
}

/** Without what the runner of our own tests, or CI, has set. */
export function environmentOfUser(): NodeJS.ProcessEnv {
  const ours = /^(VITEST|GHOSTSPEC_(TRACE|UPDATE)|CI$|GITHUB_ACTIONS|FORCE_COLOR)/;
  const inherited = Object.entries(process.env).filter(([name]) => !ours.test(name));
  return { ...Object.fromEntries(inherited), NO_COLOR: "1" };
}

export interface TestOutcome {
  title: string;
  status: string;
  failureMessages: string[];
  meta: Record<string, unknown>;
}

/** Runs the project's specs in a child vitest, outside CI unless `env` says otherwise. */
export async function runVitest(directory: string, args: string[] = [], env = {}) {
  const report = join(directory, "node_modules", `report-${Math.random()}.json`);
  const reporters = ["--reporter=default", "--reporter=json", `--outputFile=${report}`];
  const output = await new Promise<string>((resolve) =>
    execFile(
      process.execPath,
      ["node_modules/vitest/vitest.mjs", "run", ...reporters, ...args],
      { cwd: directory, env: { ...environmentOfUser(), ...env } },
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
