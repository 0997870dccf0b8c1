import { format, join, parse } from "node:path";
import { makeScratchFolder } from "../files/scratch-folder.js";
import { escapeControls } from "../model/index.js";
import { diffSnapshots } from "../recording/diff.js";
import { Recording } from "../recording/index.js";
import { type Difference, differences, screenDifferences } from "../script/compare.js";
import type { FixtureShape } from "../script/fixture.js";
import { readScript, type Script } from "../script/parse-script.js";
import { type RecordOptions, recordScript } from "../script/record.js";
import { defineCommand } from "./define-command.js";
import { checkDumpName } from "./dump-name.js";
import { EXIT, note, reportError, UsageError, warn } from "./errors.js";
import { formatDiff } from "./format-diff.js";
import { print, useColor } from "./output.js";
import { progress } from "./progress.js";
import { refuseSameFile } from "./same-file.js";

interface Options {
  output?: string;
  realtime?: true;
  check?: true;
}

const BYTES_ALONE =
  "Every screen is the same. To compare only those, add check: screens to the script.";

function endOf({ source }: Recording): string | undefined {
  for (const event of source.events()) {
    if (event.type === "exit") return event.signal ?? `code ${event.code}`;
  }
  return undefined;
}

/** How the program ends counts even where bytes do not. */
function* allDifferences(
  script: Script,
  stored: Recording,
  fresh: Recording,
  { moments = [] }: FixtureShape,
): Generator<Difference> {
  const [before, now] = [endOf(stored), endOf(fresh)];
  if (before && now && before !== now) yield { what: "exit", stored: before, fresh: now };
  const hidden = new Set(moments.flatMap(({ time, afterHidden }) => (afterHidden ? time : [])));
  yield* (script.check === "screens" ? screenDifferences : differences)(stored, fresh, hidden);
}

async function printDifferences(
  script: Script,
  stored: Recording,
  fresh: Recording,
  shape: FixtureShape,
): Promise<boolean> {
  let found = false;
  for (const difference of allDifferences(script, stored, fresh, shape)) {
    process.exitCode = EXIT.failure;
    if (!found) await print(escapeControls(`${stored.path} differs: - stored, + recorded now`));
    found = true;
    if ("what" in difference) {
      const { what, stored, fresh } = difference;
      await print(escapeControls(`${what}: ${stored} → ${fresh}`));
    } else {
      const diff = diffSnapshots(difference.stored, difference.fresh);
      await print(`frame #${difference.frame}\n${formatDiff(diff, useColor())}`);
    }
  }
  if (found && endOf(stored) === endOf(fresh) && screenDifferences(stored, fresh).next().done)
    await print(BYTES_ALONE);
  return found;
}

async function check(script: Script, options: RecordOptions): Promise<void> {
  const stored = await Recording.open(options.output);
  const directory = makeScratchFolder();
  try {
    const output = join(directory.path, "fresh.dump");
    const shape = await recordScript(script, { ...options, output, goldens: "compare" });
    const differs = await printDifferences(script, stored, await Recording.open(output), shape);
    for (const warning of stored.warnings) reportError(warning);
    if (!differs && stored.warnings.length === 0) note(`${stored.path} is up to date`);
  } finally {
    directory.remove();
  }
}

async function record(path: string, options: Options): Promise<void> {
  const { dir, name, ext } = parse(path);
  if (ext === ".dump") {
    throw new UsageError(`${path}: record takes a YAML script. To record by hand, use exec --dump`);
  }
  const output = options.output ?? format({ dir, name, ext: ".dump" });
  refuseSameFile(path, output, "script");
  if (!options.check) checkDumpName("record", output);
  const tape =
    ext.toLowerCase() === ".tape" ? (await import("./record-tape.js")).openTape(path) : null;
  const script = tape?.script ?? readScript(path);
  const report = progress(`recording ${path}`);
  const settings: RecordOptions = {
    output,
    partial: `${output}.partial`,
    realtime: !!options.realtime,
    onWarning: warn,
    onStep: (index) => report(index, script.steps.length),
  };
  if (options.check) return check(script, settings);
  await recordScript(script, settings);
  note(`recorded ${output}`);
  await tape?.writeOutputs(await Recording.open(output));
}

export const run = defineCommand("record", (command) =>
  command
    .argument("<script.yml...>", "the scripts, or VHS tapes, to run")
    .option("-o, --output <file>", "the dump to write (default: beside the script, as .dump)")
    .option("--realtime", "keep real timing, so that no two recordings are alike")
    .option("--check", "write nothing, and fail if a new recording differs from the dump")
    .action(async (scripts: string[], options: Options) => {
      if (options.output !== undefined && (scripts.length > 1 || options.output === "")) {
        throw new UsageError("--output names one file, for one script");
      }
      for (const path of scripts) await record(path, options).catch(reportError);
    }),
);
