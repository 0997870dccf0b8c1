import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED, smallSize } from "../emulator/streams.support.js";
import { recorded, someSteps } from "./dump.support.js";
import { Recording } from "./index.js";

test("what is written is read back", async () => {
  await fc.assert(
    fc.asyncProperty(someSteps, smallSize, async (steps, size) => {
      const { bytes, snapshots } = recorded(steps, size);
      const recording = await Recording.fromBytes(bytes, "a.dump");
      expect([...recording.snapshots()]).toStrictEqual(snapshots);
      expect(snapshots.map(({ timestamp }) => recording.at(timestamp + 1))).toEqual(snapshots);
      expect(recording.warnings).toEqual([]);
    }),
    SEEDED,
  );
});
