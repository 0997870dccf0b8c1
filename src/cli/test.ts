import { lstatSync, rmSync, statSync, truncateSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { InvalidArgumentError } from "commander";
import { writeFileAtomically } from "../files/atomic-write.js";
import { onFile } from "../files/errors.js";
import { removeLeftovers } from "../files/leftovers.js";
import { kindMatching, refuseOtherKind } from "../files/own-kind.js";
import { counted } from "../model/wording.js";
import { type Discovery, discover } from "../spec/discover.js";
import { type Filters, type Plan, planRun } from "../spec/plan.js";
import { annotations, withoutCommands } from "../spec/reporters/github.js";
import { writeRunPage } from "../spec/reporters/page.js";
import { failureBlocks, resultLines, summaryLines, updateBlocks } from "../spec/reporters/text.js";
import type { Report } from "../spec/results.js";
import type { Reviewer } from "../spec/review.js";
import { runSpecs } from "../spec/run-specs.js";
import { watchSpecs } from "../spec/watch.js";
import { defineCommand, wholeNumberOption } from "./define-command.js";
import { EXIT, note, UsageError, warn } from "./errors.js";
import { print, useColor } from "./output.js";
import { progress } from "./progress.js";

interface Options {
  update?: true;
  review?: true;
  keep?: true;
  testNamePattern?: RegExp;
  jobs?: number;
  shard?: Filters["shard"];
  repeat?: number;
  junit?: string;
  json?: true;
  watch?: true;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const MAX_JOBS = 256;
const PROGRESS_EVERY = 100;
const JUNIT = kindMatching("a JUnit report", /^[^<]*(<[?!][^>]*>\s*)*<testsuite/);

function patternOption(text: string): RegExp {
  try {
    return new RegExp(text);
  } catch (error) {
    throw new InvalidArgumentError(`${(error as Error).message}.`);
  }
}

function shardOption(text: string): Filters["shard"] {
  const [index = 0, count = 0] = /^\d+\/\d+$/.test(text) ? text.split("/").map(Number) : [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Give it as 1/3, 2/3 or 3/3.");
}

const isOn = (name: string): boolean => !["", "0", "false"].includes(process.env[name] ?? "");

/** With `--json`, stdout holds nothing else. */
const say = async (text: string, { json }: Options): Promise<void> =>
  json ? note(text) : print(text);

async function printReport(report: Report, options: Options): Promise<void> {
  const color = !options.json && useColor();
  const onGitHub = isOn("GITHUB_ACTIONS");
  for (const block of [...updateBlocks(report), ...failureBlocks(report, color)])
    await say(`\n${onGitHub ? withoutCommands(block) : block}`, options);
  for (const line of onGitHub ? annotations(report) : []) await say(line, options);
  await say(`\n${summaryLines(report, color)}`, options);
  if (options.json) await print(JSON.stringify(report));
}

/** If this run is killed, the report of the one before must not be taken for its own. */
function removeOldReport(path: string): void {
  refuseOtherKind(path, JUNIT);
  if (!onFile(path, "write", () => statSync(path, { throwIfNoEntry: false }))?.isFile()) return;
  // A link stays, since the new report is written through it.
  onFile(path, "write", () => (lstatSync(path).isSymbolicLink() ? truncateSync : rmSync)(path));
}

async function runOnce(
  discovery: Discovery,
  plan: Plan,
  options: Options,
  signal: AbortSignal,
): Promise<void> {
  process.exitCode = EXIT.failure;
  if (options.junit) removeOldReport(options.junit);
  const { repeat = 1, jobs } = options;
  const count = plan.chosen.filter(({ skip }) => !skip).length;
  const show = progress(`of ${counted(count, "test")}`);
  let done = 0;
  // On a timer, since each line of results erases it, and a slow test would leave it erased.
  const timer = setInterval(() => show(done, count * repeat), PROGRESS_EVERY).unref();
  const review: Reviewer = async (changes, accept) => {
    clearInterval(timer);
    const { reviewGoldens } = await import("./test-review.js");
    const color = !options.json && useColor();
    await reviewGoldens(changes, accept, { say: (text) => say(text, options), color, signal });
  };
  const report = await runSpecs(discovery, plan, {
    ...{ pattern: options.testNamePattern, shard: options.shard, jobs, repeat, signal },
    keep: options.keep,
    review: options.review && review,
    goldens:
      options.update || options.review
        ? "update"
        : isOn("CI") || isOn("GITHUB_ACTIONS")
          ? "compare"
          : "create",
    onRun: () => void done++,
    async onResult(result) {
      const neverStarted = result.status === "interrupted" && result.runs === 0;
      if (!neverStarted)
        await say(resultLines(result, repeat, !options.json && useColor()), options);
    },
  }).finally(() => clearInterval(timer));
  // The results matter more than their page.
  report.page = await writeRunPage(report, options.shard).catch(
    (error: Error) => void warn(`The run's page was not written: ${error.message}`),
  );
  try {
    const junit = options.junit && (await import("../spec/reporters/junit.js"));
    if (junit) writeFileAtomically(options.junit as string, junit.junitXml(report));
  } finally {
    await printReport(report, options);
  }
  if (report.success) process.exitCode = 0;
}

async function test(given: string[], options: Options): Promise<void> {
  if (options.junit !== undefined && /^$|\.ya?ml$/.test(options.junit)) {
    throw new UsageError("--junit takes the XML file to write, such as junit.xml");
  }
  if (options.watch && options.shard) throw new UsageError("--watch cannot be used with --shard");
  if (options.review && options.update) throw new UsageError("--review cannot be used with -u");
  if (
    options.review &&
    !(process.stdin.isTTY && (options.json ? process.stderr : process.stdout).isTTY)
  )
    throw new UsageError(
      "--review needs a terminal. Without one, -u stores every change and prints it",
    );
  removeLeftovers(tmpdir());
  const paths = given.length > 0 ? given : ["."];
  const plan = (discovery: Discovery): Plan =>
    planRun(discovery, { pattern: options.testNamePattern, shard: options.shard });
  const interruption = new AbortController();
  const { signal } = interruption;
  const interrupt = (name: NodeJS.Signals): void => interruption.abort(name);
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    if (options.watch) {
      const run = (discovery: Discovery, planned: Plan): Promise<void> =>
        runOnce(discovery, planned, options, signal);
      const watching = (): void => note("Watching for changes. Ctrl+C ends this.");
      await watchSpecs(paths, { plan, run, watching }, signal);
    } else {
      const discovery = discover(paths);
      await runOnce(discovery, plan(discovery), options, signal);
    }
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
  if (signal.aborted) process.exitCode = 128 + constants.signals[signal.reason as NodeJS.Signals];
}

export const run = defineCommand("test", (command) =>
  command
    .argument(
      "[paths...]",
      "specs, or directories to find *.spec.yml and *.spec.yaml in (default: .)",
    )
    .option("-u, --update", "store the screens as the goldens, and remove unused ones")
    .option("--review", "show each new or changed golden, and ask whether to store it")
    .option(
      "-t, --test-name-pattern <regex>",
      "run only the tests whose names match",
      patternOption,
    )
    .option(
      "--jobs <n>",
      "run this many tests at once (default: one for each core, and more while the processor is idle)",
      wholeNumberOption(1, MAX_JOBS),
    )
    .option("--shard <i/n>", "run only this share of the tests, such as 1/3", shardOption)
    .option(
      "--repeat <n>",
      "run each test this often, and give its failure rate",
      wholeNumberOption(1),
    )
    .option("--keep", "leave the workspace of each test that fails, and print its path")
    .option("--junit <file>", "write a JUnit XML report")
    .option("--json", "print the report as JSON")
    .option("--watch", "run a spec again when it, or a file that it names, changes")
    .action(test),
);
