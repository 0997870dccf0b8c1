// `capture event` imports this file, so it must stay cheap to load.
import {
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { withTemporary } from "../../files/temporary.js";
import { unlessThrown } from "../../files/unless.js";
import { diskState } from "./disk-state.js";
import { entryPath } from "./journal.js";
import type { DiskState, FileChange, JournalEntry } from "./shapes.js";

/** Of changed text in one entry. A file past it is marked unread, and copied at a later event. */
const MAX_CHANGED_CHARACTERS = 16 * 1024 * 1024;
/** File times can be this coarse, so a file that is younger may change again without a new one. */
const TIME_GRAIN_MS = 2000;

interface Known {
  /** As the journal last has it. */
  state: string;
  /** While the file has this, it still has that state and need not be read. */
  stamp?: string;
}

/** A summary of the entries before `next`. One that is stale or lost is made up from the journal. */
interface Summary {
  next: number;
  files: Map<string, Known>;
}

const summaryPath = (capture: string): string => join(capture, "files.json");

const stateName = ({ checksum, unread }: DiskState): string =>
  checksum ?? (unread ? "unread" : "absent");

function loadSummary(capture: string): Summary {
  try {
    const { next, files } = JSON.parse(readFileSync(summaryPath(capture), "utf8"));
    if (Number.isInteger(next)) return { next, files: new Map(files) };
  } catch {
    // The journal has it all.
  }
  return { next: 0, files: new Map() };
}

function saveSummary(capture: string, { next, files }: Summary): void {
  withTemporary(capture, (draft) => {
    writeFileSync(draft, JSON.stringify({ next, files: [...files] }));
    renameSync(draft, summaryPath(capture));
  });
}

function statesIn(path: string): FileChange[] {
  try {
    const entry: JournalEntry = JSON.parse(readFileSync(path, "utf8"));
    const written = entry.kind === "tool" && entry.file?.written ? [entry.file] : [];
    return [...(entry.changes ?? []), ...written].filter(({ path }) => !path.startsWith("/"));
  } catch {
    // `finish` reports a damaged entry. It must not cost the ones after it.
    return [];
  }
}

function stampOf(path: string): string | undefined {
  const stats = unlessThrown(() => statSync(path));
  if (!stats || Date.now() - stats.ctimeMs <= TIME_GRAIN_MS) return undefined;
  return [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
}

/** The captured files, but for `except`, that are no longer as the journal has them. */
export function changedFiles(capture: string, root: string, except?: string): FileChange[] {
  const summary = loadSummary(capture);
  for (; existsSync(entryPath(capture, summary.next)); summary.next++) {
    for (const file of statesIn(entryPath(capture, summary.next))) {
      summary.files.set(file.path, { state: stateName(file) });
    }
  }
  const realRoot = realpathSync(root);
  const changes: FileChange[] = [];
  let room = MAX_CHANGED_CHARACTERS;
  for (const [path, known] of summary.files) {
    const stamp = stampOf(join(realRoot, path));
    if (path === except || (stamp !== undefined && stamp === known.stamp)) continue;
    const state = diskState(join(realRoot, path));
    if (stateName(state) === known.state) known.stamp = stamp;
    else {
      room -= state.content?.length ?? 0;
      changes.push({ path, ...(room < 0 && state.content ? { unread: true } : state) });
    }
  }
  saveSummary(capture, summary);
  return changes;
}
