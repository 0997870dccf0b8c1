import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { recorded } from "../../recording/dump.support.js";
import { Recording } from "../../recording/index.js";
import { leaks, linesOf, noise } from "../../redact/secrets.support.js";
import { prepareCapture } from "../prepare-capture.js";
import { attachNote, attachSnap, finishCapture, readJournal, startCapture } from "./buffer.js";
import { capturing } from "./capture.support.js";
import { appendEntry, entryPath } from "./journal.js";
import { statesAt } from "./source-history.js";

async function prepared(capture) {
  const { manifest, blobs } = await prepareCapture(capture, {});
  const filesAt = (cursor) =>
    Object.fromEntries(
      statesAt(manifest.files, cursor).map(({ path, blob, withheld }) => [
        path,
        withheld ?? `${blobs.get(blob)}`,
      ]),
    );
  return {
    manifest,
    blobs,
    filesAt,
    everything: JSON.stringify(manifest) + [...blobs.values()].join(),
  };
}

test("source history gives each written file's state at any cursor", async () => {
  const { root, active, tool, write, send } = capturing({ "old.md": "edited on disk" });
  await send({ prompt: "go" });
  await write("src/a.ts", "one");
  await tool("Edit", { file_path: "old.md", old_string: "x", new_string: "edited" });
  await write("src/a.ts", "two");
  await tool("Read", { file_path: join(root, "src/a.ts") });
  const { filesAt } = await prepared(active);
  expect([0, 1, 2, 4].map(filesAt)).toEqual([
    {},
    { "src/a.ts": "one" },
    { "src/a.ts": "one", "old.md": "edited on disk" },
    { "src/a.ts": "two", "old.md": "edited on disk" },
  ]);
});

test("a file that is not on disk is replayed from its calls, and one that is not text is not", async () => {
  const { active, tool, write } = capturing();
  const edit = (old_string, new_string, more) => ({
    file_path: "a.ts",
    old_string,
    new_string,
    ...more,
  });
  await tool("Edit", edit("a", "b"));
  await tool("Write", { file_path: "a.ts", content: "a a a" });
  await tool("Edit", edit("a", "$&$&"));
  await tool("MultiEdit", {
    file_path: "a.ts",
    edits: [edit("z", "y"), edit("a", "b", { replace_all: true })],
  });
  await write("a.ts", "a\0b");
  const { filesAt } = await prepared(active);
  expect([0, 1, 2, 3, 4].map((cursor) => filesAt(cursor)["a.ts"])).toEqual([
    "unknown",
    "a a a",
    "$&$& a a",
    "$&$& b b",
    "unknown",
  ]);
});

