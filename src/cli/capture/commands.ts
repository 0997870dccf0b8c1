import { createReadStream, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { InvalidArgumentError } from "commander";
import { FileError, onFile } from "../../files/errors.js";
import { decodeText } from "../../files/text.js";
import { quote } from "../../model/index.js";
import {
  attachNote,
  attachSnap,
  finishCapture,
  startCapture,
} from "../../publish/capture/buffer.js";
import { activeDirectory, activeRoot } from "../../publish/capture/journal.js";
import { MAX_SCREEN_BYTES, recordingOfScreen } from "../../publish/capture/screen-text.js";
import { SLUG } from "../../publish/capture/shapes.js";
import { readChapters } from "../../publish/chapters.js";
import { projectRoot } from "../../publish/project.js";
import { MAX_OBJECT_BYTES, TOO_LARGE } from "../../publish/store/keys.js";
import { Recording } from "../../recording/index.js";
import { defineCommand, repeated } from "../define-command.js";
import { note, UsageError, warn } from "../errors.js";
import { type TimeOption, timeOption } from "../time-option.js";

function requireActiveRoot(): string {
  const root = activeRoot(".");
  if (root !== null) return root;
  throw new Error("no capture is active. Begin one with: ghostspec capture start <slug>");
}

function dateOption(text: string): Date {
  const [, day = ""] =
    /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?$/.exec(text) ?? [];
  const date = new Date(text);
  // Date rolls 30 February over into March.
  if (day && !Number.isNaN(date.getTime()) && new Date(day).toISOString().startsWith(day))
    return date;
  throw new InvalidArgumentError("Give a time such as 2030-01-31T14:05:00Z.");
}

function start(slug: string, { allow = [] }: { allow?: string[] }): void {
  if (!SLUG.test(slug)) {
    throw new UsageError(`${quote(slug)} is not a slug: use up to 64 letters, digits, - and _`);
  }
  if (allow.some((glob) => /^!?$/.test(glob))) throw new UsageError("--allow is empty");
  const stray = allow.find((glob) => /^!?(?:\/|~\/|\.\.(?:\/|$))/.test(glob));
  if (stray) {
    throw new UsageError(
      `--allow ${quote(stray)} would match no file. Give it from the project's root, as in src/**`,
    );
  }
  startCapture(projectRoot("."), slug, allow);
  note(`Capturing ${slug}`);
}

async function readScreen(file: string): Promise<Buffer> {
  const name = file === "-" ? "stdin" : file;
  if (file !== "-" && onFile(file, "read", () => statSync(file)).isDirectory()) {
    throw new FileError(file, "it is a directory");
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
    size += chunk.length;
    if (size > MAX_SCREEN_BYTES) throw new FileError(name, "a screen has at most 4 MiB");
    chunks.push(chunk);
  }
  return recordingOfScreen(name, decodeText(Buffer.concat(chunks)));
}

function readRecording(file: string): Buffer {
  return onFile(file, "read", () => {
    if (statSync(file).size <= MAX_OBJECT_BYTES) return readFileSync(file);
    throw new FileError(file, TOO_LARGE);
  });
}

async function snap(file: string, options: { at?: TimeOption; label?: string }): Promise<void> {
  const capture = activeDirectory(requireActiveRoot());
  const isScreen = file === "-" || file.endsWith(".txt");
  const bytes = isScreen ? await readScreen(file) : readRecording(file);
  const recording = await Recording.fromBytes(bytes, file);
  for (const warning of recording.warnings) warn(warning);
  // Read through now: damage found only at the push would block it.
  let frames = 0;
  for (const entry of recording.entries()) if (entry.type === "frame") frames++;
  const at = options.at?.(recording);
  if (frames === 0 || (at !== undefined && !recording.screenAt(at))) {
    throw new FileError(file, `it has no screen${at === undefined ? "" : ` at ${at} ms`}`);
  }
  const label = options.label ?? (file === "-" ? "screen" : basename(file));
  const chapters = isScreen ? [] : readChapters(file);
  note(`Attached at cursor ${attachSnap(capture, { bytes, chapters, label, at })}`);
}

function finish(): void {
  const { slug, entries } = finishCapture(requireActiveRoot());
  const calls = entries.filter((entry) => entry.kind === "tool").length;
  note(`Finished ${slug} (entries: ${entries.length}, tool calls: ${calls})`);
}

export const run = defineCommand("capture", (command) => {
  command
    .command("start")
    .description("Begin a capture in this project")
    .argument("<slug>", "its name")
    .option("--allow <glob>", "files whose contents may be published (repeatable)", repeated)
    .action(start);
  command
    .command("event")
    .description("Journal a coding agent's hook JSON from stdin. Always exits 0");
  command
    .command("snap")
    .description("Attach a recording or a screen at the current cursor")
    .argument("<file>", "a recording, a screen as a .txt file, or - for a screen on stdin")
    .option("--at <time>", "attach only the recording's screen at this time", timeOption)
    .option("--label <text>", "its name (default: the file's)")
    .action(snap);
  command
    .command("note")
    .description("Attach a note to the last entry at or before a time")
    .argument("<text>", "the note")
    .option("--time <date>", "in ISO 8601 (default: now)", dateOption)
    .action((text: string, { time = new Date() }: { time?: Date }) =>
      attachNote(activeDirectory(requireActiveRoot()), text, time),
    );
  command.command("finish").description("Close the capture, ready to publish").action(finish);
});
