import { pack } from "msgpackr";
import { expect, test } from "vitest";
import { Screen } from "../model/index.js";
import { outcomeOf } from "./dump.support.js";
import { Recording } from "./index.js";

function frame(type, time, value) {
  const payload = Buffer.isBuffer(value) ? value : Buffer.from(pack(value));
  const head = Buffer.alloc(13);
  head[0] = type;
  head.writeDoubleBE(time, 1);
  head.writeUInt32BE(payload.length, 9);
  return Buffer.concat([head, payload]);
}

const DATE = 1_700_000_000_000;
const cursor = { x: 0, y: 0, visible: true };
const state = { cursor, cols: 10, rows: 4, alternate: false };
const HEADER = frame(1, DATE, { command: ["sh", "-i"] });
const KEYFRAME = frame(2, DATE + 10, { ...state, lines: ["a", "b", "c"], linesOffset: null });
const FILE = Buffer.concat([
  HEADER,
  KEYFRAME,
  frame(3, DATE + 20, { shift: 2, lines: [[2, ["日", { t: "x", fg: 2, b: true }]]] }),
  frame(3, DATE + 30, { lines: [[1, null]], alternate: true }),
]);

test("deltas shift, pad and truncate", async () => {
  const recording = await Recording.fromBytes(FILE, "h");
  expect(recording.header).toMatchObject({ format: "haruna", command: ["sh", "-i"], columns: 10 });
  expect([...recording.snapshots()]).toMatchObject([
    { lines: ["a", "b", "c"], linesOffset: null, timestamp: DATE + 10 },
    { lines: ["c", "", ["日", { t: "x", fg: 2, b: true }]], linesOffset: 2, alternate: false },
    { lines: ["c"], linesOffset: 2, alternate: true, cursor },
  ]);
  expect(Screen.from(recording.at(DATE + 29)).find("x")).toEqual({ row: 2, column: 2 });
  expect(recording.start).toBe(DATE + 10);
});

test("a cut gives a true prefix, and a flipped byte never a stack trace", async () => {
  const { frames: all } = await outcomeOf(FILE);
  for (let offset = 0; offset < FILE.length; offset++) {
    const cut = await outcomeOf(FILE.subarray(0, offset));
    expect(cut.frames).toEqual(all.slice(0, cut.frames.length));
    expect(cut.error === null).toBe(offset >= HEADER.length);
    const flipped = Buffer.from(FILE);
    flipped[offset] ^= 0xff;
    for (const snapshot of (await outcomeOf(flipped)).frames) Screen.from(snapshot).inspect();
  }
  expect((await outcomeOf(FILE.subarray(0, -1))).warnings).toEqual([
    expect.stringContaining("whole frames before that: 2"),
  ]);
});

test.each([
  ["lines.0.0: expected a whole number", frame(3, DATE, { lines: [[4e9, "x"]] })],
  ["rows: expected a whole number", frame(3, DATE, { rows: 1e6 })],
  ["no frame of type 9", frame(9, DATE, {})],
  ["does not hold MessagePack", frame(3, DATE, Buffer.from("ddffffffff01", "hex"))],
  ["past the limit", Buffer.from("030000000000000000ffffffff", "hex")],
])("%s is refused, with its offset", async (cause, bad) => {
  const { error } = await outcomeOf(Buffer.concat([HEADER, KEYFRAME, bad]));
  expect(error).toContain(`damaged at byte ${HEADER.length + KEYFRAME.length}: `);
  expect(error).toContain(cause);
});
