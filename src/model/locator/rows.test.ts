import { expect, test } from "vitest";
import { Emulator } from "../../index.js";
import { NARROW, WIDE } from "./rows.js";

test.each([
  [1, NARROW],
  [2, WIDE],
])("Ghostty gives %i cells to each character that is taken to have them", (width, ranges) => {
  const pattern = new RegExp(`[${ranges}]`);
  const all = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  using emulator = new Emulator({ columns: 10, rows: 1 });
  const wrong = all
    .filter((character) => pattern.test(character))
    .filter((character) => {
      emulator.write(`\r${character}${character}`);
      return emulator.screen.cursor.column !== 2 * width;
    });
  expect(wrong).toEqual([]);
});
