import { engineCommit } from "../emulator/index.js";
import { escapeControls } from "../model/index.js";
import { diffSnapshots } from "../recording/diff.js";
import { Recording } from "../recording/index.js";
import { canReemulate, type Mismatch, verifyRecording } from "../recording/verify.js";
import { defineCommand } from "./define-command.js";
import { EXIT, reportError } from "./errors.js";
import { formatDiff } from "./format-diff.js";
import { print, useColor } from "./output.js";
import { progress } from "./progress.js";

function describeMismatch({ path, header }: Recording, { recorded, emulated }: Mismatch): string {
  return [
    `${path}: frame #${recorded.index} at ${recorded.time} is not what its output gives`,
    `- as recorded, on Ghostty ${header.engine ?? "of an unknown commit"}`,
    `+ as emulated now, on Ghostty ${engineCommit()}`,
  ]
    .map(escapeControls)
    .concat(formatDiff(diffSnapshots(recorded.snapshot, emulated), useColor()))
    .join("\n");
}

function whatWasChecked(recording: Recording): string {
  if (canReemulate(recording)) return "match their output";
  return recording.header.format === "ghostspec"
    ? "pass their checksums; there is no output to compare them with"
    : `can be read; ${recording.header.format} has no checksums`;
}

async function verify(path: string): Promise<void> {
  const recording = await Recording.open(path);
  const { frames } = recording.source.summary;
  const report = progress(`verifying ${path}`);
  const mismatch = verifyRecording(recording, (index) => report(index, frames));
  if (mismatch) {
    process.exitCode = EXIT.failure;
    await print(describeMismatch(recording, mismatch));
  } else if (recording.warnings.length === 0) {
    await print(escapeControls(`${path}: ok, frames (${frames}) ${whatWasChecked(recording)}`));
  }
  // Other commands make do with part of a file, but it does not pass a check.
  for (const warning of recording.warnings) reportError(warning);
}

export const run = defineCommand("verify", (command) =>
  command.argument("<file...>", "the recordings to check").action(async (files: string[]) => {
    for (const file of files) await verify(file).catch(reportError);
  }),
);
