// Which files a session has made, changed or removed.
import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { FileChange } from "../../codegen/history.js";
import { unlessThrown } from "../../files/unless.js";

/** Enough to notice most changes, and few enough to cost an `open` little. */
const MAX_ENTRIES = 2000;
const MAX_FILE_BYTES = 1024 * 1024;
/** Of the text that is kept, to tell later which lines have changed. */
const MAX_KEPT_BYTES = 4 * 1024 * 1024;
const SKIPPED = new Set(["node_modules", "__pycache__", ".ghostspec"]);

interface Entry {
  /** The size and time. A directory has none. */
  stamp: string;
  text?: string;
}

function textOf(path: string): string | undefined {
  return unlessThrown(() => {
    const stats = lstatSync(path);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    const bytes = readFileSync(path);
    return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
  });
}

const isInRepository = (path: string): boolean => /(^|\/)\.(git|hg|svn)\//.test(path);

/** The entries nearest to the top of a directory, by relative path. */
export class Inventory {
  readonly entries = new Map<string, Entry>();
  /** The folders of which every entry is known. */
  readonly #listed = new Set<string>();

  constructor(directory: string) {
    let room = MAX_KEPT_BYTES;
    const folders = ["."];
    for (const folder of folders) {
      // What cannot be read, or has just gone, tells nothing.
      const names = unlessThrown(() => readdirSync(join(directory, folder)));
      if (!names || this.entries.size + names.length > MAX_ENTRIES) continue;
      this.#listed.add(folder);
      for (const name of names) {
        const path = join(folder, name);
        const stats = unlessThrown(() => lstatSync(join(directory, path)));
        if (!stats || (SKIPPED.has(name) && folder !== ".")) continue;
        const isKept = stats.size <= room && !isInRepository(path);
        const text = isKept ? textOf(join(directory, path)) : undefined;
        room -= text?.length ?? 0;
        const stamp = stats.isDirectory() ? "" : `${stats.size} ${stats.mtimeMs}`;
        this.entries.set(path, { stamp, text });
        if (stats.isDirectory() && !SKIPPED.has(name)) folders.push(path);
      }
    }
  }

  /** Whether a path that is not among the entries was really not there. */
  #lacks(path: string): boolean {
    if (path === "." || this.entries.has(path)) return false;
    return this.#listed.has(dirname(path)) || this.#lacks(dirname(path));
  }

  /** How the directory has changed since. */
  changesIn(directory: string): FileChange[] {
    const now = new Inventory(directory);
    const present = [...now.entries].flatMap(([path, { stamp, text }]): FileChange[] => {
      const old = this.entries.get(path);
      const isSame =
        old?.text !== undefined && text !== undefined ? old.text === text : old?.stamp === stamp;
      if (isSame || (!old && !this.#lacks(path))) return [];
      return [{ path, exists: true, text, oldText: old?.text }];
    });
    const gone = [...this.entries.keys()]
      .filter((path) => now.#lacks(path) && !now.#lacks(dirname(path)))
      .map((path) => ({ path, exists: false }));
    return [...gone, ...present].filter(({ path }) => !SKIPPED.has(path));
  }
}

/** Those that a person would call the result: no repository's own files, and no editor's swap file. */
export function resultsAmong(changes: FileChange[]): FileChange[] {
  return changes.filter(({ path, exists, text }) => {
    const holdsOthers = changes.some((other) => other.path.startsWith(path + sep));
    const isHiddenData = exists && text === undefined && /(^|\/)\.(?!git$)/.test(path);
    return !isInRepository(path) && !isHiddenData && (!holdsOthers || path === ".git");
  });
}
