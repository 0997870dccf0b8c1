import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { Capabilities, Screen, Session } from "../index.js";
import { Recording } from "../recording/index.js";
import { verifyRecording } from "../recording/verify.js";
import "../runners/vitest/index.js";

const typesOf = (recording) => new Set(Array.from(recording.entries(), ({ type }) => type));

test("a session in memory records the frames that it marks", async () => {
  const record = join(scratchDirectory(), "new/a.dump");
  const options = { record, columns: 9, theme: "light", capabilities: Capabilities.XTERM };
  const marked = await Session.open(options, async (session) => {
    session.terminal.stdout.write("one 👨‍👩‍👧\n");
    const first = session.snapshot();
    await session.resize(20, 5);
    session.terminal.stdout.write("two");
    return [first, session.snapshot(), session.snapshot()];
  });
  const recording = await Recording.open(record);
  const frames = [...recording.snapshots()];
  expect(frames).toEqual(marked.map((frame) => ({ ...frame, timestamp: expect.any(Number) })));
  expect(frames.map(({ timestamp }) => recording.at(timestamp))).toEqual(frames);
  expect(verifyRecording(recording)).toBeNull();
  await expect(Screen.from(frames[1])).toShow("two");
});

test.each([false, true])(
  "a child is recorded, with its input if asked: %s",
  async (recordInput) => {
    const record = join(scratchDirectory(), "a.dump");
    const command = [
      "sh",
      "-c",
      "stty -echo -icanon; echo ready; read x; stty sane; echo done; exit 4",
    ];
    const environment = { TOKEN: "hunter1" };
    await Session.open({ command, record, recordInput, environment }, async (session) => {
      await session.waitFor("ready");
      await session.bytes("hunter2\n");
      expect((await session.waitForExit()).code).toBe(4);
    });
    const recording = await Recording.open(record);
    expect([...recording.snapshots()]).toMatchObject([{ lines: ["ready", "done", ""] }]);
    expect(typesOf(recording)).toContain("exit");
    expect(verifyRecording(recording)).toBeNull();
    expect(readFileSync(record).includes("hunter1")).toBe(false);
    expect(readFileSync(record).includes("hunter2")).toBe(recordInput);
  },
);

test("a path that cannot be written fails the open, and a bad command spares the file", () => {
  const directory = scratchDirectory({ "a.dump": "\x89GSD earlier" });
  expect(() => Session.open({ command: ["cat"], record: directory })).toThrow("it is a directory");
  const record = join(directory, "a.dump");
  expect(() => Session.open({ command: ["/no/such/program"], record })).toThrow("Cannot run");
  expect(readFileSync(record, "utf8")).toBe("\x89GSD earlier");
});

test("a record that is named .cast is an asciicast, and replaces the one before", async () => {
  const record = join(scratchDirectory(), "a.cast");
  for (const word of ["tea", "ale"]) {
    await Session.open({ columns: 20, rows: 2, record }, (session) => {
      session.terminal.stdout.write(word);
    });
  }
  const lines = readFileSync(record, "utf8").trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    expect.objectContaining({ version: 3, term: expect.objectContaining({ cols: 20, rows: 2 }) }),
    [expect.any(Number), "o", "ale"],
  ]);
});
