import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { slowTest } from "../programs.support.js";
import { addChapter, readChapters } from "../publish/chapters.js";
import { recorded } from "../recording/dump.support.js";
import { runCli, startCli } from "./cli.support.js";

const { bytes } = recorded(["a", "b", "c"]);

slowTest(
  "chapters are added, listed, exported and removed, and the recording is untouched",
  async () => {
    const cwd = scratchDirectory({ "a.dump": bytes });
    const chapter = (verb, ...args) => runCli(["chapter", verb, "a.dump", ...args], { cwd });
    addChapter(join(cwd, "a.dump"), { time: 2000, label: "End" });
    const added = await chapter("add", "--at", "0.5s", "--label", "It's \x1b[2J", "--note", "a\nb");
    expect(added).toMatchObject({ code: 0, stdout: "2\n" });
    const [listed, late, absent] = await Promise.all([
      chapter("list"),
      chapter("add", "--at", "3s", "--label", "x"),
      chapter("remove", "--id", "9"),
      runCli(["export", "a.dump", "-o", "a.cast", "--cast-version", "2"], { cwd }),
      runCli(["export", "a.dump", "-o", "a.html"], { cwd }),
    ]);
    expect(listed.stdout).toBe("2\t0.5s\tIt's \\x1b[2J\ta\\nb\n1\t2s\tEnd\n");
    expect(late).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("runs from 0 to 2000 ms, so it has no moment at 3000 ms"),
    });
    expect(absent).toMatchObject({ code: 1, stderr: "ghostspec: a.dump: it has no chapter 9\n" });
    const events = readFileSync(join(cwd, "a.cast"), "utf8").trim().split("\n").slice(1);
    expect(events.map((line) => JSON.parse(line))).toEqual([
      [0, "o", "a"],
      [0.5, "m", "It's \x1b[2J"],
      [1, "o", "b"],
      [2, "o", "c"],
      [2, "m", "End"],
    ]);
    const [, packed] = /id="recording">([^<]+)</.exec(readFileSync(join(cwd, "a.html"), "utf8"));
    expect(JSON.parse(gunzipSync(Buffer.from(packed, "base64"))).markers).toEqual([
      { time: 500, label: "It's \x1b[2J", note: "a\nb" },
      { time: 2000, label: "End" },
    ]);
    await chapter("remove", "--id", "1");
    expect(readChapters(join(cwd, "a.dump")).map(({ id }) => id)).toEqual([2]);
    expect(readFileSync(join(cwd, "a.dump"))).toEqual(bytes);
  },
);

test("a chapter file edited by hand is read, or refused by place", () => {
  const recording = join(scratchDirectory(), "a.dump");
  const read = (text) => {
    writeFileSync(`${recording}.chapters.json`, text);
    return readChapters(recording);
  };
  const saved = '\ufeff{"version": 1,\r\n\r\n"chapters": [{"id": 1, "time": 0, "label": "a"}]}';
  expect(read(saved)).toHaveLength(1);
  expect(read(Buffer.from(saved, "utf16le"))).toHaveLength(1);
  expect(() => read('{"version": 1,\n"chapters": [] x}')).toThrow(
    "chapters.json: line 2: not valid JSON",
  );
  expect(() => read('{"version": 1, "chapters": [{"id": 1, "time": 0}]}')).toThrow(
    "chapters.0.label is missing",
  );
  expect(() => read('{"version": 2}')).toThrow("version 2 needs a newer ghostspec");
});

// Holds the first edit between its read and its write, until the second has finished or found it.
const MEETING = `
  const fs = require("node:fs");
  const { renameSync } = fs;
  fs.renameSync = (from, to) => {
    if (process.env.FIRST && to.endsWith(".json")) {
      console.error("read");
      while (!fs.existsSync("met")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
    renameSync(from, to);
  };
  const { wait } = Atomics;
  if (!process.env.FIRST) {
    Atomics.wait = (...args) => {
      fs.writeFileSync("met", "");
      return wait(...args);
    };
  }
  require("node:module").syncBuiltinESMExports();`;

test.each([
  [
    ["add", "--at", "2s", "--label", "second"],
    ["1 old", "2 first", "3 second"],
  ],
  [["remove", "--id", "1"], ["2 first"]],
])("%j loses no chapter that is being added", async (args, expected) => {
  const cwd = scratchDirectory({ "a.dump": bytes, "meeting.cjs": MEETING });
  const recording = join(cwd, "a.dump");
  addChapter(recording, { time: 0, label: "old" });
  const env = { NODE_OPTIONS: "--require ./meeting.cjs" };
  const first = startCli(["chapter", "add", "a.dump", "--at", "1s", "--label", "first"], {
    cwd,
    env: { ...env, FIRST: "1" },
  });
  await once(first.child.stderr, "data");
  const second = await runCli(["chapter", ...args, "a.dump"], { cwd, env });
  writeFileSync(join(cwd, "met"), "");
  expect([(await first.done).code, second.code]).toEqual([0, 0]);
  expect(readChapters(recording).map(({ id, label }) => `${id} ${label}`)).toEqual(expected);
  expect(readdirSync(cwd).sort()).toEqual(["a.dump", "a.dump.chapters.json", "meeting.cjs", "met"]);
});

test("a chapter's time is listed exactly, so that it names the same frame when typed back", async () => {
  const cwd = scratchDirectory({ "a.dump": bytes });
  addChapter(join(cwd, "a.dump"), { time: 870.4, label: "here" });
  expect((await runCli(["chapter", "list", "a.dump"], { cwd })).stdout).toBe("1\t0.8704s\there\n");
});
