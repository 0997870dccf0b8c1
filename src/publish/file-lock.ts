import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { FileError, onFile } from "../files/errors.js";
import { hasEnded } from "../files/leftovers.js";
import { uniqueName, withTemporary } from "../files/temporary.js";
import { unlessThrown } from "../files/unless.js";

const PATIENCE_MS = 10_000;
const POLL_MS = 10;

// A lock is a directory that holds its holder's name. A rename replaces only an empty directory,
// and no name is used twice, so clearing a dead holder cannot take the lock from a live one.
function take(lock: string, name: string, patience: number): void {
  const deadline = performance.now() + patience;
  const claim = (draft: string): boolean => {
    mkdirSync(draft);
    mkdirSync(join(draft, name));
    renameSync(draft, lock);
    return true;
  };
  for (;;) {
    const [holder] = unlessThrown(() => readdirSync(lock), ["ENOENT"]) ?? [];
    // No draft exists during the wait, so a signal then has nothing to remove.
    if (holder === undefined) {
      if (unlessThrown(() => withTemporary(dirname(lock), claim), ["ENOTEMPTY", "EEXIST"])) return;
    } else if (hasEnded(Number.parseInt(holder, 10)))
      rmSync(join(lock, holder), { recursive: true, force: true });
    else if (performance.now() >= deadline) {
      throw new FileError(lock, "another process holds this lock. If none does, delete it");
    } else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
}

/** Runs a synchronous edit of a file while no other process of this machine runs one. */
export function withFileLock<Result>(
  path: string,
  edit: () => Result,
  patience = PATIENCE_MS,
): Result {
  const lock = `${path}.lock`;
  const name = uniqueName();
  onFile(path, "write", () => take(lock, name, patience));
  try {
    return edit();
  } finally {
    rmSync(join(lock, name), { recursive: true, force: true });
    unlessThrown(() => rmdirSync(lock), ["ENOTEMPTY", "EEXIST", "ENOENT"]);
  }
}
