// Where the server's socket is. It lies in the directory `server`, under a name that is never used
// twice. A rename replaces only an empty directory, so one of two new servers wins, and removing a
// dead server's socket can never remove a live one's.

import { chmodSync, lstatSync, readdirSync, rmSync, type Stats, statSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join, resolve } from "node:path";
import { makeDirectory } from "../../files/make-directory.js";

/** macOS takes 103 bytes for a socket's path, and ours add up to 23. Node would cut a longer one. */
const MAX_DIRECTORY_BYTES = 80;
export const LOCK_DIRECTORY = "server";

/** Not below TMPDIR, which may differ between two calls that mean the same session. */
export const sessionDirectory = (): string =>
  resolve(process.env.GHOSTSPEC_SESSION_DIR || `/tmp/ghostspec-${process.getuid?.()}`);

function refuse(path: string, cause: string): never {
  throw new Error(`${path}: ${cause}. Set GHOSTSPEC_SESSION_DIR to a directory of your own`);
}

function checkOwner(path: string, { uid }: Stats): void {
  if (uid !== process.getuid?.()) refuse(path, `it belongs to another user (uid ${uid})`);
}

/** Makes sure that the directory is there, and that only this user can enter it. */
export function secureDirectory(path: string): void {
  if (Buffer.byteLength(path) > MAX_DIRECTORY_BYTES) {
    refuse(path, `a directory for sockets is limited to ${MAX_DIRECTORY_BYTES} bytes`);
  }
  try {
    makeDirectory(path, 0o700);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    refuse(path, code === "EEXIST" ? "it is not a directory" : `cannot make it (${code})`);
  }
  const stats = statSync(path);
  checkOwner(path, lstatSync(path));
  checkOwner(path, stats);
  if ((stats.mode & 0o077) === 0) return;
  // One that holds files may be shared on purpose. A rival call may just have closed and filled it.
  if (readdirSync(path).length > 0 && statSync(path).mode & 0o077) {
    refuse(path, "other users can enter it, and it is not empty");
  }
  chmodSync(path, 0o700);
}

function socketsIn(directory: string): string[] {
  const lock = join(directory, LOCK_DIRECTORY);
  try {
    return readdirSync(lock).map((name) => join(lock, name));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? [] : refuse(lock, `cannot list it (${code})`);
  }
}

/** Connects to the server. "dead" means that a killed one had left its socket, which is now gone. */
export async function findServer(directory: string): Promise<Socket | "none" | "dead"> {
  let found: "none" | "dead" = "none";
  for (const path of socketsIn(directory)) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) continue;
    checkOwner(path, stats);
    if (!stats.isSocket()) refuse(path, "it is not a socket");
    const socket = connect(path);
    const error = await new Promise<NodeJS.ErrnoException | undefined>((done) =>
      socket.on("error", done).on("connect", done),
    );
    if (!error) return socket;
    if (error.code === "ENOENT" || error.code === "ECONNRESET") continue;
    if (error.code !== "ECONNREFUSED") throw new Error(`${path}: cannot connect (${error.code})`);
    rmSync(path, { force: true });
    found = "dead";
  }
  return found;
}
