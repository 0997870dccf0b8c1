// Installs the package as users would, outside the checkout, and runs specs against it under each
// runner. With --git it installs from this repository's last commit instead of from a tarball.
// Any other arguments are the names of the projects to check, in place of all.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import {
  checkRunner,
  jest,
  jestEsm,
  jestEsmImport,
  nodeTest,
  nodeTestCommonJs,
  type Runner,
  vitest,
} from "../src/runners/scenario.support.js";
import { checkPackageManagers } from "./package-managers.js";

const root = join(import.meta.dirname, "..");
const samples = join(root, "scripts/user-project");
const scratch = mkdtempSync(join(tmpdir(), "ghostspec-user-"));
const { values, positionals } = parseArgs({
  options: { git: { type: "boolean" } },
  allowPositionals: true,
});
const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const ours = (...names: string[]): string[] =>
  names.map((name) => `${name}@${devDependencies[name]}`);

/** vitest 5 and `--test-update-snapshots` need Node 22. `.ci/run` installs a newer one there. */
const newerNode =
  Number.parseInt(process.versions.node, 10) >= 22
    ? process.execPath
    : join(homedir(), ".cache/ghostspec/node/bin/node");

function run(cwd: string, program: string, ...args: string[]): void {
  console.log(`> ${[program, ...args].join(" ")}`);
  execFileSync(program, args, { cwd, stdio: "inherit" });
}

function tarball(): string {
  run(root, "npm", "pack", "--silent", "--pack-destination", scratch);
  const file = join(scratch, readdirSync(scratch).find((name) => name.endsWith(".tgz")) ?? "");
  run(root, "npx", "publint", "run", file, "--strict");
  run(root, "npx", "attw", file, "--profile", "esm-only", "--quiet");
  run(root, "npx", "attw", file, "--exclude-entrypoints", "vitest", "ink", "monkey", "--quiet");
  return file;
}

const EXPECTS = {
  vitest: 'import { expect } from "vitest"; import "ghostspec/vitest";',
  jest: 'import { expect } from "@jest/globals"; import "ghostspec/jest";',
  "jest-global": 'import "ghostspec/jest";',
  expect: 'import { expect } from "ghostspec/expect";',
};

/** Without skipLibCheck. The extension says whether the sample is CommonJS. */
function checkTypes(project: string, sample: keyof typeof EXPECTS, extension: "mts" | "cts"): void {
  const file = `${sample}.${extension}`;
  writeFileSync(
    join(project, file),
    EXPECTS[sample] + readFileSync(join(samples, "matcher-types.ts")),
  );
  const types = sample === "jest-global" ? "node,jest" : "node";
  const module = extension === "cts" ? "node16" : "nodenext";
  const options = [
    "--strict",
    "--noEmit",
    "--module",
    module,
    "--target",
    "esnext",
    "--types",
    types,
  ];
  console.log(`> tsc ${options.join(" ")} ${file}`);
  const tsc = join(root, "node_modules/.bin/tsc");
  const { status, stdout } = spawnSync(tsc, [...options, file], { cwd: project, encoding: "utf8" });
  const errors = stdout.match(/^.*error TS.*/gm) ?? [];
  // vitest 3.2 clashes with its own @types/chai, with or without us.
  const onlyTheirs = errors.length > 0 && errors.every((line) => line.includes("'containSubset'"));
  assert.ok(status === 0 || onlyTheirs, stdout);
}

/** Each runner gets a fresh directory, with the project's packages. */
async function checkRunners(project: string, runners: Runner[], node?: string): Promise<void> {
  for (const runner of runners) {
    const directory = mkdtempSync(`${project}-`);
    console.log(`> the shared spec, with ${node ?? "node"} ${runner.args.join(" ")}`);
    renameSync(join(project, "node_modules"), join(directory, "node_modules"));
    await checkRunner(directory, runner, node);
    renameSync(join(directory, "node_modules"), join(project, "node_modules"));
  }
}

