import { FileError } from "../files/errors.js";
import { escapeControls } from "../model/index.js";
import { addChapter, readChapters, removeChapter } from "../publish/chapters.js";
import { formatSeconds } from "../recording/time.js";
import { defineCommand, wholeNumberOption } from "./define-command.js";
import { UsageError } from "./errors.js";
import { openRecording } from "./open-recording.js";
import { print } from "./output.js";
import { type TimeOption, timeOption } from "./time-option.js";

async function add(file: string, options: { at: TimeOption; label: string; note?: string }) {
  const { label, note } = options;
  if (label.trim() === "") throw new UsageError("--label is empty");
  const recording = await openRecording(file);
  const time = options.at(recording);
  const { start } = recording;
  const { end } = recording.source.summary;
  if (time < start || time > end) {
    throw new FileError(
      file,
      `it runs from ${start} to ${end} ms, so it has no moment at ${time} ms`,
    );
  }
  await print(String(addChapter(file, { time, label, note }).id));
}

async function list(file: string, options: { json?: boolean }): Promise<void> {
  const { start } = await openRecording(file);
  const chapters = readChapters(file);
  if (options.json) return print(JSON.stringify(chapters));
  for (const { id, time, label, note } of chapters) {
    const fields = [`${id}`, formatSeconds(time - start), label, ...(note ? [note] : [])];
    await print(fields.map(escapeControls).join("\t"));
  }
}

function remove(file: string, { id }: { id: number }): void {
  if (!removeChapter(file, id)) throw new FileError(file, `it has no chapter ${id}`);
}

export const run = defineCommand("chapter", (command) => {
  command
    .command("add")
    .description("Add a chapter, and print its id")
    .argument("<file>", "a recording")
    .requiredOption("--at <time>", "a timestamp, or a span from the start such as 30s", timeOption)
    .requiredOption("--label <text>", "its name")
    .option("--note <text>", "more about it")
    .action(add);
  command
    .command("list")
    .description("List the chapters in order of time")
    .argument("<file>", "a recording")
    .option("--json", "print them as JSON")
    .action(list);
  command
    .command("remove")
    .description("Remove a chapter")
    .argument("<file>", "a recording")
    .requiredOption("--id <n>", "as add and list print it", wholeNumberOption(0))
    .action(remove);
});
