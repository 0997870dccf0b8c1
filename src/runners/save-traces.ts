import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { writeFileAtomically } from "../files/atomic-write.js";
import { displayPath } from "../files/paths.js";
import { escapeControls, type Grid, gridOf } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { renderHtml } from "../render/html.js";
import type { TraceLog } from "../trace/index.js";
import { replayLog } from "../trace/replay.js";
import { SourceLines } from "../trace/source-lines.js";
import type { TestFailure } from "../trace/steps.js";
import { shortHash, slug, type TestIdentity } from "./test-identity.js";

const DEFAULT_DIRECTORY = ".ghostspec/traces";

export interface SavedTraces {
  /** The paths of the players. */
  players: string[];
  /** For the end of the failure's message: `Trace: …`, or why there is none. */
  lines: string[];
  /** The screen on which each trace ends. */
  screens: Grid[];
}

function traceName({ project, file, id, name }: TestIdentity): string {
  const stem = basename(file).replace(/(\.(test|spec))?\.\w+$/, "");
  return [slug(stem), slug(name), shortHash([project, file, id, name])].filter(Boolean).join("-");
}

/** A trace holds typed input, which `git add .` must not take. */
function keepFromGit(directory: string): void {
  const path = join(directory, ".gitignore");
  if (!existsSync(path)) writeFileAtomically(path, "*\n");
}

/** Writes a dump and a player for each session of a failed test. */
export async function saveTraces(
  test: TestIdentity,
  logs: readonly TraceLog[],
  failure: TestFailure,
): Promise<SavedTraces> {
  const directory = resolve(test.root, process.env.GHOSTSPEC_TRACE_DIR || DEFAULT_DIRECTORY);
  const sources = new SourceLines(test.root);
  const players: string[] = [];
  const lines: string[] = [];
  const screens: Grid[] = [];
  for (const [index, log] of logs.entries()) {
    const stem = join(directory, traceName(test) + (index > 0 ? `-${index + 1}` : ""));
    try {
      const dump = replayLog(log, `${test.file} > ${test.name}`, failure, sources);
      const recording = await Recording.fromBytes(dump, stem);
      const last = recording.frameAt(recording.source.summary.end);
      if (last) screens.push(gridOf(last.snapshot));
      // A directory of the user's choice may hold other files.
      if (directory === resolve(test.root, DEFAULT_DIRECTORY)) keepFromGit(directory);
      writeFileAtomically(`${stem}.dump`, dump);
      writeFileAtomically(`${stem}.html`, renderHtml(recording));
      players.push(`${stem}.html`);
      lines.push(`Trace: ${displayPath(stem)}.html`);
    } catch (cause) {
      // The test's own failure matters more than this one.
      lines.push(`No trace was written: ${cause instanceof Error ? cause.message : cause}`);
    }
  }
  return { players, screens, lines: lines.map(escapeControls) };
}
