import fc from "fast-check";
import { Emulator } from "./index.js";

export const SEEDED = { seed: 20261225, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };

const small = fc.integer({ min: 0, max: 12 });
const csi = (final) => small.map((count) => `\x1b[${count}${final}`);
const pair = (final) => fc.tuple(small, small).map(([a, b]) => `\x1b[${a};${b}${final}`);

const text = fc.constantFrom(
  ...[
    "a",
    "hello ",
    "0123456789",
    " ",
    "é",
    "e\u0301",
    "日本語",
    "👨‍👩‍👧",
    "🇯🇵",
    "🇯",
    "❤️",
    "👍🏽",
    "🏽",
    "─",
  ],
  ...["J", "3J", "c", "[?", "l", "\u200d", "\ufe0f", "\u0301"],
);
const control = fc.constantFrom(
  ...["\r", "\n", "\r\n", "\b", "\t", "\x1bM", "\x1b7", "\x1b8", "\x1bc", "\x1b[3J", "\x1b[r"],
  ...["\x1b[K", "\x1b[1K", "\x1b[2K", "\x1b[J", "\x1b[1J", "\x1b[2J"],
  ...[1049, 47, 6, 7, 25, 2027].flatMap((mode) => [`\x1b[?${mode}h`, `\x1b[?${mode}l`]),
);
const style = fc.constantFrom(
  ...[
    "0",
    "1",
    "2;3",
    "4",
    "4:3",
    "5;7",
    "8;9;53",
    "31",
    "44",
    "102",
    "38;5;200",
    "48;2;1;2;3",
    "58;5;9",
  ].map((codes) => `\x1b[${codes}m`),
  "\x1b]8;;https://example.com/a\x1b\\",
  "\x1b]8;;\x1b\\",
  "\x1b]4;1;#123456\x07",
);

/** Output that prints, styles, moves, erases, scrolls and switches screens. */
export const outputPieces = fc.array(
  fc.oneof(
    { weight: 6, arbitrary: text },
    { weight: 3, arbitrary: control },
    { weight: 2, arbitrary: style },
    { weight: 2, arbitrary: fc.oneof(...[..."ABCDLMPSTX@b"].map(csi), pair("H"), pair("r")) },
  ),
  { maxLength: 80, size: "max" },
);

export const smallSize = fc.record({
  columns: fc.integer({ min: 2, max: 12 }),
  rows: fc.integer({ min: 1, max: 6 }),
});

/** Cuts bytes into chunks, cycling through the sizes. */
export function chunked(bytes, sizes) {
  const chunks = [];
  for (let start = 0; start < bytes.length; start += chunks.at(-1).length) {
    chunks.push(bytes.subarray(start, start + sizes[chunks.length % sizes.length]));
  }
  return chunks;
}

export const chunkSizes = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1, maxLength: 8 });

export function emulatorWith(output, options = {}) {
  const emulator = new Emulator(options);
  emulator.write(output);
  return emulator;
}

/** Everything that a screen shows, for comparing two. */
export function contentsOf(screen) {
  return {
    cursor: screen.cursor,
    lines: screen.lines,
    wraps: screen.lines.map((_, row) => screen.wrapped(row)),
    cells: screen.lines.map((_, row) => screen.row(row)),
  };
}

export const latin1 = (bytes) => Buffer.from(bytes).toString("latin1");
