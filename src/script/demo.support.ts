import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { stringify } from "yaml";
import { runCli } from "../cli/cli.support.js";
import { scratchDirectory } from "../files.support.js";
import { Recording } from "../recording/index.js";
import { verifyRecording } from "../recording/verify.js";

/** Records a script with the CLI, and reads its dump, or else the partial one. */
export async function record(script, args = [], env = {}) {
  const cwd = scratchDirectory({ "a.yml": stringify(script), ink: "background = #123456" });
  const { code, stderr } = await runCli(["record", "a.yml", ...args], { cwd, env });
  const path = join(cwd, code === 0 ? "a.dump" : "a.dump.partial");
  const recording = await Recording.open(path);
  expect(verifyRecording(recording)).toBeNull();
  const entries = [...recording.entries()];
  return {
    ...{ cwd, code, stderr, recording, entries, bytes: readFileSync(path, "latin1") },
    frames: Array.from(recording.snapshots(), ({ timestamp, lines }) => [
      timestamp,
      lines.join("\n").trim(),
    ]),
    keys: entries.flatMap(({ type, time, data }) =>
      type === "input" ? [[time, Buffer.from(data).toString()]] : [],
    ),
  };
}
