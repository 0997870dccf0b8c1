import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import type { Server } from "node:net";
import { join } from "node:path";
import { onFile } from "../../files/errors.js";
import { unlessThrown } from "../../files/unless.js";
import { findServer, LOCK_DIRECTORY, secureDirectory } from "./directory.js";

/** Held by the one server of a directory. */
export interface Lock {
  /** False once someone has removed the socket, so that no client can come. */
  isHeld(): boolean;
  release(): void;
}

/** Returns false if the target is a directory that holds something. */
function ifEmpty(operation: () => void): boolean {
  try {
    operation();
    return true;
  } catch (error) {
    if (["ENOTEMPTY", "EEXIST"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}

/** Makes `server` listen where clients look. `null` if another already does. */
export async function takeLock(server: Server, directory: string): Promise<Lock | null> {
  secureDirectory(directory);
  const id = randomBytes(4).toString("hex");
  const [draft, lock, name] = [join(directory, id), join(directory, LOCK_DIRECTORY), `${id}.sock`];
  try {
    onFile(draft, "write", () => mkdirSync(draft, 0o700));
    await once(server.listen(join(draft, name)), "listening");
    chmodSync(join(draft, name), 0o600);
    while (!onFile(lock, "write", () => ifEmpty(() => renameSync(draft, lock)))) {
      const rival = await findServer(directory);
      if (typeof rival === "string") continue;
      rival.destroy();
      server.close();
      return null;
    }
  } catch (error) {
    server.close();
    throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return {
    isHeld: () => existsSync(join(lock, name)),
    release() {
      rmSync(join(lock, name), { force: true });
      server.close();
      // It fails if the next server has it already.
      unlessThrown(() => rmdirSync(lock));
    },
  };
}
