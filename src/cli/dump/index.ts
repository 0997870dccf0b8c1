import { InvalidArgumentError } from "commander";
import { FileError } from "../../files/errors.js";
import { asHunks } from "../../recording/diff.js";
import type { Recording } from "../../recording/index.js";
import {
  type DiffLevel,
  diffFrames,
  type ListEntry,
  listFrames,
  type Range,
} from "../../recording/queries.js";
import type { TraceEntry } from "../../scene/index.js";
import { defineCommand, wholeNumberOption } from "../define-command.js";
import { note, UsageError } from "../errors.js";
import { openRecording } from "../open-recording.js";
import { useColor } from "../output.js";
import { progress } from "../progress.js";
import { type TimeOption, timeOption } from "../time-option.js";
import { listSection, printJson, printText, type Section } from "./sections.js";
import { DumpText } from "./text.js";

interface Options {
  stats?: true;
  list?: true;
  screens?: true;
  search?: RegExp;
  at?: TimeOption;
  diff?: DiffLevel;
  from?: TimeOption;
  to?: TimeOption;
  count: number;
  context: number;
  json?: true;
  scene?: "types" | "verbose";
  config?: string;
}

function regExpOption(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

function sceneOption(detail: string): string {
  if (detail === "types" || detail === "verbose") return detail;
  throw new InvalidArgumentError("Give --scene or --scene=verbose.");
}

/** Adds what the scenes made of each frame. They load only when asked for. */
async function sceneReports(recording: Recording, { scene, config }: Options) {
  if (!scene && config !== undefined) throw new UsageError("--config applies only with --scene");
  if (!scene) return null;
  const { describeTrace, tracerFactory } = await import("./scenes.js");
  const tracer = await tracerFactory(recording, config);
  return { tracer, text: (entry: TraceEntry) => `\n${describeTrace(entry, scene === "verbose")}` };
}

function* traced(entries: Iterable<ListEntry>, trace?: (index: number) => TraceEntry) {
  for (const entry of entries)
    yield { ...entry, scene: entry.index === null ? undefined : trace?.(entry.index) };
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
  const until = options.to?.(recording);
  const to = until === undefined ? Infinity : Math.max(until, recording.shownAt(until)?.time ?? 0);
  if (from > to) throw new UsageError(`--from (${from}) is after --to (${to})`);
  const report = progress(`reading ${recording.path}`);
  const { start, source } = recording;
  const onFrame = (time: number): void => report(time - start, source.summary.end - start);
  return { from, to, screens: options.screens, onFrame };
}

function shownAt(recording: Recording, time: number) {
  const shown = recording.shownAt(time);
  if (shown) return shown;
  const first = recording.source.summary.firstFrame;
  const hint = first === null ? "it has none" : `the first is at ${first}`;
  throw new FileError(recording.path, `there is no frame at or before ${time}: ${hint}`);
}

async function sectionsOf(recording: Recording, options: Options): Promise<Section[]> {
  const { search, at, diff, count, context } = options;
  const overview = !(options.stats || options.list || search || at || diff !== undefined);
  const range = rangeOf(recording, options);
  const text = new DumpText(recording, useColor());
  const scenes = await sceneReports(recording, options);
  const sceneText = (entry?: TraceEntry): string => (entry && scenes?.text(entry)) ?? "";
  const sections: Section[] = [];
  if (options.stats || overview) {
    const { header, source, warnings, start } = recording;
    const markers = recording.markers();
    const duration = source.summary.end - start;
    const value = { ...header, ...source.summary, duration, markers, warnings };
    sections.push({ key: "stats", value, text: () => text.stats(markers) });
  }
  if (options.list || search || overview || (scenes && !at)) {
    const noun = search ? "matching frames" : "frames";
    if (!search && !options.screens && recording.source.summary.frames === 0)
      note("ghostspec: this recording marks no frames: --screens lists what it showed");
    const items = limited(
      listFrames(recording, search ? { ...range, screens: true } : range, search),
      count,
      noun,
    );
    sections.push(
      listSection(
        "list",
        traced(items, await scenes?.tracer()),
        (entry) => text.listEntry(entry) + sceneText(entry.scene),
      ),
    );
  }
  if (diff !== undefined) {
    const items = limited(diffFrames(recording, range, diff), count, "diffs");
    sections.push(
      listSection(
        "diff",
        items,
        (item) => text.diff(item, context),
        ({ difference, ...places }) => ({ ...places, ...asHunks(difference, context) }),
      ),
    );
  }
  if (at) {
    const shown = shownAt(recording, at(recording));
    const { snapshot } = shown.frame ?? shown;
    sections.push({ key: "snapshot", value: snapshot, text: () => text.screen(shown) });
    // Scenes read frames alone, so what holds is what they made of the last one.
    const frame = scenes && (shown.frame ?? recording.frameAt(shown.time));
    const value = frame && (await scenes.tracer())(frame.index);
    if (value) sections.push({ key: "scene", value, text: () => sceneText(value).slice(1) });
  }
  return sections;
}

const command = defineCommand("dump", (command) =>
  command
    .argument("<file>", "a ghostspec dump, a haruna dump or an asciicast")
    .option("--stats", "show the header, counts and markers")
    .option("--list", "list the frames")
    .option("--screens", "list and diff every screen that was shown, not only the frames")
    .option("--search <regex>", "list the screens that show a matching line", regExpOption)
    .option("--at <time>", "show the screen at a time", timeOption)
    .option(
      "--diff [level]",
      "0: first against last; 1: each frame whose lines changed; 2: every frame",
      wholeNumberOption(0, 2),
    )
    .option("--from <time>", "leave out earlier frames", timeOption)
    .option("--to <time>", "leave out later frames", timeOption)
    .option("--count <n>", "the most frames or diffs to show; 0 for all", wholeNumberOption(0), 100)
    .option("--context <n>", "unchanged lines around a change", wholeNumberOption(0), 3)
    .option(
      "--scene [detail]",
      "show each frame's scene and events; =verbose adds their content",
      sceneOption,
    )
    .option("--config <file>", "choose scenes by this file, not the nearest .ghostspec.yml")
    .option("--json", "print one JSON object")
    .addHelpText(
      "after",
      "\nA time is a timestamp (2000), or a span from the start (500ms, 1.5m, 1:02.3).",
    )
    .action(async (file: string, options: Options) => {
      const sections = await sectionsOf(await openRecording(file), options);
      await (options.json ? printJson(sections) : printText(sections));
    }),
);

/** A bare `--diff` or `--scene` must not take the file that follows it as its value. */
export function run(args: string[], summary: string): Promise<void> {
  const bare = (index: number): boolean => !/^\d+$/.test(args[index + 1] ?? "");
  const complete = (arg: string, index: number): string => {
    if (arg === "--scene" && args[index + 1] !== "verbose") return "--scene=types";
    return arg === "--diff" && bare(index) ? "--diff=0" : arg;
  };
  return command(args.map(complete), summary);
}
