// The folder `.ghostspec/report`: a page for the last run, with a copy of each trace that it links to.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { writeFileAtomically } from "../../files/atomic-write.js";
import { onFile } from "../../files/errors.js";
import { unlessThrown } from "../../files/unless.js";
import { escapeControls } from "../../model/index.js";
import type { RunEntry, RunPart } from "../../render/run-data.js";
import type { Failure, Report } from "../results.js";
import { detailOf, fullMessage, timeOf, titleOf } from "./text.js";

type Shard = RunPart["shard"];

const FOLDER = join(".ghostspec", "report");
const PAGE = "index.html";
const OWN_NAME = /^(?:index\.html|traces|(?:traces|shard)-(\d+)-of-(\d+)(?:\.js)?)$/;

/** A page of an earlier run would mislead. What other shards of this run wrote stays. */
function removeEarlier({ index, count }: Shard): void {
  for (const name of unlessThrown(() => readdirSync(FOLDER)) ?? []) {
    const [own, ofShard, ofCount] = OWN_NAME.exec(name) ?? [];
    if (!own || (Number(ofCount) === count && Number(ofShard) !== index)) continue;
    const path = join(FOLDER, name);
    onFile(path, "write", () => rmSync(path, { recursive: true, force: true }));
  }
}

/** The screens come from the trace, so the page holds no secret that the trace has masked. */
async function failureFields({ trace, ...failure }: Failure, traces: string) {
  const fields: Partial<RunEntry> = { message: fullMessage(failure) };
  if (!trace) return fields;
  const { failingScreen } = await import("../../render/failing-screen.js");
  const player = onFile(trace, "read", () => readFileSync(trace));
  writeFileAtomically(join(FOLDER, traces, basename(trace)), player);
  const screens = await failingScreen(trace.replace(/\.html$/, ".dump"));
  return { ...fields, ...screens, trace: `${traces}/${encodeURIComponent(basename(trace))}` };
}

async function entriesOf({ tests, errors }: Report, shard: Shard): Promise<RunEntry[]> {
  const traces = shard.count > 1 ? `traces-${shard.index}-of-${shard.count}` : "traces";
  const entries: RunEntry[] = [];
  for (const error of errors) {
    const title = escapeControls(error.file);
    entries.push({
      title,
      status: "failed",
      detail: "bad file",
      message: fullMessage(error),
    });
  }
  for (const test of tests) {
    const { status, failure } = test;
    entries.push({
      ...{ title: titleOf(test), status, detail: test.runs > 0 ? detailOf(test) : "" },
      warnings: test.warnings.map(escapeControls),
      ...(failure && (await failureFields(failure, traces))),
    });
  }
  return entries;
}

/**
 * Gives the page's path, if there is a failure to show. A shard writes its files in any case, or the
 * page of another could not tell it from one that is missing.
 */
export async function writeRunPage(
  report: Report,
  shard: Shard = { index: 1, count: 1 },
): Promise<string | undefined> {
  const failed = report.counts.failed + report.errors.length > 0;
  removeEarlier(shard);
  if (!failed && shard.count === 1) return undefined;
  const { renderRunPage, shardScriptName } = await import("../../render/run-page.js");
  // It holds typed input, which `git add .` must not take.
  writeFileAtomically(join(FOLDER, ".gitignore"), "*\n");
  const entries = await entriesOf(report, shard);
  const took = timeOf(report.duration);
  const { page, script } = renderRunPage({ shard, ended: Date.now(), took, entries });
  if (shard.count > 1) writeFileAtomically(join(FOLDER, shardScriptName(shard)), script);
  writeFileAtomically(join(FOLDER, PAGE), page);
  return failed ? join(FOLDER, PAGE) : undefined;
}
