import { FileError } from "../../files/errors.js";
import { formatJson, parseJson } from "../../files/json-file.js";
import { sha256 } from "../checksum.js";
import { MAX_OBJECT_BYTES } from "./keys.js";
import { ITEM_ID, MANIFEST, type Manifest } from "./manifest.js";
import type { Store } from "./store.js";

const ITEMS = "v1/items";
const PARALLEL_REQUESTS = 8;

const manifestKey = (id: string): string => `${ITEMS}/${id}.json`;
const blobKey = (hash: string): string => `v1/blobs/${hash}`;

/** A redacted item, ready to upload. */
export interface PreparedItem {
  manifest: Manifest;
  blobs: Blobs;
}

export class Blobs extends Map<string, Buffer> {
  /** Gives the hash that names it. `owner` is named if it is too large. */
  add(content: string | Buffer, owner: string): string {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    if (bytes.length > MAX_OBJECT_BYTES) {
      throw new FileError(owner, "past the limit of 512 MiB for one stored object");
    }
    const hash = sha256(bytes);
    this.set(hash, bytes);
    return hash;
  }
}

/** Maps a few at a time, and stops at the first failure. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  run: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += PARALLEL_REQUESTS) {
    results.push(...(await Promise.all(items.slice(start, start + PARALLEL_REQUESTS).map(run))));
  }
  return results;
}

/** Compares content and not just presence, so that publishing again mends a damaged object. */
async function ensure(store: Store, key: string, bytes: Buffer): Promise<boolean> {
  if ((await store.get(key))?.equals(bytes)) return false;
  await store.put(key, bytes);
  return true;
}

/** Blobs first, so that a manifest never names what is not there. Says if anything changed. */
export async function uploadItem(
  store: Store,
  { manifest, blobs }: PreparedItem,
): Promise<boolean> {
  const changes = await inBatches([...blobs], ([hash, bytes]) =>
    ensure(store, blobKey(hash), bytes),
  );
  const changed = await ensure(store, manifestKey(manifest.id), Buffer.from(formatJson(manifest)));
  return changed || changes.includes(true);
}

export async function listItems(store: Store): Promise<string[]> {
  return (await store.list(ITEMS))
    .filter((name) => name.endsWith(".json"))
    .map((name) => name.slice(0, -".json".length))
    .filter((id) => ITEM_ID.test(id));
}

export async function readManifest(store: Store, id: string): Promise<Manifest | null> {
  const bytes = await store.get(manifestKey(id));
  if (bytes === null) return null;
  const name = `${store.location}/${manifestKey(id)}`;
  const manifest = parseJson(name, bytes.toString(), MANIFEST);
  if (manifest.id !== id) throw new FileError(name, `damaged: it describes ${manifest.id}`);
  return manifest;
}

export async function readBlob(store: Store, hash: string): Promise<Buffer> {
  const bytes = await store.get(blobKey(hash));
  if (bytes && sha256(bytes) === hash) return bytes;
  const cause = bytes ? "it does not match its checksum" : "a manifest names it, but it is missing";
  throw new FileError(`${store.location}/${blobKey(hash)}`, `damaged: ${cause}`);
}
