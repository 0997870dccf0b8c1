import fc from "fast-check";
import { expect, test } from "vitest";
import { chunked, SEEDED } from "../emulator/streams.support.js";
import { fixtureEntries } from "./fixture.js";

const output = (data) => ({ type: "output", data });
const summary = ({ type, time, data }) => [type, time, data?.length];

test("chunking, timing and the place of markers and the exit make no difference", () => {
  const sizes = fc.array(fc.integer({ min: 500, max: 90_000 }), { minLength: 1 });
  const flood = Buffer.alloc(140_000, "0123456");
  fc.assert(
    fc.property(sizes, fc.nat(), fc.nat(), fc.boolean(), (cuts, marker, exit, ending) => {
      const middle = chunked(flood, cuts).map(output);
      middle.splice(marker % middle.length, 0, { type: "marker", label: "m" });
      const end = [{ type: "frame" }, output(Buffer.from("bye")), { type: "exit" }];
      const entries = [{ type: "frame" }, ...middle, ...(exit % 2 ? end : end.reverse())];
      const timed = entries.map((entry, index) => ({ ...entry, time: index * marker }));
      const fixture = [...fixtureEntries(timed, { frames: 2, ending })];
      const early = exit % 2 === 0;
      expect(fixture.map(summary)).toEqual([
        ["frame", 0, undefined],
        ...[65_536, 65_536, early ? 8931 : 8928].map((length) => ["output", 1000, length]),
        ["marker", 1000, undefined],
        ["frame", 1000, undefined],
        ...(ending && !early ? [["output", 2000, 3]] : []),
        ...(ending ? [["exit", 2000, undefined]] : []),
      ]);
      const kept = Buffer.concat(fixture.flatMap(({ data }) => data ?? []));
      expect(kept.subarray(0, flood.length).equals(flood)).toBe(true);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});
