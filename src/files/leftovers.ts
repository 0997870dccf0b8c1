// The temporary files of processes that were killed. `capture event` imports this file, so it must
// stay cheap to load.
import { chmodSync, lstatSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { unlessThrown } from "./unless.js";

const TEMPORARY = /^\.(\d{7})-([0-9a-z]{3})[0-9a-z]{7,}\.tmp$/;

const swept = new Set<string>();
let tag: string | undefined;

/** A process id means nothing in another container or on another host, which may share a directory. */
function placeTag(): string {
  if (tag) return tag;
  const place = `${hostname()} ${unlessThrown(() => readlinkSync("/proc/self/ns/pid"))}`;
  const hash = Buffer.from(place).reduce((sum, byte) => (sum * 257 + byte) % 46_649, 0);
  tag = hash.toString(36).padStart(3, "0");
  return tag;
}

/** What starts the name of each temporary of this process. */
export const ownPrefix = (): string => `${String(process.pid).padStart(7, "0")}-${placeTag()}`;

export function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** A directory that a program made read-only, as Go does with its modules, cannot be emptied. */
function makeWritable(directory: string): void {
  if (!lstatSync(directory).isDirectory()) return;
  chmodSync(directory, 0o700);
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    if (entry.isDirectory()) unlessThrown(() => makeWritable(join(directory, entry.name)));
  }
}

/** It never throws: removing usually fails as making did, and that is the error to report. */
export function removeTree(path: string): void {
  const remove = (): void => rmSync(path, { recursive: true, force: true });
  try {
    remove();
  } catch {
    unlessThrown(() => makeWritable(path));
    unlessThrown(remove);
  }
}

/** Removes what this user's dead processes left in a directory. A process looks there only once. */
export function removeLeftovers(directory: string): void {
  if (swept.has(directory)) return;
  swept.add(directory);
  for (const name of unlessThrown(() => readdirSync(directory)) ?? []) {
    const [, pid, place] = TEMPORARY.exec(name) ?? [];
    if (place !== placeTag() || !hasEnded(Number(pid))) continue;
    const path = join(directory, name);
    if (unlessThrown(() => lstatSync(path).uid) === process.getuid?.()) removeTree(path);
  }
}
