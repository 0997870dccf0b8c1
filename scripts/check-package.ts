// Installs the package as a user would, outside the checkout, and runs a spec against it.
// With --git it installs from this repository's last commit instead of from a tarball.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const root = join(import.meta.dirname, "..");
const project = mkdtempSync(join(tmpdir(), "ghostspec-user-"));

function run(cwd: string, program: string, ...args: string[]): void {
  console.log(`> ${[program, ...args].join(" ")}`);
  execFileSync(program, args, { cwd, stdio: "inherit" });
}

function tarball(): string {
  run(root, "npm", "pack", "--silent", "--pack-destination", project);
  const file = join(project, readdirSync(project).find((name) => name.endsWith(".tgz")) ?? "");
  run(root, "npx", "publint", "run", file, "--strict");
  run(root, "npx", "attw", file, "--profile", "esm-only");
  return file;
}

try {
  const source = process.argv.includes("--git") ? `git+${pathToFileURL(root)}` : tarball();
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const tools = ["vitest", "typescript", "@types/node", "ink", "react", "@types/react"].map(
    (name) => `${name}@${devDependencies[name]}`,
  );
  cpSync(join(root, "scripts/user-project"), project, { recursive: true });
  run(project, "npm", "install", "--prefer-offline", "--no-audit", source, ...tools, "jest@30");
  run(project, "npx", "tsc");
  run(project, "npx", "vitest", "run", "vitest.check.ts");
  run(project, process.execPath, "--test", "node.check.js");
  run(project, process.execPath, "--experimental-vm-modules", "node_modules/jest/bin/jest.js");
  run(project, "npx", "ghostspec", "--version");
} finally {
  rmSync(project, { recursive: true, force: true });
}
