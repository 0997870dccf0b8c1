import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeAtomically } from "./wasm/files.js";

const NAME = "xterm-ghostty";
const SOURCE = `terminfo/${NAME}.terminfo`;

const output = mkdtempSync(join(tmpdir(), "ghostspec-terminfo-"));
try {
  execFileSync("tic", ["-x", "-o", output, SOURCE], { stdio: "inherit" });
  const compiled = readFileSync(join(output, readdirSync(output)[0] ?? "", NAME));
  // Linux files an entry under its first letter, and macOS under that letter's code.
  for (const folder of ["x", "78"]) writeAtomically(join("terminfo", folder, NAME), compiled);
  const digest = createHash("sha256")
    .update(readFileSync(SOURCE, "utf8").replaceAll("\r", ""))
    .digest("hex");
  writeAtomically("terminfo/source.sha256", `${digest}\n`);
} finally {
  rmSync(output, { recursive: true, force: true });
}
