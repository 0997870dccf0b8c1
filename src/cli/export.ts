import { extname } from "node:path";
import { didYouMean, quote } from "../model/index.js";
import { withChapters } from "../publish/chapters.js";
import { defineCommand, wholeNumberOption } from "./define-command.js";
import { UsageError } from "./errors.js";
import { EXPORT_FORMATS, type ExportFormat } from "./export-formats.js";
import { openRecording } from "./open-recording.js";
import { writeOutputFile } from "./output-file.js";
import { progress } from "./progress.js";

import { refuseSameFile } from "./same-file.js";

import { spanOption, type TimeOption, timeOption } from "./time-option.js";

interface Options {
  output: string;
  at?: TimeOption;
  castVersion?: number;
  scale?: number;
  idleLimit?: number;
}

const EXTENSIONS = Object.keys(EXPORT_FORMATS).map((name) => `.${name}`);

function formatFor({ output, ...given }: Options): ExportFormat {
  const extension = extname(output).toLowerCase();
  const format = EXTENSIONS.includes(extension) ? EXPORT_FORMATS[extension.slice(1)] : undefined;
  if (!format) {
    const hint = extension && didYouMean(extension, EXTENSIONS);
    throw new UsageError(`${quote(output)} must end in one of ${EXTENSIONS.join(", ")}.${hint}`);
  }
  const stray = Object.keys(given).find((name) => !format.takes.includes(name));
  if (stray === undefined) return format;
  const flag = stray.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  throw new UsageError(`--${flag} does not apply to ${extension}`);
}

export const run = defineCommand("export", (command) =>
  command
    .argument("<file>", "a ghostspec dump, a haruna dump or an asciicast")
    .requiredOption("-o, --output <file>", `what to write: ${EXTENSIONS.join(", ")}`)
    .option("--at <time>", "the moment that a still shows (default: the end)", timeOption)
    .option("--scale <n>", "1 to 4 (default: 2 for PNG, 1 for GIF)", wholeNumberOption(1, 4))
    .option("--idle-limit <time>", "shorten longer pauses in a GIF to this", spanOption)
    .option("--cast-version <n>", "asciicast 2 or 3 (default: 3)", wholeNumberOption(2, 3))
    .action(async (file: string, options: Options) => {
      const format = formatFor(options);
      const recording = await openRecording(file);
      refuseSameFile(file, options.output, "recording");
      const content = await format.render(withChapters(recording), {
        ...options,
        at: options.at?.(recording),
        onProgress: progress(`exporting ${file}`),
      });
      await writeOutputFile(options.output, content);
    }),
);
