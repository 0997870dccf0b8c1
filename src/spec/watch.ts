import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { globSync } from "tinyglobby";
import { unlessThrown } from "../files/unless.js";
import { type Discovery, discover } from "./discover.js";
import type { TestCase } from "./parse-spec.js";
import type { Plan } from "./plan.js";

/** Polling sees a program that a build replaces, and watches no tree as large as a checkout. */
const LOOK_EVERY = 300;

function stampOf(path: string): string {
  // Most arguments are not paths.
  const stats = unlessThrown(() => statSync(path));
  return stats?.isFile() ? `${path} ${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
}

/** The files that the spec names: its program, arguments and what its workspace copies. */
function inputsOf({
  commandFile,
  options: { command = [], cwd = "", workspace },
}: TestCase): string[] {
  const directory = dirname(commandFile);
  const named = command.flatMap((word) => [
    resolve(directory, word),
    resolve(directory, cwd, word),
  ]);
  return [...named, ...(workspace?.from ? [String(workspace.from)] : [])];
}

/** What a workspace copies, hidden files too. A run itself writes to git's files and to its traces. */
function filesIn(directory: string): string[] {
  const ignore = ["**/node_modules/**", "**/.git/**", "**/.ghostspec/**"];
  return globSync("**", { cwd: directory, dot: true, absolute: true, ignore }).sort();
}

function stampAll(paths: readonly string[], copied: ReadonlySet<string | undefined>): string {
  return paths
    .flatMap((path) => (copied.has(path) ? filesIn(path) : path))
    .map(stampOf)
    .join("\n");
}

/**
 * `early` stamps the programs and shared files before the run, so that a build during it is noticed. `late` stamps
 * every named file after the run, since a test may itself write one.
 */
function stampsFor(file: string, { specs, extended }: Plan) {
  const tests = specs.get(file) ?? [];
  const inputs = [...new Set(tests.flatMap(inputsOf))];
  const copied = new Set(tests.map(({ options }) => options.workspace?.from?.toString()));
  const programs = [
    ...new Set(
      tests.map((test) => resolve(dirname(test.commandFile), test.options.command?.[0] ?? "")),
    ),
    ...(extended.get(file) ?? []),
  ];
  return { early: () => programs.map(stampOf).join("\n"), late: () => stampAll(inputs, copied) };
}

export interface Watched {
  plan(discovery: Discovery): Plan;
  run(discovery: Discovery, plan: Plan): Promise<void>;
  /** After each run. No change from then on is missed. */
  watching(): void;
}

/** Runs every spec, and then each again whenever it or a file that it names changes. */
export async function watchSpecs(
  paths: readonly string[],
  watched: Watched,
  signal: AbortSignal,
): Promise<void> {
  const unchanged = new Map<string, () => boolean>();
  for (let first = true; !signal.aborted; first = false) {
    const found = discover(paths);
    const discovery = { ...found, files: found.files.filter((file) => !unchanged.get(file)?.()) };
    if (first || discovery.files.length > 0) {
      const texts = discovery.files.map(stampOf);
      const plan = watched.plan(discovery);
      const stamps = discovery.files.map((file, index) => {
        const { early, late } = stampsFor(file, plan);
        return { file, early, late, text: texts[index], before: early() };
      });
      await watched.run(discovery, plan);
      for (const { file, early, late, text, before } of stamps) {
        const after = late();
        unchanged.set(file, () => stampOf(file) === text && early() === before && late() === after);
      }
      if (!signal.aborted) watched.watching();
    }
    await pause(LOOK_EVERY, undefined, { signal }).catch(() => {});
  }
}