test("a state that differs from its checkpoint is refused", async () => {
  const { active, write } = capturing();
  await write("a.ts", "abc");
  const entry = readFileSync(entryPath(active, 0), "utf8");
  // The SHA-256 of "abc", from FIPS 180.
  expect(entry).toContain("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  writeFileSync(entryPath(active, 0), entry.replaceAll('"abc"', '"abd"'));
  await expect(prepared(active)).rejects.toThrow(
    "0000000.json: the state of a.ts does not match its checksum",
  );
});

test("contents outside the allowlist are withheld, under any name", async () => {
  const { root, active, tool, write } = capturing({}, ["src/**", "*.md", "!src/private/**"]);
  await write("src/a.json", "shown");
  for (const path of [".env", "src/.env", "src/private/a.ts", "b.ts"]) await write(path, "hidden");
  symlinkSync(".env", join(root, "notes.md"));
  for (const path of ["notes.md", "src/../.env", "../outside.md"]) {
    await tool("Read", { file_path: path }, { file: { content: "hidden" } });
  }
  await tool("Grep", { pattern: "h", path: ".env" }, "hidden");
  await tool("Grep", { pattern: "s", path: "src" }, "matches");
  const { everything, filesAt } = await prepared(active);
  expect(everything).not.toContain("hidden");
  expect(everything).toContain('"path":".env","input":"[REDACTED:file-contents]"');
  expect(everything).toContain("matches");
  expect(filesAt(9)).toMatchObject({
    "src/a.json": "shown",
    ".env": "not-allowed",
    "b.ts": "not-allowed",
  });
});

test.each(["!src/keys/**", "!src/keys", "!src/keys/", "!./src/keys", "!keys", "!*.key.ts"])(
  "%s withholds what git would ignore by it",
  async (glob) => {
    const { active, write } = capturing({}, [glob]);
    await write("src/keys/live/a.key.ts", "hidden");
    await write("src/keys.ts", "shown");
    expect((await prepared(active)).filesAt(1)).toEqual({
      "src/keys/live/a.key.ts": "not-allowed",
      "src/keys.ts": "shown",
    });
  },
);

test("a secret named in one part of a capture is masked in all of them", async () => {
  const secret = noise(24);
  const { active, tool, write, send } = capturing();
  await send({ prompt: `use ${secret}` });
  await write("a.ts", `print("${secret}")`);
  await tool(
    "Bash",
    { command: "run" },
    { stdout: `${secret.slice(0, 5)}\x1b[1m${secret.slice(5)}` },
  );
  attachNote(active, `about ${secret}`, new Date());
  const { bytes } = recorded(["gone\r\n\n\n\n\n> ", ...secret], { columns: 40 });
  attachSnap(active, {
    bytes,
    label: secret,
    chapters: [{ id: 1, time: 0, label: secret, note: secret }],
  });
  attachSnap(active, { bytes, label: "still", chapters: [], at: 5000 });
  await write(".env", `TOKEN=${secret}`);

  const { everything, filesAt, manifest, blobs } = await prepared(active);
  expect(leaks(everything, secret)).toEqual([]);
  expect(filesAt(1)).toEqual({ "a.ts": 'print("[REDACTED:secret]")' });
  const still = manifest.snaps.find(({ label }) => label === "still");
  const shown = await Recording.fromBytes(blobs.get(still.recording), "still");
  expect([still.cursor, [...shown.snapshots()].map(linesOf)]).toEqual([
    2,
    [["", "", "", "> [***]"]],
  ]);
});

test("a note goes to the last entry at or before its time", async () => {
  const { active } = capturing();
  const at = (minute) => new Date(Date.UTC(2030, 0, 1, 0, minute));
  for (const minute of [10, 20, 30])
    appendEntry(active, { kind: "prompt", time: at(minute), text: "" });
  for (const minute of [0, 20, 29, 45]) attachNote(active, `${minute}`, at(minute));
  const { notes } = (await prepared(active)).manifest;
  expect(Object.fromEntries(notes.map(({ text, cursor }) => [text, cursor]))).toEqual({
    0: 0,
    20: 1,
    29: 1,
    45: 2,
  });
});

test("finish refuses a gap or a torn entry, and changes nothing", async () => {
  const { root, active, send } = capturing();
  for (const prompt of ["a", "b", "c"]) await send({ prompt });
  const entry = readFileSync(entryPath(active, 1));
  rmSync(entryPath(active, 1));
  await send({ prompt: "d" });
  expect(() => finishCapture(root)).toThrow("there is a gap in the journal at cursor 1");
  writeFileSync(entryPath(active, 1), entry.subarray(0, 20));
  expect(() => finishCapture(root)).toThrow(/0000001.json: .*not valid JSON/);
  expect(() => startCapture(root, "next", [])).toThrow('the capture "work" is still active');
  writeFileSync(entryPath(active, 1), entry);
  expect(finishCapture(root).entries.map(({ text }) => text)).toEqual(["a", "b", "c", "d"]);
});

test("a call is journalled once, and one past a limit leaves a visible entry", async () => {
  const { active, send, tool } = capturing();
  await send({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: {} });
  await send({ hook_event_name: "Stop" });
  await tool("Bash", JSON.parse("[".repeat(200) + "]".repeat(200)));
  expect(readJournal(active)).toMatchObject([
    { kind: "skipped", text: "An event was nested too deeply" },
  ]);
});
