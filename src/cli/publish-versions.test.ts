import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratchDirectory } from "../files.support.js";
import { finishCapture, startCapture } from "../publish/capture/buffer.js";
import { prepareRecording } from "../publish/prepare-recording.js";
import { Blobs, latestNamed, readManifest, uploadItem } from "../publish/store/items.js";
import { openStore } from "../publish/store/open-store.js";
import { recorded } from "../recording/dump.support.js";
import { Recording } from "../recording/index.js";
import { runCli } from "./cli.support.js";
import { ISOLATED } from "./sharing.support.js";

const RELEASED = join(ROOT, "fixtures/released/b86b55d/stored/store");
const version = (number) => recorded([`version ${number}`]).bytes;

test("a released store is not written to again, and its items count as older", async () => {
  const directory = scratchDirectory();
  cpSync(RELEASED, directory, { recursive: true });
  const store = await openStore(directory);
  const items = join(directory, "v1/items");
  const inodes = () => readdirSync(items).map((name) => statSync(join(items, name)).ino);
  const before = inodes();
  const old = await latestNamed(store, "greet");
  const fresh = await prepareRecording(await Recording.fromBytes(version(1), "greet.dump"), {});
  // In the order in which the fields are prepared, and not that in which they are read.
  const manifest = { ...fresh.manifest, ...old };
  expect(await uploadItem(store, { manifest, blobs: new Blobs() })).toBe(false);
  expect(inodes()).toEqual(before);

  await uploadItem(store, fresh);
  expect((await latestNamed(store, "greet")).id).toBe(fresh.manifest.id);
});

test("captures of one slug that are published together keep their order", async () => {
  const cwd = scratchDirectory({ ".git/HEAD": "" });
  for (let count = 0; count < 6; count++) {
    startCapture(cwd, "work", []);
    finishCapture(cwd);
  }
  const ids = (await runCli(["publish"], { cwd, env: ISOLATED })).stdout.trim().split("\n");
  const store = await openStore(join(cwd, ".ghostspec/store"));
  const starts = await Promise.all(
    ids.map(async (id) => (await readManifest(store, id)).startedAt),
  );
  expect(starts).toEqual(starts.toSorted());
  expect((await latestNamed(store, "work")).id).toBe(ids[5]);
});