function checkRefusal(project: string, entry: string, reason: RegExp): void {
  const args = ["--input-type=module", "--eval", `import "ghostspec/${entry}"`];
  assert.match(
    spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" }).stderr,
    reason,
  );
}

async function checkVitest(project: string, node?: string): Promise<void> {
  checkTypes(project, "vitest", "mts");
  await checkRunners(project, [vitest], node);
}

const README_SPEC =
  /^```ts\n(.*?)^```$/ms.exec(readFileSync(join(root, "README.md"), "utf8"))?.[1] ??
  assert.fail("The README has no spec");

const PROJECTS: Record<string, [packages: string[], check: (project: string) => Promise<void>]> = {
  "old-peers": [
    ["react@18", "ink@5", "vitest@2"],
    async (project) => {
      run(project, "npx", "ghostspec", "--version");
      // It starts without the MCP SDK installed, and leaves at the end of its input.
      execFileSync("npx", ["ghostspec", "mcp"], { cwd: project, input: "" });
      checkRefusal(project, "vitest", /needs vitest 3\.2 or newer, and found 2\./);
      checkRefusal(project, "ink", /ghostspec\/ink needs/);
      checkTypes(project, "expect", "mts");
      checkTypes(project, "expect", "cts");
      await checkRunners(project, [nodeTest, nodeTestCommonJs]);
      const args = ["--test-update-snapshots"];
      await checkRunners(project, [{ ...nodeTest, update: { args } }, nodeTestCommonJs], newerNode);
    },
  ],
  "vitest-3.2": [["vitest@3.2"], checkVitest],
  "vitest-4.0": [["vitest@4.0"], checkVitest],
  "vitest-4": [
    ours("vitest", "ink", "react", "@types/react", "@inquirer/prompts"),
    async (project) => {
      await checkVitest(project);
      cpSync(samples, project, { recursive: true });
      run(project, join(root, "node_modules/.bin/tsc"));
      run(project, "npx", "vitest", "run", "vitest.check.ts");
    },
  ],
  "vitest-5": [["vitest@5", "@types/node@24"], (project) => checkVitest(project, newerNode)],
  "jest-29": [
    ["jest@29", "@types/jest@29"],
    async (project) => {
      checkTypes(project, "jest", "cts");
      checkTypes(project, "jest-global", "cts");
      await checkRunners(project, [{ ...jest, concurrent: false }]);
    },
  ],
  "jest-30": [
    ["jest@30", "@types/jest@30"],
    async (project) => {
      checkTypes(project, "jest", "mts");
      checkTypes(project, "jest", "cts");
      checkTypes(project, "jest-global", "cts");
      await checkRunners(project, [jest, jestEsm, jestEsmImport]);
      await checkRunners(project, [jest, jestEsm], newerNode);
    },
  ],
};

try {
  const source = values.git ? `git+${pathToFileURL(root)}` : tarball();
  const names = positionals.length > 0 ? positionals : [...Object.keys(PROJECTS), "managers"];
  if (names.includes("managers") && !values.git) {
    const packages = ours("vitest", "@inquirer/prompts");
    checkPackageManagers({
      tarball: source,
      scratch,
      node: newerNode,
      spec: README_SPEC,
      packages,
    });
  }
  for (const name of names.filter((name) => name !== "managers")) {
    const [packages, check] =
      PROJECTS[name] ?? assert.fail(`The projects are ${Object.keys(PROJECTS)}`);
    const project = join(scratch, name);
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "private": true }');
    const install = ["install", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
    // The peers come first, as in a project that has had them for a while.
    const hasTypes = packages.some((one) => one.startsWith("@types/node@"));
    run(project, "npm", ...install, ...packages, ...(hasTypes ? [] : ours("@types/node")));
    run(project, "npm", ...install, source);
    await check(project).catch((error) => {
      console.error(`The project ${name} failed: ${error.message}`);
      process.exitCode = 1;
    });
    rmSync(project, { recursive: true });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
