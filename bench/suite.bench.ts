// The wall time of 200 specs of five programs: `ghostspec test`, and tuistory under vitest, both
// at their defaults.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { interleave, milliseconds, report, scaled } from "./measure.js";
import { loadTuistory } from "./peers.js";
import { type Driver, SPECS, type Spec } from "./suite-specs.js";

const ROOT = join(import.meta.dirname, "..");
const FILES = scaled(40);
const COUNT = FILES * Object.keys(SPECS).length;

/** Runs the spec on a driver that only writes down what it is told. */
async function written<Step>(
  spec: Spec,
  write: { [Name in keyof Driver]: (...args: Parameters<Driver[Name]>) => Step },
): Promise<Step[]> {
  const steps: Step[] = [];
  await spec.run({
    waitFor: async (pattern) => steps.push(write.waitFor(pattern)),
    type: async (text) => void steps.push(write.type(text)),
    press: async (key) => void steps.push(write.press(key)),
  });
  return steps;
}

async function inYaml([name, spec]: [string, Spec]): Promise<object> {
  const steps = await written<object>(spec, {
    waitFor: (text) => ({ expect: typeof text === "string" ? text : { regex: text.source } }),
    type: (type) => ({ type }),
    press: (press) => ({ press }),
  });
  return { name, command: spec.command, environment: spec.environment, steps };
}

async function inTuistory([name, spec]: [string, Spec]): Promise<string> {
  const quote = JSON.stringify;
  const calls = await written(spec, {
    waitFor: (text) => `waitForText(${typeof text === "string" ? quote(text) : `${text}m`})`,
    type: (text) => `type(${quote(text)})`,
    press: (key) => `press(${quote(key.toLowerCase())})`,
  });
  const [command, ...args] = spec.command;
  return `test(${quote(name)}, async () => {
  const session = await launchTerminal(${quote({ command, args, env: spec.environment })});
  try {
    ${calls.map((call) => `await session.${call};`).join("\n    ")}
  } finally {
    session.close();
  }
}, 60_000);
`;
}

await loadTuistory();
const project = mkdtempSync(join(tmpdir(), "ghostspec-bench-"));
const node = (...args: string[]): string =>
  execFileSync(process.execPath, args, {
    cwd: project,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
    stdio: "pipe",
  });

function expectAllPassed(passed: number): void {
  if (passed !== COUNT) throw new Error(`${passed} of ${COUNT} specs passed`);
}

const ghostspec =
  (...flags: string[]) =>
  (): void =>
    expectAllPassed(
      JSON.parse(node(join(ROOT, "dist/lib/cli.js"), "test", "--json", ...flags)).counts.passed,
    );

try {
  const modules = join(project, "node_modules");
  mkdirSync(modules);
  symlinkSync(join(ROOT, "node_modules/vitest"), join(modules, "vitest"));
  symlinkSync(join(ROOT, "bench/peers/node_modules/tuistory"), join(modules, "tuistory"));
  const specs = Object.entries<Spec>(SPECS);
  const yaml = stringify({ tests: await Promise.all(specs.map(inYaml)) });
  const imports = 'import { launchTerminal } from "tuistory";\nimport { test } from "vitest";\n';
  const script = imports + (await Promise.all(specs.map(inTuistory))).join("");
  for (let file = 0; file < FILES; file++) {
    writeFileSync(join(project, `${file}.spec.yml`), yaml);
    writeFileSync(join(project, `${file}.test.mjs`), script);
  }
  const vitest = [join(modules, "vitest/vitest.mjs"), "run", "--reporter=json"];
  const times = await interleave(
    {
      ghostspec: ghostspec(),
      "a job a core": ghostspec("--jobs", String(availableParallelism())),
      tuistory: () => expectAllPassed(JSON.parse(node(...vitest)).numPassedTests),
    },
    1,
    0,
  );
  const speed = times.tuistory / times.ghostspec;
  report("200 mixed specs: speed against tuistory", speed, { atLeast: 3 }, milliseconds(times));
} finally {
  rmSync(project, { recursive: true, force: true });
}
