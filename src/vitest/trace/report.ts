import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, isAbsolute, join, relative, resolve } from "node:path";
import type { RunnerTestCase } from "vitest";
import { writeFileAtomically } from "../../files/atomic-write.js";
import { escapeControls } from "../../model/index.js";
import { Recording } from "../../recording/index.js";
import { renderHtml } from "../../render/html.js";
import { OWN_DIRECTORIES } from "../own-directories.js";
import { replaceMessage, type TestError } from "../test-error.js";
import type { TraceLog } from "./log.js";
import { replayLog } from "./replay.js";
import { SourceLines } from "./source-lines.js";

const DEFAULT_DIRECTORY = ".ghostspec/traces";
const MAX_SLUG_LENGTH = 60;

/** A test that passes in the end leaves nothing, so only the last attempt counts. */
function willRetry({ retry = 0, result }: RunnerTestCase, error: TestError): boolean {
  const { count = 0, condition } = typeof retry === "number" ? { count: retry } : retry;
  if ((result?.retryCount ?? 0) >= count) return false;
  if (typeof condition === "function") return condition(error);
  return !condition || (error.message ?? "").search(condition) >= 0;
}

function projectRoot({ file }: RunnerTestCase): string {
  return file.filepath.endsWith(`/${file.name}`)
    ? file.filepath.slice(0, -file.name.length)
    : process.cwd();
}

/** The id stands for the project, the file and the place in it, in whichever worker or shard. */
function traceName({ file, fullTestName, id }: RunnerTestCase): string {
  const slug = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .slice(0, MAX_SLUG_LENGTH)
      .replace(/^-|-$/g, "");
  const identity = JSON.stringify([file.projectName, file.name, id, fullTestName]);
  const hash = createHash("sha256").update(identity).digest("hex").slice(0, 10);
  const stem = basename(file.name).replace(/(\.(test|spec))?\.\w+$/, "");
  return [slug(stem), slug(fullTestName), hash].filter(Boolean).join("-");
}

function displayPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith("..") || isAbsolute(near) ? path : near;
}

/** A trace holds typed input, which `git add .` must not take. */
function keepFromGit(directory: string): void {
  const path = join(directory, ".gitignore");
  if (!existsSync(path)) writeFileAtomically(path, "*\n");
}

/** Writes a dump and a player for each session of a failed test, and names them in its error. */
export async function reportTraces(test: RunnerTestCase, logs: readonly TraceLog[]): Promise<void> {
  const error = test.result?.errors?.at(-1);
  if (!error || test.fails || willRetry(test, error)) return;
  const root = projectRoot(test);
  const directory = resolve(root, process.env.GHOSTSPEC_TRACE_DIR || DEFAULT_DIRECTORY);
  const sources = new SourceLines(root, OWN_DIRECTORIES);
  const lines: string[] = [];
  for (const [index, log] of logs.entries()) {
    const stem = join(directory, traceName(test) + (index > 0 ? `-${index + 1}` : ""));
    try {
      const dump = replayLog(log, `${test.file.name} > ${test.fullTestName}`, error, sources);
      // A directory of the user's choice may hold other files.
      if (directory === resolve(root, DEFAULT_DIRECTORY)) keepFromGit(directory);
      writeFileAtomically(`${stem}.dump`, dump);
      writeFileAtomically(`${stem}.html`, renderHtml(await Recording.fromBytes(dump, stem)));
      lines.push(`Trace: ${displayPath(stem)}.html`);
    } catch (cause) {
      // The test's own failure matters more than this one.
      lines.push(`No trace was written: ${cause instanceof Error ? cause.message : cause}`);
    }
  }
  replaceMessage(
    error,
    [(error.message ?? "").trimEnd(), "", ...lines.map(escapeControls)].join("\n"),
  );
}
