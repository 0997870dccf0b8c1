import fc from "fast-check";
import { expect, test } from "vitest";
import { richTextToPlainText, Screen } from "../model/index.js";
import { slowTest } from "../programs.support.js";
import { Emulator } from "./index.js";
import {
  chunked,
  chunkSizes,
  contentsOf,
  emulatorWith,
  outputPieces,
  SEEDED,
  smallSize,
} from "./streams.support.js";

const timeless = (snapshot) => ({ ...snapshot, timestamp: 0 });

test("any chunking gives the same screen, even when it is read between chunks", () => {
  fc.assert(
    fc.property(smallSize, outputPieces, chunkSizes, (size, pieces, sizes) => {
      const options = { ...size, scrollback: 5 };
      using whole = emulatorWith(pieces.join(""), options);
      using split = new Emulator(options);
      for (const chunk of chunked(Buffer.from(pieces.join("")), sizes)) {
        split.write(chunk);
        split.snapshot();
      }
      expect(contentsOf(split.screen)).toEqual(contentsOf(whole.screen));
      expect(timeless(split.snapshot())).toEqual(timeless(whole.snapshot()));
    }),
    SEEDED,
  );
});

test("vt() and a snapshot both reproduce the screen", () => {
  fc.assert(
    fc.property(smallSize, smallSize, outputPieces, outputPieces, (first, size, before, after) => {
      using original = emulatorWith(before.join(""), first);
      original.resize(size.columns, size.rows);
      original.write(after.join(""));
      using copy = emulatorWith(original.vt(), size);
      expect(contentsOf(copy.screen)).toEqual(contentsOf(original.screen));
      const stored = JSON.parse(JSON.stringify(original.snapshot()));
      expect(contentsOf(Screen.from(stored))).toEqual(contentsOf(original.screen));
    }),
    SEEDED,
  );
});

slowTest("linesOffset equals a plain count, and exactly the last lines are kept", () => {
  const batch = fc.record({
    lines: fc.oneof(fc.nat(30), fc.nat(6000)),
    after: fc.constantFrom("", "\x1b[3J", "\x1b[?1049hpager\r\n\n\n\n\n\n\n\x1b[?1049l"),
    look: fc.boolean(),
  });
  const options = fc.record({
    columns: fc.constantFrom(10, 80, 400),
    rows: fc.integer({ min: 1, max: 30 }),
    scrollback: fc.constantFrom(0, 1, 4, 500, 2000),
  });
  fc.assert(
    fc.property(
      options,
      fc.array(batch, { maxLength: 6 }),
      ({ columns, rows, scrollback }, batches) => {
        using emulator = new Emulator({ columns, rows, scrollback });
        let printed = 0;
        let first = 0;
        let pending = "";
        for (const { lines, after, look } of [...batches, { lines: 1, after: "", look: true }]) {
          for (let line = 0; line < lines; line++) pending += `${printed++}\r\n`;
          pending += after;
          first = Math.max(first, printed + 1 - rows - (after === "\x1b[3J" ? 0 : scrollback));
          if (!look) continue;
          emulator.write(pending);
          pending = "";
          const snapshot = emulator.snapshot();
          expect(snapshot.linesOffset).toBe(first);
          const expected = Array.from(
            { length: printed - first },
            (_, index) => `${first + index}`,
          );
          expect(snapshot.lines.map(richTextToPlainText).join()).toBe([...expected, ""].join());
        }
      },
    ),
    { ...SEEDED, numRuns: SEEDED.numRuns / 3 },
  );
});
