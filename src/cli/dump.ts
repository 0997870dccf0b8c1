import { InvalidArgumentError } from "commander";
import { FileError } from "../recording/errors.js";
import type { Recording } from "../recording/index.js";
import { type DiffLevel, diffFrames, listFrames, type Range } from "../recording/queries.js";
import { defineCommand, wholeNumberOption } from "./define-command.js";
import { listSection, printJson, printText, type Section } from "./dump-sections.js";
import { DumpText } from "./dump-text.js";
import { note, UsageError } from "./errors.js";
import { openRecording } from "./open-recording.js";
import { useColor } from "./output.js";
import { progress } from "./progress.js";
import { type TimeOption, timeOption } from "./time-option.js";

interface Options {
  stats?: true;
  list?: true;
  search?: RegExp;
  at?: TimeOption;
  diff?: DiffLevel;
  from?: TimeOption;
  to?: TimeOption;
  count: number;
  context: number;
  json?: true;
}

function regExpOption(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

function* limited<Item>(items: Iterable<Item>, count: number, noun: string): Generator<Item> {
  let given = 0;
  for (const item of items) {
    if (given++ < count || count === 0) yield item;
    else return note(`ghostspec: stopped after ${count} ${noun}: see --count and --from`);
  }
  if (given === 0) note(`ghostspec: no ${noun}`);
}

function rangeOf(recording: Recording, options: Options): Range {
  const from = options.from?.(recording) ?? 0;
  const to = options.to?.(recording) ?? Infinity;
  if (from > to) throw new UsageError(`--from (${from}) is after --to (${to})`);
  const report = progress(`reading ${recording.path}`);
  return { from, to, onFrame: (index) => report(index, recording.source.summary.frames) };
}

function frameAt(recording: Recording, time: number) {
  const frame = recording.frameAt(time);
  if (frame) return frame;
  const first = recording.source.summary.firstFrame;
  const hint = first === null ? "it has none" : `the first is at ${first}`;
  throw new FileError(recording.path, `there is no frame at or before ${time}: ${hint}`);
}

function sectionsOf(recording: Recording, options: Options): Section[] {
  const { search, at, diff, count, context } = options;
  const overview = !(options.stats || options.list || search || at || diff !== undefined);
  const range = rangeOf(recording, options);
  const text = new DumpText(recording, useColor());
  const sections: Section[] = [];
  if (options.stats || overview) {
    const { header, source, warnings, start } = recording;
    const markers = recording.markers();
    const duration = source.summary.end - start;
    const value = { ...header, ...source.summary, duration, markers, warnings };
    sections.push({ key: "stats", value, text: () => text.stats(markers) });
  }
  if (options.list || search || overview) {
    const noun = search ? "matching frames" : "frames";
    const items = limited(listFrames(recording, range, search), count, noun);
    sections.push(listSection("list", items, (entry) => text.listEntry(entry)));
  }
  if (diff !== undefined) {
    const items = limited(diffFrames(recording, range, diff, context), count, "diffs");
    sections.push(listSection("diff", items, (item) => text.diff(item)));
  }
  if (at) {
    const frame = frameAt(recording, at(recording));
    sections.push({ key: "snapshot", value: frame.snapshot, text: () => text.frame(frame) });
  }
  return sections;
}

const command = defineCommand("dump", (command) =>
  command
    .argument("<file>", "a ghostspec dump, a haruna dump or an asciicast")
    .option("--stats", "show the header, counts and markers")
    .option("--list", "list the frames")
    .option("--search <regex>", "list the frames that show a matching line", regExpOption)
    .option("--at <time>", "show the last frame at or before a time", timeOption)
    .option(
      "--diff [level]",
      "0: first against last; 1: each frame whose lines changed; 2: every frame",
      wholeNumberOption(0, 2),
    )
    .option("--from <time>", "leave out earlier frames", timeOption)
    .option("--to <time>", "leave out later frames", timeOption)
    .option("--count <n>", "the most frames or diffs to show; 0 for all", wholeNumberOption(0), 100)
    .option("--context <n>", "unchanged lines around a change", wholeNumberOption(0), 3)
    .option("--json", "print one JSON object")
    .addHelpText("after", "\nA time is a timestamp (2000), or a span from the start (500ms, 1.5m).")
    .action(async (file: string, options: Options) => {
      const sections = sectionsOf(await openRecording(file), options);
      await (options.json ? printJson(sections) : printText(sections));
    }),
);

/** A bare `--diff` must not take the file that follows it as its level. */
export function run(args: string[]): Promise<void> {
  const bare = (index: number): boolean => !/^\d+$/.test(args[index + 1] ?? "");
  return command(args.map((arg, index) => (arg === "--diff" && bare(index) ? "--diff=0" : arg)));
}
