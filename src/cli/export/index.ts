import { extname } from "node:path";
import { didYouMean, quote } from "../../model/index.js";
import { withChapters } from "../../publish/chapters.js";
import { THEME_NAMES } from "../../theme/index.js";
import { defineCommand, wholeNumberOption } from "../define-command.js";
import { UsageError, warn } from "../errors.js";
import { openRecording } from "../open-recording.js";
import { writeOutputFile } from "../output-file.js";
import { progress } from "../progress.js";
import { refuseSameFile } from "../same-file.js";
import { idleLimitOption, type TimeOption, timeOption } from "../time-option.js";
import { EXPORT_FORMATS, type ExportFormat, type Flags } from "./formats.js";

interface Options extends Flags {
  output: string;
  at?: TimeOption;
  animate?: true;
}

const EXTENSIONS = Object.keys(EXPORT_FORMATS).map((name) => `.${name}`);

function formatFor({ output, animate, ...given }: Options): ExportFormat {
  const extension = extname(output).toLowerCase();
  const format = EXTENSIONS.includes(extension) ? EXPORT_FORMATS[extension.slice(1)] : undefined;
  if (!format) {
    const hint = extension && didYouMean(extension, EXTENSIONS);
    throw new UsageError(`${quote(output)} must end in one of ${EXTENSIONS.join(", ")}.${hint}`);
  }
  const chosen = animate ? format.animated : format;
  if (!chosen) throw new UsageError(`--animate does not apply to ${extension}`);
  const stray = Object.keys(given).find((name) => !chosen.takes.includes(name));
  if (stray === undefined) return chosen;
  const flag = stray.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const other = animate ? format : format.animated;
  const unless = other?.takes.includes(stray) ? ` ${animate ? "with" : "without"} --animate` : "";
  throw new UsageError(`--${flag} does not apply to ${extension}${unless}`);
}

export const run = defineCommand("export", (command) =>
  command
    .argument("<file>", "a ghostspec dump, a haruna dump or an asciicast")
    .requiredOption("-o, --output <file>", `what to write: ${EXTENSIONS.join(", ")}`)
    .option("--at <time>", "the moment that a still shows (default: the last frame)", timeOption)
    .option("--animate", "make an SVG that plays the recording")
    .option("--theme <theme>", `${THEME_NAMES.join(", ")} or a Ghostty theme file`)
    .option("--font <font>", "a font file, or the name of a font family")
    .option("--window", "draw a window around the screen")
    .option("--title <text>", "the title of the window or of the page")
    .option("--keys", "show the keys as they are pressed")
    .option("--scale <n>", "1 to 4 (default: 1 for GIF, otherwise 2)", wholeNumberOption(1, 4))
    .addOption(idleLimitOption())
    .option("--cast-version <n>", "asciicast 2 or 3 (default: 3)", wholeNumberOption(2, 3))
    .action(async (file: string, options: Options) => {
      const format = formatFor(options);
      const { output, animate, at, ...flags } = options;
      // Pixels have nowhere else to show a title.
      if (flags.title !== undefined && !flags.window && format.takes.includes("scale")) {
        throw new UsageError("--title is shown by the window, so give --window too");
      }
      const recording = await openRecording(file);
      refuseSameFile(file, output, "recording");
      const content = await format.render(withChapters(recording), flags, {
        at: at?.(recording),
        onProgress: progress(`exporting ${file}`),
        onWarning: warn,
      });
      await writeOutputFile(output, content);
    }),
);
