import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../emulator/streams.support.js";
import {
  exactTime,
  formatClock,
  formatSeconds,
  indexAtOrBefore,
  namedBy,
  parseTime,
  shortTime,
} from "./time.js";

test.each([
  ["2000", 2000, false],
  ["870.4", 870.4, false],
  ["870ms", 870, true],
  ["1.001s", 1001, true],
  [".5m", 30_000, true],
  ["1h", 3_600_000, true],
  ["0:00.870", 870, true],
  ["61:02.3456", 3_662_345.6, true],
  ["1:00:01", 3_601_000, true],
])("%s is %d ms", (text, milliseconds, relative) => {
  expect(parseTime(text)).toEqual({ milliseconds, relative });
});

test.each(["", "soon", "-1", "1e3", "1:2", "1:60", "1:99:00", "5 s", "1..2"])(
  "%j is no time",
  (text) => expect(parseTime(text)).toBeNull(),
);

test("a clock has three decimals, and more only to tell frames apart", () => {
  const frames = [0, 870.4, 870.75, 62_345].map((time) => ({ time }));
  const clocks = frames.map(({ time }) => formatClock(shortTime(frames, time)));
  expect(clocks).toEqual(["0:00.000", "0:00.870", "0:00.87075", "1:02.345"]);
  expect([869, 869.9, 870, 870.3, 871].map((time) => namedBy(frames, time).time)).toEqual([
    0, 0, 870.4, 0, 870.75,
  ]);
});

test("every form of a position's time names the frame at that position", () => {
  const microseconds = fc.oneof(
    fc.nat(5000),
    fc.nat(5).map((whole) => 1000 * whole),
  );
  fc.assert(
    fc.property(fc.uniqueArray(microseconds), microseconds, (ticks, between) => {
      const frames = [...new Set([0, ...ticks])]
        .sort((a, b) => a - b)
        .map((tick) => ({ time: tick / 1000 }));
      for (const position of [...frames.map(({ time }) => time), between / 1000]) {
        const frame = frames.findLast(({ time }) => time <= position) ?? null;
        const short = shortTime(frames, position);
        for (const text of [formatClock(short), formatSeconds(short), String(short)]) {
          const typed = parseTime(text).milliseconds;
          expect(namedBy(frames, typed)).toBe(frame);
          expect(frames[indexAtOrBefore(frames, exactTime(frames, typed))] ?? null).toBe(frame);
        }
      }
    }),
    SEEDED,
  );
});
