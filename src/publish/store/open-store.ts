import { resolve } from "node:path";
import { DirectoryStore } from "./directory-store.js";
import type { Store } from "./store.js";

export const isRemote = (location: string): boolean => /^[a-z][a-z0-9+]*:\/\//i.test(location);

export async function openStore(location: string, environment = process.env): Promise<Store> {
  if (!isRemote(location)) return new DirectoryStore(resolve(location));
  const { S3Store } = await import("./s3-store.js");
  return new S3Store(location, environment);
}
