import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SEEDED, smallSize } from "../emulator/streams.support.js";
import { scratchDirectory } from "../files.support.js";
import { Screen } from "../model/index.js";
import { slowTest } from "../programs.support.js";
import { outcomeOf, recorded, someSteps } from "./dump.support.js";
import { Recording } from "./index.js";
import { verifyRecording } from "./verify.js";
import { encodeRecording, RecordingWriter, writeRecording } from "./writer.js";

const open = (bytes) => Recording.fromBytes(bytes, "a.dump");
const RUNS = { ...SEEDED, numRuns: SEEDED.numRuns / 3 };

slowTest("what is written is read back, and verifies", async () => {
  await fc.assert(
    fc.asyncProperty(someSteps, smallSize, async (steps, size) => {
      const { bytes, snapshots, entries } = recorded(steps, size);
      const recording = await open(bytes);
      expect([...recording.snapshots()]).toStrictEqual(snapshots);
      expect(snapshots.map(({ timestamp }) => recording.at(timestamp + 1))).toEqual(snapshots);
      expect([...recording.entries()]).toEqual(entries.filter(({ data }) => data?.length !== 0));
      expect(recording.warnings).toEqual([]);
      expect(verifyRecording(recording)).toBeNull();
    }),
    RUNS,
  );
});

describe("a spoiled file", () => {
  const sample = () =>
    recorded(["one\r\n", "\x1b[31m日本", { columns: 9, rows: 2 }, "\r\n\n\nend"]);

  test("cut at any byte gives every whole frame and a warning", async () => {
    const { bytes, snapshots, header, entries } = sample();
    const frameEnds = [];
    let size = 0;
    const writer = new RecordingWriter((piece) => (size += piece.length), header);
    const headerEnd = size;
    for (const entry of entries) {
      writer.write(entry);
      if (entry.type === "frame") frameEnds.push(size);
    }
    for (let length = 0; length < bytes.length; length++) {
      const { frames, warnings, error } = await outcomeOf(bytes.subarray(0, length));
      expect(frames).toEqual(snapshots.slice(0, frameEnds.filter((end) => end <= length).length));
      if (length < headerEnd) expect(error).toMatch(/^a\.dump: (cut short|the file is empty)/);
      else expect([error, warnings]).toEqual([null, [expect.stringMatching(/cut short at byte/)]]);
    }
  });

  test("with any byte flipped gives a true prefix and names an offset at or before it", async () => {
    const { bytes, snapshots } = sample();
    for (let offset = 0; offset < bytes.length; offset++) {
      const spoiled = Buffer.from(bytes);
      spoiled[offset] ^= 1 << (offset % 8);
      const { frames, error } = await outcomeOf(spoiled);
      expect(frames).toEqual(snapshots.slice(0, frames.length));
      if (offset < 8) expect(error).toMatch(/signature|not a ghostspec dump/);
      else expect(Number(/at byte (\d+)/.exec(error)?.[1])).toBeLessThanOrEqual(offset);
    }
  });

  test("never gives a wrong frame, whatever was recorded and wherever it is spoiled", async () => {
    await fc.assert(
      fc.asyncProperty(someSteps, fc.nat(), fc.nat(255), async (steps, place, mask) => {
        const { bytes, snapshots } = recorded(steps);
        const offset = place % bytes.length;
        bytes[offset] ^= mask;
        const { frames, warnings, error } = await outcomeOf(
          mask === 0 ? bytes.subarray(0, offset) : bytes,
        );
        expect(frames).toEqual(snapshots.slice(0, frames.length));
        expect(error ?? warnings[0]).toMatch(/^a\.dump: /);
      }),
      RUNS,
    );
  });

  test("that ends in zeros, as after a crash, counts as cut", async () => {
    const { header, entries, snapshots } = sample();
    const pieces = [];
    const writer = new RecordingWriter((piece) => pieces.push(piece), header);
    for (const entry of entries) writer.write(entry);
    expect(await outcomeOf(Buffer.concat([...pieces, Buffer.alloc(4096)]))).toEqual({
      frames: snapshots,
      warnings: [expect.stringContaining("cut short")],
      error: null,
    });
  });
});

