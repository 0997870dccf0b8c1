import { constants, tmpdir } from "node:os";
import { InvalidArgumentError } from "commander";
import { CHECK_NAMES, type ChecksOption } from "../checks/index.js";
import { removeLeftovers } from "../files/leftovers.js";
import { counted, didYouMean, escapeControls, quote } from "../model/index.js";
import { type MonkeyOptions, type MonkeyReport, monkey } from "../monkey/index.js";
import { MAX_JOBS, MAX_SEED } from "../monkey/options.js";
import { describeFind, describeRate } from "../monkey/report.js";
import { parseTime } from "../recording/time.js";
import { timeOf } from "../spec/reporters/text.js";
import { defineCommand, repeated, wholeNumberOption } from "./define-command.js";
import { EXIT, note, reportError, UsageError, warn } from "./errors.js";
import { print } from "./output.js";
import { progress } from "./progress.js";

interface Options extends MonkeyOptions {
  json?: true;
  env?: string[];
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function timeOption(text: string): number {
  const time = parseTime(text);
  // A bare 60 would be 60 ms, and would pass any program.
  if (time?.relative && time.milliseconds >= 1) return Math.round(time.milliseconds);
  throw new InvalidArgumentError("Give a time with its unit, such as 60s or 5m.");
}

function checksOption(text: string): ChecksOption {
  if (text === "all") return text;
  const choices = text.split(",").map((word) => {
    const name = word.replace(/^no-/, "");
    if (CHECK_NAMES.some((known) => known === name)) return [name, name === word];
    const hint = didYouMean(name, CHECK_NAMES) || ` Give all, or some of ${CHECK_NAMES.join(",")}.`;
    throw new InvalidArgumentError(`There is no check ${quote(name)}.${hint}`);
  });
  return Object.fromEntries(choices);
}

function variableOf(word: string): [string, string] {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
  if (!name) throw new UsageError(`--env takes NAME=value, not ${quote(word)}`);
  return [name, value];
}

function linesOf(report: MonkeyReport): string[] {
  const { finds, inputs, screens, duration, seed, interrupted, page } = report;
  const found = finds.flatMap((find) => [
    describeFind(find),
    `  ${find.spec}${find.trace ? ", and its trace" : ""} (${describeRate(find)})`,
  ]);
  const tally = finds.length > 0 ? counted(finds.length, "find") : "No find";
  const work = `${counted(inputs, "input")} and ${counted(screens, "screen")} in ${timeOf(duration)}`;
  const ending = `${tally}${interrupted ? " before it was interrupted" : ""}: ${work}, with --seed ${seed}`;
  return [...found, ending, `Report: ${page}`].map(escapeControls);
}

async function explore(words: string[], { json, env = [], ...options }: Options): Promise<void> {
  if (words.length > 0 === (options.from !== undefined))
    throw new UsageError("give either a command after --, or --from with a spec");
  const environment = Object.fromEntries(env.map(variableOf));
  removeLeftovers(tmpdir());
  const interruption = new AbortController();
  const { signal } = interruption;
  const interrupt = (name: NodeJS.Signals): void => {
    if (signal.aborted) process.exit(128 + constants.signals[name]);
    note("Saving what has been found. Ctrl+C again ends this now.");
    interruption.abort(name);
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  let label = "";
  const show = progress(() => label);
  try {
    const report = await monkey({
      ...{ ...options, environment, signal, command: words.length > 0 ? words : undefined },
      onProgress({ phase, inputs, screens, finds }) {
        label = `inputs, ${counted(screens, "screen")}, ${counted(finds, "find")}, ${phase}`;
        show(inputs);
      },
    });
    if (report.finds.length > 0) process.exitCode = EXIT.failure;
    else if (signal.aborted)
      process.exitCode = 128 + constants.signals[signal.reason as NodeJS.Signals];
    for (const warning of report.warnings) warn(warning);
    await print(json ? JSON.stringify(report) : linesOf(report).join("\n"));
  } catch (error) {
    // Code 1 would say that the program has a bug.
    reportError(error);
    process.exitCode = EXIT.usage;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}

export const run = defineCommand("monkey", (command) =>
  command
    .argument("[command...]", "the program and its arguments, after --")
    .option("--time <time>", "explore for this long (default: 60s)", timeOption)
    .option("--inputs <n>", "stop exploring after this many inputs", wholeNumberOption(1))
    .option("--finds <n>", "stop exploring after this many finds", wholeNumberOption(1))
    .option("--seed <n>", "repeat the run that had this seed", wholeNumberOption(0, MAX_SEED))
    .option("--workspace <directory>", "start the program in a new copy of this each time")
    .option("--from <spec>", "take a spec's options, and start where its first test ends")
    .option("--env <name=value>", "give the program a variable; may be repeated", repeated)
    .option("--avoid <word>", "leave this key, label or size alone; may be repeated", repeated)
    .option("--checks <names>", "all, or changes such as flicker,no-garbage", checksOption)
    .option(
      "--jobs <n>",
      "explore with this many copies at once (default: 1)",
      wholeNumberOption(1, MAX_JOBS),
    )
    .option("--out <directory>", "where finds go (default: .ghostspec/monkey)")
    .option("--no-sandbox", "let random keys do all that you may")
    .option("--json", "print the report as JSON")
    .action(explore),
);
