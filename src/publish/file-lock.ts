import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { FileError, onFile } from "../files/errors.js";
import { uniqueName, withTemporary } from "../files/temporary.js";

const PATIENCE_MS = 10_000;
const POLL_MS = 10;

/** `null` if it failed with one of these codes. */
function unless<Result>(codes: string[], run: () => Result): Result | null {
  try {
    return run();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  }
}

function hasEnded(holder: string): boolean {
  try {
    process.kill(Number.parseInt(holder, 10), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

// A lock is a directory that holds its holder's name. A rename replaces only an empty directory,
// and no name is used twice, so clearing a dead holder cannot take the lock from a live one.
function take(lock: string, name: string, patience: number): void {
  const deadline = performance.now() + patience;
  const claim = (draft: string): boolean => {
    mkdirSync(draft);
    mkdirSync(join(draft, name));
    return unless(["ENOTEMPTY", "EEXIST"], () => renameSync(draft, lock)) !== null;
  };
  for (;;) {
    const [holder] = unless(["ENOENT"], () => readdirSync(lock)) ?? [];
    // No draft exists during the wait, so a signal then has nothing to remove.
    if (holder === undefined) {
      if (withTemporary(dirname(lock), claim)) return;
    } else if (hasEnded(holder)) rmSync(join(lock, holder), { recursive: true, force: true });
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
    unless(["ENOTEMPTY", "EEXIST", "ENOENT"], () => rmdirSync(lock));
  }
}