describe("a file built from docs/dump-format.md", () => {
  const PREAMBLE = Buffer.from("894753440d0a1a0a0001", "hex");
  const HEADER = {
    ...{ columns: 10, rows: 2, scrollback: 0, command: ["x"], environment: {} },
    ...{ framesOnly: true, redacted: false, fromTheFuture: 1 },
  };
  const KEYFRAME = {
    ...{ length: 2, cols: 10, rows: 2, alternate: false, linesOffset: 0, title: "t" },
    cursor: { x: 1, y: 0, visible: true },
    lines: [[1, [{ t: "b", b: true }], { wrapped: true }]],
  };

  function record(type, sequence, time, value, length) {
    const payload = Buffer.from(JSON.stringify(value));
    const head = Buffer.alloc(25);
    head[0] = type;
    head.writeUInt32BE(sequence, 1);
    head.writeDoubleBE(time, 5);
    head.writeUInt32BE(length ?? payload.length, 13);
    head.writeUInt32BE(crc32(payload), 17);
    head.writeUInt32BE(crc32(head.subarray(0, 21)), 21);
    return Buffer.concat([head, payload]);
  }
  const file = (...records) => Buffer.concat([PREAMBLE, record(1, 0, 0, HEADER), ...records]);

  test("is read, past records and fields that are not known", async () => {
    const delta = { shift: 1, length: 2, linesOffset: 1, title: null, lines: [[1, "c"]] };
    const recording = await open(
      file(
        record(7, 1, 5, KEYFRAME),
        record(200, 2, 5, "later"),
        record(5, 3, 6, { label: "here", data: [1] }),
        record(8, 4, 7.5, delta),
      ),
    );
    expect(recording.at(4)).toBeNull();
    expect(recording.at(7).title).toBe("t");
    expect(recording.at(7.5)).toStrictEqual({
      ...{ cursor: KEYFRAME.cursor, cols: 10, rows: 2, alternate: false },
      ...{ linesOffset: 1, timestamp: 7.5 },
      lines: [[{ t: "b", b: true }], "c"],
      details: [{ wrapped: true }, null],
    });
    expect(recording.markers()).toEqual([{ time: 6, label: "here", data: [1] }]);
  });

  test.each([
    ["record 2 stands where record 1 should", record(7, 2, 0, KEYFRAME)],
    ["a delta has no keyframe", record(8, 1, 0, { length: 1 })],
    ["the frame has no cursor", record(7, 1, 0, { length: 1 })],
    ["the time NaN", record(7, 1, Number.NaN, KEYFRAME)],
    ["past the limit", record(7, 1, 0, KEYFRAME, 0xffffffff)],
    ["length: expected a whole number", record(7, 1, 0, { ...KEYFRAME, length: 4e9 })],
    ["cols: expected a whole number", record(7, 1, 0, { ...KEYFRAME, cols: 65535 })],
    ["line 5 is past", record(7, 1, 0, { ...KEYFRAME, lines: [[5, "x"]] })],
    ["#rrggbb", record(7, 1, 0, { ...KEYFRAME, lines: [[0, [{ t: "x", fg: '"><' }]]] })],
  ])("is refused when %s", async (cause, bad) => {
    const { error } = await outcomeOf(file(bad));
    expect(error).toContain(`a.dump: damaged at byte ${file().length}: `);
    expect(error).toContain(cause);
  });

  test("ends in a seal that the trailer finds and that hashes all before it", () => {
    const { bytes } = recorded(["a", "bc"]);
    const offset = Number(bytes.readBigUInt64BE(bytes.length - 8));
    expect(bytes[offset]).toBe(9);
    expect(JSON.parse(bytes.subarray(offset + 25, -8))).toMatchObject({
      ...{ frames: 2, events: 2, outputBytes: 3, firstFrame: 0, lastFrame: 1000, end: 1000 },
      sha256: createHash("sha256").update(bytes.subarray(0, offset)).digest("hex"),
    });
  });
});

test("verify refuses a seal that belongs to other content", async () => {
  const [a, b] = [recorded(["a"]).bytes, recorded(["b"]).bytes];
  const seal = Number(a.readBigUInt64BE(a.length - 8));
  const recording = await open(Buffer.concat([a.subarray(0, seal), b.subarray(seal)]));
  expect(() => verifyRecording(recording)).toThrow("the seal's hash");
});

test("seeking starts at a keyframe, and finds the last of frames that share a time", async () => {
  const steps = Array.from({ length: 3000 }, (_, index) => `\r\n${"=".repeat(60)} ${index}`);
  const { header, entries } = recorded(steps, { columns: 80 });
  const path = join(scratchDirectory(), "long.dump");
  const slowed = entries.map((entry) => ({ ...entry, time: Math.floor(entry.time / 500_000) }));
  writeRecording(path, header, slowed);
  const bytes = readFileSync(path);
  const shown = (recording, time) => Screen.from(recording.at(time)).line(3).slice(61);
  for (const file of [await Recording.open(path), await open(bytes.subarray(0, -1))]) {
    expect([0, 1, 4, 99].map((time) => shown(file, time))).toEqual(["499", "999", "2499", "2999"]);
  }

  bytes[2000] ^= 1;
  writeFileSync(path, bytes);
  const spoiled = await Recording.open(path);
  expect(shown(spoiled, 4)).toBe("2499");
  expect(() => spoiled.at(0)).toThrow("damaged at byte");
  writeRecording(path, header, []);
  expect(() => spoiled.at(2)).toThrow("replaced while it was being read");
});

test("a redacted recording says so, and takes no bytes", async () => {
  const { header, bytes } = recorded(["a"], { redacted: true });
  expect((await open(bytes)).header).toMatchObject({ redacted: true, framesOnly: true });
  const output = { type: "output", time: 0, data: Buffer.from("secret") };
  expect(() => encodeRecording(header, [output])).toThrow("cannot hold output");
});

test("after a failed write nothing more is added, so the file stays readable", async () => {
  const { header, entries, snapshots } = recorded(["a", "b"], { framesOnly: true });
  const pieces = [];
  const writer = new RecordingWriter((piece) => {
    const full = pieces.length === 3;
    pieces.push(full ? piece.subarray(0, 30) : piece);
    if (full) throw new Error("disk full");
  }, header);
  writer.write(entries[0]);
  expect(() => writer.write(entries[1])).toThrow("disk full");
  writer.close();
  expect(await outcomeOf(Buffer.concat(pieces))).toMatchObject({
    frames: snapshots.slice(0, 1),
    error: null,
  });
});
