// `ghostspec test` beside the same specs under vitest, and a scripted demo from YAML to GIF.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { interleave, milliseconds, report, scaled } from "./measure.js";

const ROOT = join(import.meta.dirname, "..");
const CLI = join(ROOT, "dist/lib/cli.js");
const VITEST = join(ROOT, "node_modules/vitest/vitest.mjs");
const TESTS_PER_FILE = 20;
const FEW = TESTS_PER_FILE * scaled(10);
const MANY = TESTS_PER_FILE * scaled(100);
const COMMAND = ["sh", "-c", 'printf "Name? "; read name; echo "Hello $name"'];

const project = mkdtempSync(join(tmpdir(), "ghostspec-bench-"));
const write = (name: string, text: string): void => writeFileSync(join(project, name), text);
const node = (...args: string[]): string =>
  execFileSync(process.execPath, args, {
    cwd: project,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 26,
  });

const VITEST_FILE = `import { Session } from "ghostspec";
import "ghostspec/vitest";
import { expect, test } from "vitest";
for (let index = 0; index < ${TESTS_PER_FILE}; index++) {
  test("greets " + index, () =>
    Session.open({ command: ${JSON.stringify(COMMAND)} }, async (session) => {
      await expect(session).toShow("Name?");
      await session.type("Ada\\n");
      await expect(session).toShow("Hello Ada");
      await expect(session).not.toShow("Error");
      await expect(session).toExitWith(0);
    }));
}
`;

function writeSuite(name: string, count: number): void {
  mkdirSync(join(project, name));
  const steps = [
    { expect: "Name?" },
    { type: "Ada\n" },
    { expect: "Hello Ada" },
    { expect: { not: "Error" } },
    { expect: { exit: 0 } },
  ];
  const tests = Array.from({ length: TESTS_PER_FILE }, (_, index) => ({
    name: `greets ${index}`,
    steps,
  }));
  for (let file = 0; file < count / TESTS_PER_FILE; file++) {
    write(
      `${name}/${file}.spec.yml`,
      stringify({ command: COMMAND, tests }, { aliasDuplicateObjects: false }),
    );
    write(`${name}/${file}.test.mjs`, VITEST_FILE);
  }
}

/** Gives the most memory that the command held, in MB. */
function runYaml(suite: string, count: number): number {
  const { counts } = JSON.parse(node("--import", "./peak.mjs", CLI, "test", "--json", suite));
  if (counts.passed !== count) throw new Error(`${counts.passed} of ${count} specs passed`);
  return Number(readFileSync(join(project, "peak"), "utf8")) / 1024;
}

async function specs(): Promise<void> {
  mkdirSync(join(project, "node_modules"));
  symlinkSync(ROOT, join(project, "node_modules/ghostspec"));
  symlinkSync(join(ROOT, "node_modules/vitest"), join(project, "node_modules/vitest"));
  // As when it is installed, vitest is to load the package and not transform it.
  write(
    "vitest.config.mjs",
    "export default { test: { server: { deps: { external: [/dist\\/lib/] } } } };",
  );
  write(
    "peak.mjs",
    'import { writeFileSync } from "node:fs";\nprocess.on("exit", () => writeFileSync("peak", String(process.resourceUsage().maxRSS)));',
  );
  writeSuite("few", FEW);
  writeSuite("many", MANY);
  const peak = { few: 0, many: 0 };
  const small = await interleave(
    {
      yaml: () => Object.assign(peak, { few: runYaml("few", FEW) }),
      vitest: () => node(VITEST, "run", "--dir", "few"),
    },
    3,
    0,
  );
  report(
    "200 specs in YAML, against vitest",
    small.yaml / small.vitest,
    { atMost: 1 },
    milliseconds(small),
  );
  const large = await interleave(
    { yaml: () => Object.assign(peak, { many: runYaml("many", MANY) }) },
    1,
    0,
  );
  report(
    "2,000 specs against 200: time",
    large.yaml / small.yaml,
    { atMost: 11 },
    milliseconds(large),
  );
  const memory = `${peak.many.toFixed(0)} MB and ${peak.few.toFixed(0)} MB`;
  report("2,000 specs against 200: peak memory", peak.many / peak.few, { atMost: 1.5 }, memory);
}

/** Ten commands of 25 keys at 80 ms, each with a pause of a second. */
async function demo(): Promise<void> {
  const steps = Array.from({ length: scaled(10) }, (_, index) => [
    { type: `seq ${index}01 ${index}40 | pr -8 -a -t\n` },
    { expect: `${index || ""}39` },
    { sleep: "1s" },
  ]).flat();
  write("demo.yml", stringify({ shell: "bash", typingSpeed: 80, steps }));
  const times = await interleave(
    {
      record: () => node(CLI, "record", "demo.yml"),
      gif: () => node(CLI, "export", "demo.dump", "-o", "demo.gif"),
    },
    1,
    0,
  );
  const length = JSON.parse(
    node(CLI, "dump", "demo.dump", "--list", "--count", "0", "--json"),
  ).list.at(-1).timestamp;
  const work = `A ${(length / 1000).toFixed(0)} s demo, recorded and made a GIF, against its length`;
  report(work, (times.record + times.gif) / length, { atMost: 0.33 }, milliseconds(times));
}

try {
  await specs();
  await demo();
} finally {
  rmSync(project, { recursive: true, force: true });
}
