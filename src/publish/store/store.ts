import { resolve } from "node:path";
import { DirectoryStore } from "./directory-store.js";

/** Objects by key. A key is names of letters, digits, `.`, `_` and `-`, joined by slashes. */
export interface Store {
  /** The directory or `s3://` URL, for messages. */
  readonly location: string;
  /** `null` only when the store works and has no such object. */
  get(key: string): Promise<Buffer | null>;
  /** Whole or not at all. */
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** The names of the objects directly in a folder, sorted. */
  list(folder: string): Promise<string[]>;
}

export const isRemote = (location: string): boolean => /^[a-z][a-z0-9+]*:\/\//i.test(location);

export async function openStore(location: string, environment = process.env): Promise<Store> {
  if (!isRemote(location)) return new DirectoryStore(resolve(location));
  const { S3Store } = await import("./s3-store.js");
  return new S3Store(location, environment);
}
