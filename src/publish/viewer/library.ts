import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { onFile } from "../../files/errors.js";
import { Recording } from "../../recording/index.js";
import type { RedactionOptions } from "../../redact/detector.js";
import { prepareRecording } from "../prepare-recording.js";
import { inBatches, latestNamed, listItems, readBlob, readManifest } from "../store/items.js";
import { ITEM_ID, type Manifest } from "../store/manifest.js";
import type { Store } from "../store/store.js";

const FIXTURE = /^([\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]{0,99})\.(?:dump|cast)$/u;

export interface Item {
  /** What to ask for to get this item again. */
  id: string;
  manifest: Manifest;
  /** Where it came from, and for a fixture why. */
  origin: string;
  blob(hash: string): Promise<Buffer>;
}

export type Listed = { id: string } & ({ manifest: Manifest } | { error: string });

/** The items of a store, with local fixtures for those that it does not have. */
export class Library {
  readonly store: Store | null;
  readonly #fixtures: string | null;
  readonly #redaction: RedactionOptions;

  constructor(store: Store | null, fixtures: string | null, redaction: RedactionOptions) {
    this.store = store;
    this.#fixtures = fixtures;
    this.#redaction = redaction;
  }

  async ids(): Promise<string[]> {
    return this.store ? listItems(this.store) : [];
  }

  /** A damaged item is listed with its error, and does not hide the others. */
  async describe(ids: readonly string[]): Promise<Listed[]> {
    const { store } = this;
    const described = await inBatches(ids, async (id): Promise<Listed[]> => {
      try {
        const manifest = store && (await readManifest(store, id));
        return manifest ? [{ id, manifest }] : [];
      } catch (error) {
        return [{ id, error: (error as Error).message }];
      }
    });
    return described.flat();
  }

  /** The paths of the fixtures, by name. Links are not followed. */
  fixtures(): Map<string, string> {
    const directory = this.#fixtures;
    if (directory === null) return new Map();
    return onFile(directory, "read", () => {
      const found = readdirSync(directory)
        .sort()
        .flatMap((file): [string, string][] => {
          const name = FIXTURE.exec(file)?.[1];
          const path = join(directory, file);
          return name && lstatSync(path).isFile() ? [[name, path]] : [];
        });
      return new Map(found);
    });
  }

  /** By id, or the latest with this name. Only absence falls back: any failure is thrown. */
  async load(name: string): Promise<Item | null> {
    const { store } = this;
    const byId = store && ITEM_ID.test(name) ? await readManifest(store, name) : null;
    const stored = byId ?? (store && (await latestNamed(store, name)));
    if (store && stored) {
      const origin = `From the store ${store.location}`;
      return { id: stored.id, manifest: stored, origin, blob: (hash) => readBlob(store, hash) };
    }
    const path = this.fixtures().get(name);
    if (path === undefined) return null;
    const { manifest, blobs } = await prepareRecording(await Recording.open(path), this.#redaction);
    const why = store ? "the store has no such item" : "no store is configured";
    const origin = `From the local fixture ${path}, because ${why}`;
    return { id: name, manifest, origin, blob: async (hash) => blobs.get(hash) as Buffer };
  }
}
