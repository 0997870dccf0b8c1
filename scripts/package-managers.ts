// Installs the package with the current npm, pnpm and Yarn, each as it comes, and runs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

const MAX_MEGABYTES = 30;

/** How each adds a package, and runs a package's command. */
const MANAGERS = {
  npm: { add: ["install", "--no-audit", "--no-fund"], exec: ["exec", "--no", "--"] },
  pnpm: { add: ["add"], exec: ["exec"] },
  yarn: { add: ["add"], exec: ["run"] },
};

const YAML_SPEC = `command: [sh, -c, "tput colors; read line"]
tests: [{ name: runs, steps: [{ expect: "256" }] }]
`;

interface Setting {
  tarball: string;
  scratch: string;
  /** One that all three run on. */
  node: string;
  /** A spec for vitest, and the packages that it imports. */
  spec: string;
  packages: string[];
}

export function checkPackageManagers({ tarball, scratch, node, spec, packages }: Setting): void {
  const tools = join(scratch, "managers");
  const PATH = [join(tools, "node_modules/.bin"), dirname(node), process.env.PATH].join(delimiter);
  const run = (
    cwd: string,
    program: string,
    args: string[],
    env = { ...process.env, PATH },
  ): string => {
    console.log(`> ${program} ${args.join(" ")}`);
    return execFileSync(program, args, {
      cwd,
      env,
      encoding: "utf8",
      timeout: 300_000,
      stdio: ["ignore", "pipe", "inherit"],
    });
  };
  const project = (name: string): string => {
    mkdirSync(join(scratch, name));
    writeFileSync(join(scratch, name, "package.json"), '{ "private": true }');
    return join(scratch, name);
  };
  run(project("managers"), "npm", [...MANAGERS.npm.add, "npm", "pnpm", "@yarnpkg/cli-dist"]);

  // As for a project in Go or Python, which has no package.json.
  const bare = join(scratch, "bare");
  mkdirSync(bare);
  writeFileSync(join(bare, "a.spec.yml"), YAML_SPEC);
  run(bare, "npm", ["exec", "--yes", `--package=${tarball}`, "--", "ghostspec", "test"]);

  for (const [name, { add, exec }] of Object.entries(MANAGERS)) {
    const cwd = project(name);
    // Yarn reads none of npm's settings.
    const registry = run(cwd, "npm", ["config", "get", "registry"]).trim();
    writeFileSync(join(cwd, ".yarnrc.yml"), `npmRegistryServer: ${JSON.stringify(registry)}\n`);
    // npm then fails on any script of which it would warn, ours or a dependency's.
    const strict = name === "npm" ? ["--strict-allow-scripts"] : [];
    run(cwd, name, [...add, ...strict, `ghostspec@file:${tarball}`]);
    if (name === "npm") {
      const lock = readFileSync(join(cwd, "package-lock.json"), "utf8");
      const scripted = Object.entries<{ hasInstallScript?: true }>(JSON.parse(lock).packages);
      assert.deepEqual(
        scripted.filter(([, entry]) => entry.hasInstallScript),
        [],
      );
      const megabytes = Number.parseInt(run(cwd, "du", ["-sm", "node_modules"]), 10);
      console.log(`An install takes ${megabytes} MB`);
      assert.ok(megabytes <= MAX_MEGABYTES, `An install may take ${MAX_MEGABYTES} MB`);
    }
    writeFileSync(join(cwd, "a.spec.yml"), YAML_SPEC);
    run(cwd, name, [...exec, "ghostspec", "test"]);
    // Vite does not support Plug'n'Play.
    appendFileSync(join(cwd, ".yarnrc.yml"), "nodeLinker: node-modules\n");
    run(cwd, name, [...add, ...packages]);
    writeFileSync(join(cwd, "readme.test.ts"), spec);
    run(cwd, name, [...exec, "vitest", "run", "readme.test.ts"]);
  }
}
