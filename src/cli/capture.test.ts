import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { slowTest } from "../programs.support.js";
import { readAttachments, readJournal } from "../publish/capture/buffer.js";
import { capturing } from "../publish/capture/capture.support.js";
import { prepareCapture } from "../publish/prepare-capture.js";
import { recorded } from "../recording/dump.support.js";
import { Recording } from "../recording/index.js";
import { encodeRecording } from "../recording/writer.js";
import { linesOf } from "../redact/secrets.support.js";
import { runCli, startCli } from "./cli.support.js";

const EVENT = ["capture", "event"];
const QUIET = { code: 0, stdout: "", stderr: "" };

test("event does nothing when no capture is active", async () => {
  const cwd = scratchDirectory();
  expect(await runCli(EVENT, { cwd, input: '{"prompt":"hi"}' })).toMatchObject(QUIET);
  expect(readdirSync(cwd)).toEqual([]);
});

test("event never fails its caller", async () => {
  const { root: cwd, active } = capturing();
  const results = await Promise.all([
    runCli(EVENT, { cwd, input: "{not json" }),
    runCli([...EVENT, "--unknown"], { cwd, input: '\ufeff{"prompt":"hi"}\r\n' }),
  ]);
  expect(results).toMatchObject([
    { ...QUIET, stderr: expect.stringContaining("did not hold JSON") },
    QUIET,
  ]);
  const huge = JSON.stringify({ prompt: "x".repeat(17 * 2 ** 20) });
  expect(await runCli(EVENT, { cwd, input: huge })).toMatchObject(QUIET);
  expect(readJournal(active).map(({ kind }) => kind)).toEqual(["prompt", "skipped"]);

  rmSync(join(active, "journal"), { recursive: true });
  const broken = await runCli(EVENT, { cwd, input: '{"prompt":"hi"}' });
  expect(broken).toMatchObject({ ...QUIET, stderr: expect.stringContaining("warning") });
});

slowTest("event does not wait for a caller that never closes stdin", async () => {
  const { root, active } = capturing({ "deep/er/file": "" });
  const { child, done } = startCli(EVENT, { cwd: join(root, "deep/er"), input: null });
  child.stdin.write('{"prompt":"hi"}\n');
  expect(await done).toMatchObject(QUIET);
  expect(readJournal(active)).toMatchObject([{ text: "hi" }]);
});

test("snap takes a screen on stdin, and bad usage is refused", async () => {
  const { root: cwd, active } = capturing();
  const results = await Promise.all([
    runCli(["capture", "snap", "-"], { cwd, input: "\ufeff\x1b[31mred\x1b[0m\r\n\r\n日本\n\n" }),
    runCli(["capture", "start", "../up"], { cwd }),
    runCli(["capture", "note", "x", "--time", "2030-02-30T10:00Z"], { cwd }),
    runCli(["capture", "finish"], { cwd: scratchDirectory() }),
  ]);
  expect(results.map(({ code }) => code)).toEqual([0, 2, 2, 1]);
  expect(results[3].stderr).toContain("no capture is active");
  const [snap, ...others] = readAttachments(active);
  const screen = (await Recording.open(snap.recording)).at(0);
  expect([linesOf(screen), screen.lines[0], others]).toEqual([
    ["red", "", "日本"],
    [{ t: "red", fg: 1 }],
    [],
  ]);
});

test("a glob that can match nothing in the project is refused", async () => {
  const cwd = scratchDirectory();
  const { code, stderr } = await runCli(["capture", "start", "a", "--allow", `!${cwd}/keys`], {
    cwd,
  });
  expect([code, stderr, readdirSync(cwd)]).toEqual([
    2,
    expect.stringContaining("from the project's root"),
    [],
  ]);
});

test("snap --at publishes the screen of that time, though it is no frame", async () => {
  const { header, entries } = recorded(["one", " two", " three"], { startedAt: 1 });
  const lastFrameOnly = entries.filter(({ type, time }) => type !== "frame" || time === 2000);
  const { root: cwd, active } = capturing({ "a.dump": encodeRecording(header, lastFrameOnly) });
  expect((await runCli(["capture", "snap", "a.dump", "--at", "1.5s"], { cwd })).code).toBe(0);
  const { manifest, blobs } = await prepareCapture(active, {});
  const still = await Recording.fromBytes(blobs.get(manifest.snaps[0].recording), "still");
  expect([...still.snapshots()].map(linesOf)).toEqual([["one two"]]);
});
