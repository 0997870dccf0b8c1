// Makes docs/demo.svg from examples/readme-demo/demo.yml, with the built CLI. An argument names
// another file to write.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const cli = join(root, "dist/lib/cli.js");
const output = process.argv[2] ?? join(root, "docs/demo.svg");
const env = {
  ...process.env,
  DEMO_NODE: process.execPath,
  DEMO_CLI: cli,
  GHOSTSPEC_TRACES: "",
  GHOSTSPEC_TRACE_DIR: "",
};
const ghostspec = (...args: string[]) =>
  execFileSync(process.execPath, [cli, ...args], { env, stdio: "inherit" });

const scratch = mkdtempSync(join(tmpdir(), "ghostspec-"));
try {
  const dump = join(scratch, "demo.dump");
  ghostspec("record", join(root, "examples/readme-demo/demo.yml"), "-o", dump);
  ghostspec("export", dump, "-o", output, "--animate", "--window", "--title", "ghostspec");
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
