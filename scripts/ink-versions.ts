// Runs the Ink tests on other major versions of Ink, in a copy of the checkout.
// Usage: ink-versions.ts [--node=path] [majors]. Ink 7 and 8 need Node 22 or later.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";

const ROOT = resolve(import.meta.dirname, "..");
const COPIED =
  "examples package.json schema scripts src terminfo tsconfig.json vitest.config.ts wasm";
const TESTS = [
  ["src/ink", "examples/ink.test.tsx"],
  [
    "src/session/child/child.test.ts",
    "src/tracking/programs.test.ts",
    "src/checks/scrollback.test.ts",
    "-t",
    "Ink",
  ],
];

const { values, positionals } = parseArgs({
  options: { node: { type: "string", default: process.execPath } },
  allowPositionals: true,
});
const node = resolve(values.node);
const majors = positionals.length > 0 ? positionals : ["6", "7", "8"];
const wrong = majors.find((major) => !/^\d+$/.test(major));
if (wrong) throw new Error(`Give major versions of Ink, such as 7 8, not ${wrong}`);

const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };

function testOn(major: string, folder: string): void {
  // Node looks for packages upwards: first among the new Ink's, and then among the checkout's.
  const packages = join(folder, "ink");
  const project = join(packages, "project");
  mkdirSync(project, { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  writeFileSync(join(packages, "package.json"), "{}");
  const install = ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", [...install, `ink@${major}`, "react", "ink-text-input"], {
    cwd: packages,
    env,
    stdio: "inherit",
  });
  for (const name of COPIED.split(" "))
    cpSync(join(ROOT, name), join(project, name), { recursive: true, dereference: true });

  const versionOfInk = 'require(path.join(require.resolve("ink"), "../../package.json")).version';
  const version = execFileSync(node, ["-p", versionOfInk], { cwd: project, encoding: "utf8" });
  if (!version.startsWith(`${major}.`)) throw new Error(`The tests would get Ink ${version}`);
  console.log(`Ink ${version}`);
  const vitest = [join(ROOT, "node_modules/vitest/vitest.mjs"), "run", "--maxWorkers=1"];
  for (const filters of TESTS)
    execFileSync(node, [...vitest, ...filters], { cwd: project, env, stdio: "inherit" });
}

for (const major of majors) {
  const folder = mkdtempSync(join(tmpdir(), "ghostspec-ink-"));
  try {
    testOn(major, folder);
  } catch (error) {
    console.error(`Failed on Ink ${major}: ${(error as Error).message}`);
    process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
