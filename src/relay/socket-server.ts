import { once } from "node:events";
import { chmodSync, lstatSync, unlinkSync } from "node:fs";
import { connect, type Server } from "node:net";
import { dirname, relative, resolve } from "node:path";
import { isMainThread } from "node:worker_threads";
import { FileError, onFile } from "../files/errors.js";
import { makeDirectory } from "../files/make-directory.js";

/** macOS has the shortest limit. Node would silently cut a longer path. */
const MAX_PATH_BYTES = 103;

/** Listens on a Unix socket that only its owner can open. */
export async function listenPrivately(server: Server, path: string): Promise<void> {
  const address = [resolve(path), `./${relative(".", path)}`].find(
    (spelling) => Buffer.byteLength(spelling) <= MAX_PATH_BYTES,
  );
  if (!address) throw new FileError(path, `a socket's path is limited to ${MAX_PATH_BYTES} bytes`);
  onFile(path, "write", () => makeDirectory(dirname(address)));
  await removeStale(path, address);
  withPrivateUmask(path, () => server.listen({ path: address, exclusive: true }));
  await once(server, "listening");
  onFile(path, "write", () => chmodSync(address, 0o600));
}

/** Connecting takes write permission, so a chmod alone would leave others a moment to do it. */
function withPrivateUmask(path: string, create: () => void): void {
  // A worker thread cannot set the umask, but the usual one is enough.
  if (!isMainThread && (process.umask() & 0o022) !== 0o022) {
    throw new FileError(path, "in a worker thread, a private socket needs a umask such as 022");
  }
  const before = isMainThread ? process.umask(0o177) : undefined;
  try {
    create();
  } finally {
    if (before !== undefined) process.umask(before);
  }
}

/** Removes only a socket that a killed run left behind. */
async function removeStale(path: string, address: string): Promise<void> {
  const stats = lstatSync(address, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isSocket()) throw new FileError(path, "it exists, and is not a socket");
  const probe = connect(address);
  const refused = await once(probe, "connect").then(
    () => false,
    (error: NodeJS.ErrnoException) => error.code === "ECONNREFUSED",
  );
  probe.destroy();
  if (!refused) throw new FileError(path, "another program is listening on it");
  onFile(path, "write", () => unlinkSync(address));
}
