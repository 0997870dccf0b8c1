import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { withFileLock } from "./file-lock.js";

test("a lock that is held is refused by name, and a failed edit releases its own", () => {
  const directory = scratchDirectory();
  const path = join(directory, "a");
  expect(() => withFileLock(path, () => withFileLock(path, () => 1, 0))).toThrow(
    `${path}.lock: another process holds this lock`,
  );
  expect(readdirSync(directory)).toEqual([]);
});

test("the lock of a process that has ended is taken over", () => {
  const directory = scratchDirectory();
  mkdirSync(join(directory, `a.lock/${spawnSync("true").pid}-0`), { recursive: true });
  expect(withFileLock(join(directory, "a"), () => "edited", 0)).toBe("edited");
  expect(readdirSync(directory)).toEqual([]);
});
