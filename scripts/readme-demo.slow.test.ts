import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { ROOT, scratchDirectory } from "../src/files.support.js";
import { testWith } from "../src/programs.support.js";

testWith("bash", "docs/demo.svg is what scripts/readme-demo.ts makes today", async () => {
  const fresh = join(scratchDirectory(), "demo.svg");
  await promisify(execFile)(
    process.execPath,
    ["--import", "tsx", "scripts/readme-demo.ts", fresh],
    { cwd: ROOT },
  );
  expect(readFileSync(fresh, "utf8")).toBe(readFileSync(join(ROOT, "docs/demo.svg"), "utf8"));
});
