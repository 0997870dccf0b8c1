import { resolve } from "node:path";
import { FileError } from "../../files/errors.js";
import { DirectoryStore } from "./directory-store.js";
import type { Store } from "./store.js";

export const isRemote = (location: string): boolean => /^[a-z][a-z0-9+]*:\/\//i.test(location);

/** Taken as directories, these would quietly keep here what was meant for somewhere else. */
const MISTYPED: [start: RegExp, cause: string][] = [
  [/^s3(?::|\/\/)/i, "a bucket is written s3://bucket/prefix"],
  [/^~(?:\/|$)/, "the shell did not expand ~ here, so write $HOME"],
];

/** The full path of a store that is not remote. */
export function storeDirectory(location: string): string {
  const [, cause] = MISTYPED.find(([start]) => start.test(location)) ?? [];
  if (!cause) return resolve(location);
  throw new FileError(location, `${cause}. For a directory of this name, begin with ./`);
}

export async function openStore(location: string, environment = process.env): Promise<Store> {
  if (!isRemote(location)) return new DirectoryStore(storeDirectory(location));
  const { S3Store } = await import("./s3-store.js");
  return new S3Store(location, environment);
}
