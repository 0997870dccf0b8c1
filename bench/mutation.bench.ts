// How many seeded bugs plain specs catch. GHOSTSPEC_ROOT names another build to try, with its node_modules.
import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { report, TINY } from "./measure.js";
import { BUGS, GRAVE_KINDS, KINDS, PROGRAMS } from "./mutation/bugs.js";

const root = resolve(process.env.GHOSTSPEC_ROOT ?? join(import.meta.dirname, ".."));
const sources = join(import.meta.dirname, "mutation");
const project = mkdtempSync(join(tmpdir(), "mutation-"));

/** Each run has a process to itself, since a bug may spoil the one that it is in. */
function verdictOf(program: keyof typeof PROGRAMS, source: string): string {
  const file = join(project, PROGRAMS[program]);
  writeFileSync(file, source);
  const { output } = spawnSync(process.execPath, ["specs.mjs", program, file], {
    cwd: project,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    encoding: "utf8",
    timeout: 120_000,
  });
  const [, , stderr, verdict] = output;
  if (!verdict) throw new Error(`The spec of ${program} gave no verdict\n${stderr}`);
  return verdict;
}

const results: { kind: string; caught: boolean }[] = [];
try {
  mkdirSync(join(project, "node_modules"));
  symlinkSync(root, join(project, "node_modules/ghostspec"));
  for (const name of ["ink", "react", "@clack"])
    symlinkSync(join(root, "node_modules", name), join(project, "node_modules", name));
  cpSync(join(sources, "specs.mjs"), join(project, "specs.mjs"));

  for (const program of Object.keys(PROGRAMS) as (keyof typeof PROGRAMS)[]) {
    const source = readFileSync(join(sources, PROGRAMS[program]), "utf8");
    const control = verdictOf(program, source);
    if (control !== "passed") throw new Error(`With no bug, the spec of ${program} ${control}`);
    for (const [index, [kind, name, right, wrong]] of BUGS[program].entries()) {
      const parts = source.split(right);
      if (parts.length !== 2)
        throw new Error(`${program}: "${name}" fits ${parts.length - 1} places`);
      if (TINY && index > 0) continue;
      const verdict = verdictOf(program, parts.join(wrong));
      results.push({ kind, caught: verdict !== "passed" });
      console.log(
        `  ${program}, ${name}: ${verdict === "passed" ? "MISSED" : verdict.slice(0, 130)}`,
      );
    }
  }
} finally {
  rmSync(project, { recursive: true, force: true });
}

for (const kind of KINDS) {
  const bugs = results.filter((result) => result.kind === kind);
  if (bugs.length === 0) continue;
  const caught = bugs.filter((bug) => bug.caught).length;
  const atLeast = GRAVE_KINDS.some((grave) => grave === kind) ? 100 : 0;
  const share = (100 * caught) / bugs.length;
  report(`Bugs caught: ${kind}`, share, { atLeast, unit: "%" }, `${caught} of ${bugs.length}`);
}
