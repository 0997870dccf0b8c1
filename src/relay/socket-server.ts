import { once } from "node:events";
import { lstatSync, mkdirSync, unlinkSync } from "node:fs";
import { connect, type Server } from "node:net";
import { dirname, relative, resolve } from "node:path";
import { FileError, onFile } from "../recording/errors.js";

/** macOS has the shortest limit. Node would silently cut a longer path. */
const MAX_PATH_BYTES = 103;

/** Listens on a Unix socket that only its owner can open. */
export async function listenPrivately(server: Server, path: string): Promise<void> {
  const address = [resolve(path), `./${relative(".", path)}`].find(
    (spelling) => Buffer.byteLength(spelling) <= MAX_PATH_BYTES,
  );
  if (!address) throw new FileError(path, `a socket's path is limited to ${MAX_PATH_BYTES} bytes`);
  onFile(path, "write", () => mkdirSync(dirname(address), { recursive: true }));
  await removeStale(path, address);
  // A chmod afterwards would leave a moment in which anyone could connect.
  const mask = process.umask(0o177);
  try {
    server.listen({ path: address, exclusive: true });
  } finally {
    process.umask(mask);
  }
  await once(server, "listening");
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
