// `capture event` imports this file, so it must stay cheap to load.
import { existsSync, linkSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findUpward } from "../../files/paths.js";
import { withTemporary } from "../../files/temporary.js";
import { unlessThrown } from "../../files/unless.js";
import { CAPTURES } from "../project.js";

export const MAX_ENTRIES = 100_000;

export const activeDirectory = (root: string): string => join(root, CAPTURES, "active");

/** The root of the project whose capture is active here, or `null`. */
export function activeRoot(directory: string): string | null {
  const root = findUpward(directory, join(CAPTURES, "active"));
  if (root === null) return null;
  // Someone else's, in a shared directory above, must not be handed this user's prompts.
  const owner = statSync(activeDirectory(root), { throwIfNoEntry: false })?.uid;
  return owner === process.getuid?.() ? root : null;
}

export function entryPath(capture: string, cursor: number): string {
  return join(capture, "journal", `${String(cursor).padStart(7, "0")}.json`);
}

/** Where to start looking for a free cursor. It may be stale or torn, so it is checked. */
function hintedCursor(capture: string): number {
  const last = Number(unlessThrown(() => readFileSync(join(capture, "last"), "utf8")));
  return existsSync(entryPath(capture, last)) ? last + 1 : 0;
}

/** How many entries there are. */
export function nextCursor(capture: string): number {
  let cursor = hintedCursor(capture);
  while (existsSync(entryPath(capture, cursor))) cursor++;
  return cursor;
}

/**
 * Adds an entry as a file of its own. A hard link is atomic and fails if its name is taken, so
 * writers need no lock to wait for, and one that is killed leaves no half entry and no gap.
 */
export function appendEntry(capture: string, entry: object): number {
  return withTemporary(capture, (draft) => {
    writeFileSync(draft, `${JSON.stringify(entry)}\n`, { flag: "wx" });
    for (let cursor = nextCursor(capture); cursor < MAX_ENTRIES; cursor++) {
      try {
        linkSync(draft, entryPath(capture, cursor));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EEXIST") continue;
        throw error;
      }
      writeFileSync(join(capture, "last"), String(cursor));
      return cursor;
    }
    throw new RangeError(`the capture has reached its limit of ${MAX_ENTRIES} entries`);
  });
}
