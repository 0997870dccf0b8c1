import fc from "fast-check";
import { expect, test } from "vitest";
import { richTextToPlainText } from "../model/index.js";
import { Emulator, Transcript } from "./index.js";
import { chunked, chunkSizes, outputPieces, SEEDED, smallSize } from "./streams.support.js";

/** Steps are output, or `[columns, rows]` for a resize. */
function transcribe(steps, options = {}, readsEach = false) {
  const transcript = new Transcript({ columns: 10, rows: 3, ...options });
  for (const step of steps) {
    if (Array.isArray(step)) transcript.resize(...step);
    else transcript.write(Buffer.from(step));
    if (readsEach) transcript.read();
  }
  transcript.end();
  return transcript.read();
}

const numbers = (count) => Array.from({ length: count }, (_, index) => `line ${index}`);

test.each([
  ["wrapped rows are joined", ["0123456789abcdefghij012\r\nb"], "0123456789abcdefghij012\nb"],
  ["spaces at a wrap stay", ["01234567  ab   \r\n\r\n"], "01234567  ab"],
  ["the gap before a wide character is none", ["012345678日本"], "012345678日本"],
  ["overwritten text is gone", ["10%\r100%\r\nwait\r\x1b[Kdone"], "100%\ndone"],
  ["the alternate screen is left out", ["a\r\n\x1b[?1049hfull\x1b[?1049lb"], "a\nb"],
  ["it can be read behind that screen", ["a\r\nb\x1b[?25;10", "49hfull", [5, 5]], "a\nb"],
  ["scrolled lines outlive a clear", ["1\r\n2\r\n3\r\n4\x1b[H\x1b[2J\x1b[3J5"], "1\n5"],
  [
    "lines after a clear are not joined by the wraps before it",
    [`${"x".repeat(60)}\r\n\x1b[3J\x1b[H\x1b[2J`, "a\r\nb\r\nc\r\nd\r\ne\r\nf"],
    `${"x".repeat(40)}\na\nb\nc\nd\ne\nf`,
  ],
  ["scrolled lines outlive a reset", ["1\r\n2\r\n3\r\n4\x1b[?1049h", [7, 3], "\x1bc5"], "1\n5"],
])("%s", (_, steps, text) => {
  expect(transcribe(steps)).toEqual({ text, visible: text, complete: true });
  expect(transcribe(steps, {}, true).text).toBe(text);
});

test("resizes lose and repeat nothing", () => {
  const lines = numbers(30_000).map((line, index) => line + "x".repeat(index % 37));
  const sizes = [
    [7, 2],
    [40, 50],
    [200, 3],
    [11, 400],
    [11, 1],
  ];
  const output = Buffer.from(`${lines.join("\r\n")}\r\n`);
  const steps = chunked(output, [50_021]).flatMap((chunk, index) => {
    const size = sizes[index % sizes.length];
    // Mid-line, a reflow may leave the cursor on the last cell, so sizes change between lines.
    const end = chunk.lastIndexOf("\n") + 1;
    const resize = index % 3 ? [size] : ["\x1b[?1049h", size, "\x1b[?1049l"];
    return [chunk.subarray(0, end), ...resize, chunk.subarray(end)];
  });
  expect(transcribe(steps).text.split("\n")).toEqual(lines);
});

test("it is what a terminal with endless scrollback holds, however the output is cut", () => {
  const erasesHistory = ["\x1bc", "\x1b[3J"];
  fc.assert(
    fc.property(outputPieces, smallSize, chunkSizes, (pieces, size, sizes) => {
      const output = pieces.filter((piece) => !erasesHistory.includes(piece)).join("");
      using emulator = new Emulator({ ...size, scrollback: 100_000 });
      emulator.write(`${output}\x1b[?47l`);
      const held = emulator.snapshot().lines.map(richTextToPlainText).join("");
      const { text } = transcribe([output], size);
      expect(text.replace(/[ \n]/g, "")).toBe(held.replaceAll(" ", ""));
      const chunks = chunked(Buffer.from(output), sizes);
      expect(transcribe(chunks, size, sizes.length > 4).text).toBe(text);
    }),
    SEEDED,
  );
});

test.each([
  ["", ""],
  ["a", "a"],
  ["a \r\n\r\n", "a \n\n"],
  ["0123456789\r\n", "0123456789\n"],
])("verbatim, %j is %j", (output, text) => {
  expect(transcribe([output], { verbatim: true }).text).toBe(text);
});

test("a flood by repeat counts, whose rows Ghostty may drop, is not called complete", () => {
  expect(transcribe([`a${"\x1b[65535b".repeat(300)}`], { columns: 80 }).complete).toBe(false);
});
