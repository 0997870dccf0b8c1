import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { globSync } from "tinyglobby";
import { redactionOptions } from "../../src/cli/redaction-options.js";
import { FileError } from "../../src/files/errors.js";
import { formatJson, parseJson } from "../../src/files/json-file.js";
import { attachNote, attachSnap, startCapture } from "../../src/publish/capture/buffer.js";
import { captureEvent } from "../../src/publish/capture/hook-event.js";
import { activeDirectory } from "../../src/publish/capture/journal.js";
import { recordingOfScreen } from "../../src/publish/capture/screen-text.js";
import { prepareCapture } from "../../src/publish/prepare-capture.js";
import { prepareRecording } from "../../src/publish/prepare-recording.js";
import type { PreparedItem } from "../../src/publish/store/items.js";
import { MANIFEST } from "../../src/publish/store/manifest.js";
import { capturePage } from "../../src/publish/viewer/capture-page.js";
import { Recording } from "../../src/recording/index.js";
import { verifyRecording } from "../../src/recording/verify.js";
import { Redactor } from "../../src/redact/redactor.js";
import { mutate, pick, type Random } from "./mutate.js";
import { recordingTargets } from "./recording-targets.js";
import type { Target } from "./targets.js";

const SCREEN = "\x1b[1;31m$\x1b[0m cat 日本.txt\r\n\nDB_PASSWORD=plum42tree\t|\x1b[3b\n";
const EVENTS = [
  { prompt: "Use the password plum42tree" },
  { tool_name: "Write", tool_input: { file_path: "a.ts", content: "one" }, tool_response: {} },
  { tool: "Edit", input: { path: "b.ts", edits: [{ old_string: "a", new_string: "b" }] } },
  { tool: "Bash", input: { command: "env" }, error: "no", output: { token: [1, "x"] } },
].map((event) => Buffer.from(JSON.stringify(event)));

const from = (seeds: Buffer[]) => (random: Random) => mutate(random, pick(random, seeds), seeds);

async function refusing(use: () => unknown): Promise<void> {
  try {
    await use();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
  }
}

/** Runs in a new project with an active capture, so that no event reaches a real one. */
async function inProject<Result>(use: (capture: string) => Promise<Result>): Promise<Result> {
  const [before, root] = [process.cwd(), mkdtempSync(join(tmpdir(), "ghostspec-fuzz-"))];
  try {
    process.chdir(root);
    writeFileSync("a.ts", "one");
    startCapture(root, "work", ["*.ts", "!keys"]);
    return await use(activeDirectory(root));
  } finally {
    process.chdir(before);
    rmSync(root, { recursive: true });
  }
}

const send = (event: Buffer) => captureEvent(Readable.from([event]));

async function view(text: string, blob: (hash: string) => Buffer): Promise<void> {
  const manifest = parseJson("manifest", text, MANIFEST);
  if (manifest.kind !== "capture") return;
  const item = { id: manifest.id, manifest, origin: "", blob: async (hash: string) => blob(hash) };
  await capturePage(item, manifest);
}

/** What could be prepared must be readable from the store. A refusal here would come too late. */
async function checkItem(prepare: () => Promise<PreparedItem>): Promise<void> {
  let item: PreparedItem | undefined;
  await refusing(async () => {
    item = await prepare();
  });
  if (!item) return;
  const { manifest, blobs } = item;
  await view(formatJson(manifest), (hash) => blobs.get(hash) as Buffer);
  for (const { recording } of manifest.kind === "capture" ? manifest.snaps : [manifest]) {
    verifyRecording(await Recording.fromBytes(blobs.get(recording) as Buffer, "stored"));
  }
}

/** The files of a capture that has every kind of them, chapters included, and its item. */
const sample = await inProject(async (capture) => {
  for (const event of EVENTS) await send(event);
  writeFileSync("a.ts", "two");
  await send(EVENTS[0] as Buffer);
  attachNote(capture, "a note", new Date());
  const chapters = [{ id: 1, time: 0, label: "Start", note: "here" }];
  attachSnap(capture, { bytes: recordingOfScreen("screen", SCREEN), chapters, label: "a", at: 0 });
  const names = globSync("**", { cwd: capture }).sort();
  const files = names.map((name) => ({ name, bytes: readFileSync(join(capture, name)) }));
  return { files, item: await prepareCapture(capture, {}) };
});
const stored = [Buffer.from(formatJson(sample.item.manifest)), ...sample.item.blobs.values()];

/** The first byte says which of several files the rest stands for. */
function oneOf(files: Buffer[]): Target["make"] {
  return (random) => {
    const index = random(files.length);
    return Buffer.concat([Buffer.of(index), mutate(random, files[index] as Buffer, files)]);
  };
}

export const publishTargets: Record<string, Target> = {
  "hook-event": {
    make: from(EVENTS),
    run: (input) =>
      inProject(async (capture) => {
        await send(input);
        const item = await prepareCapture(capture, {});
        await checkItem(async () => item);
      }),
  },
  capture: {
    make: oneOf(sample.files.map(({ bytes }) => bytes)),
    run: (input) =>
      inProject(async (capture) => {
        for (const [index, { name, bytes }] of sample.files.entries()) {
          writeFileSync(join(capture, name), index === input[0] ? input.subarray(1) : bytes);
        }
        assert.equal(await send(EVENTS[0] as Buffer), null);
        await checkItem(() => prepareCapture(capture, {}));
      }),
  },
  store: {
    make: oneOf(stored),
    run(input) {
      const [manifest, ...blobs] = stored.with(input[0] ?? 0, input.subarray(1));
      const hashes = [...sample.item.blobs.keys()];
      const blob = (hash: string): Buffer => blobs[hashes.indexOf(hash)] ?? Buffer.alloc(0);
      return refusing(() => view(String(manifest), blob));
    },
  },
  "published-dump": {
    make: (recordingTargets.dump as Target).make,
    run: (input) =>
      checkItem(async () => prepareRecording(await Recording.fromBytes(input, "input"), {})),
  },
  "screen-text": {
    make: from([Buffer.from(SCREEN)]),
    async run(input) {
      let bytes: Buffer | undefined;
      await refusing(() => {
        bytes = recordingOfScreen("input", input.toString());
      });
      if (bytes) assert.ok((await Recording.fromBytes(bytes, "screen")).at(0));
    },
  },
  patterns: {
    make: from([Buffer.from("\ufeff# Ours\r\n(?i)acme|globex\nid (?<secret>\\d{6})\n^\\p{Lu}$\n")]),
    run: (_, file) => refusing(() => Redactor.create(redactionOptions({ patterns: [file] }))),
  },
};
