import { existsSync } from "node:fs";
import { escapeControls } from "../model/index.js";
import { chapterFileOf, readChapters, writeChapters } from "../publish/chapters.js";
import { withFileLock } from "../publish/file-lock.js";
import { dumpPieces } from "../recording/writer.js";
import { RecordingMasker } from "../redact/recording-masker.js";
import { Redactor } from "../redact/redactor.js";
import { defineCommand } from "./define-command.js";
import { checkDumpName } from "./dump-name.js";
import { EXIT, note, reportError, UsageError, warn } from "./errors.js";
import { openRecording } from "./open-recording.js";
import { print } from "./output.js";
import { writeOutputFile } from "./output-file.js";
import { progress } from "./progress.js";
import { type RedactionFlags, redactionOptions, withRedactionFlags } from "./redaction-options.js";
import { refuseSameFile } from "./same-file.js";

interface Options extends RedactionFlags {
  output?: string;
  check?: boolean;
}

async function examine(file: string, options: Options) {
  const redactor = await Redactor.create({
    ...redactionOptions(options, [file]),
    onProgress: progress(`redacting ${file}`),
  });
  const masker = new RecordingMasker(redactor, await openRecording(file), readChapters(file));
  masker.learn();
  return { findings: redactor.findings, masker };
}

async function check(files: string[], options: Options): Promise<void> {
  for (const file of files) {
    try {
      const { findings } = await examine(file, options);
      if (findings.length > 0) process.exitCode ||= EXIT.failure;
      else note(`${file}: nothing found`);
      for (const { reason, place } of findings) {
        await print(escapeControls(`${file}: ${reason} in ${place}`));
      }
    } catch (error) {
      if (error instanceof UsageError) throw error;
      reportError(error);
    }
  }
}

async function redact(file: string, output: string, options: Options): Promise<void> {
  refuseSameFile(file, output, "recording");
  checkDumpName("redact", output);
  const { findings, masker } = await examine(file, options);
  const chapters = masker.chapters();
  await writeOutputFile(output, dumpPieces(masker.header(), masker.entries()), (commit) => {
    if (chapters.length === 0) return commit();
    // Of two runs to one output, the same one leaves both files.
    withFileLock(chapterFileOf(output), () => {
      commit();
      writeChapters(output, chapters);
    });
  });
  if (chapters.length === 0 && existsSync(chapterFileOf(output))) {
    warn(
      `${chapterFileOf(output)} is from before, and was not redacted now. Check it or delete it`,
    );
  }
  const reasons = [...new Set(findings.map(({ reason }) => reason))].join(", ");
  note(
    `${output}: ${findings.length > 0 ? `masked ${findings.length} (${reasons})` : "nothing found to mask"}`,
  );
}

export const run = defineCommand("redact", (command) =>
  withRedactionFlags(
    command
      .argument("<file...>", "a recording, or several with --check")
      .option("-o, --output <file>", "the redacted dump to write")
      .option("--check", "only say what is there and where, and exit 1 if anything is"),
  ).action(async (files: [string, ...string[]], options: Options) => {
    if (!options.check === !options.output)
      throw new UsageError("give either -o <file> or --check");
    if (!options.output) return check(files, options);
    if (files.length > 1) throw new UsageError("-o takes one recording");
    return redact(files[0], options.output, options);
  }),
);
