import { FileError } from "../../files/errors.js";
import { formatJson, parseJson } from "../../files/json-file.js";
import { decodeText } from "../../files/text.js";
import { unlessThrown } from "../../files/unless.js";
import { sha256 } from "../checksum.js";
import { MAX_OBJECT_BYTES, TOO_LARGE } from "./keys.js";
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
      throw new FileError(owner, TOO_LARGE);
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

/** A manifest that differs only in when it was published is left as it is. */
async function ensureManifest(store: Store, manifest: Manifest): Promise<boolean> {
  const key = manifestKey(manifest.id);
  const dated = (publishedAt?: string): Buffer =>
    Buffer.from(formatJson({ ...manifest, publishedAt }));
  const stored = await store.get(key);
  // One that is damaged is about to be replaced.
  const before = stored && unlessThrown(() => parseJson(key, decodeText(stored), MANIFEST));
  if (stored?.equals(dated(before?.publishedAt))) return false;
  await store.put(key, dated(new Date().toISOString()));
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
  const changed = await ensureManifest(store, manifest);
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
  const manifest = parseJson(name, decodeText(bytes), MANIFEST);
  if (manifest.id !== id) throw new FileError(name, `damaged: it describes ${manifest.id}`);
  return manifest;
}

/** A name as the first part of an id, which is a key in the store and a part of a URL. */
export function itemId(name: string, suffix: string): string {
  const stem = name
    .replace(/[^\w]+/g, "-")
    .slice(0, 64)
    .replace(/^-|-$/g, "");
  return `${stem || "recording"}-${suffix}`;
}

/** An id without its digits. */
export const nameOf = (id: string): string => id.replace(/-[0-9a-f]{12}$/, "");

/** The last published of a name. Those with no such date are older, and go by their start. */
export async function latestNamed(store: Store, name: string): Promise<Manifest | null> {
  // Names that differ only outside ASCII have ids that begin alike.
  const isStem = /^[\w-]+$/.test(name);
  const stem = isStem ? name : itemId(name, "").slice(0, -1);
  const ids = (await listItems(store)).filter((id) => nameOf(id) === stem);
  const read = await inBatches(ids, (id) => readManifest(store, id));
  const manifests = read.filter((manifest) => isStem || manifest?.name === name);
  const rank = (manifest: Manifest | null): string =>
    `${manifest?.publishedAt ?? ""} ${manifest?.startedAt ?? ""}`;
  return manifests.reduce<Manifest | null>((a, b) => (b && rank(b) >= rank(a) ? b : a), null);
}

export async function readBlob(store: Store, hash: string): Promise<Buffer> {
  const bytes = await store.get(blobKey(hash));
  if (bytes && sha256(bytes) === hash) return bytes;
  const cause = bytes ? "it does not match its checksum" : "a manifest names it, but it is missing";
  throw new FileError(`${store.location}/${blobKey(hash)}`, `damaged: ${cause}`);
}
