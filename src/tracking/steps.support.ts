import fc from "fast-check";

const small = fc.integer({ min: 0, max: 9 });
const csi = (final) => small.map((count) => `\x1b[${count}${final}`);
const pair = (final) => fc.tuple(small, small).map(([a, b]) => `\x1b[${a};${b}${final}`);
const toggles = (...modes) => modes.flatMap((mode) => [`\x1b[?${mode}h`, `\x1b[?${mode}l`]);
const bytes = (text) => Buffer.from(text, "latin1");

const text = fc.constantFrom(
  ...["a", "y/n ", "0123456789", "the quick brown fox jumps over it", " ", "é", "e\u0301"],
  ...[
    "日",
    "日本語日本語",
    "👨‍👩‍👧",
    "❤\ufe0f",
    "⌚\ufe0e",
    "\ufe0f",
    "──────",
    "\x1b[31m",
    "\x1b[m",
  ],
  ...["x\x1b[b", "x\x1b[7b", "日\x1b[40b", "1\r\n2\r\n3\r\n4\r\n5\r\n6\r\n7\r\n8", "\x7f"],
  ...[bytes("\xe6\x97\n"), bytes("\xe6\x97\r"), bytes("\xf0\x9f\x1b[m"), bytes("\xe6a\xff")],
);
const scroll = fc.oneof(
  fc.constantFrom("\n", "\r\n", "\v", "\f", "\x1bD", "\x1bE", "\x1bM", "\x1b[L", "\x1b[M"),
  ...[..."LMST"].map(csi),
);
const move = fc.oneof(
  fc.constantFrom("\r", "\b", "\t", "\x1b[H", "\x1b[99H", "\x1b[99;99H", "\x1b[99G", "\x1b8"),
  fc.constantFrom(...[..."ABCDEFGIZadejk`"].map((final) => `\x1b[2${final}`)),
  pair("H"),
);
const erase = fc.constantFrom(
  ...["K", "1K", "2K", "?K", "J", "1J", "2J", "?2J", "3J", "22J", "2P", "2X", "2@"].map(
    (command) => `\x1b[${command}`,
  ),
);
const region = fc.oneof(
  pair("r"),
  fc.constantFrom("\x1b[r", "\x1b[2;4r", "\x1b[1;3r", "\x1b[2r", "\x1b[?69l", "\x1b[s"),
  pair("s").map((margins) => `\x1b[?69h${margins}`),
);
const screens = fc.constantFrom(
  ...toggles(1049, 1049, 1047, 47),
  ...["\x1b[?47;7;1049h", "\x1b[?1049s", "\x1b[?1049;47r", "\x1b[?47;1047l"],
);
const rare = fc.constantFrom(
  ...toggles(6, 7, 45, 1045, 1048, 2027),
  ...["\x1bc", "\x1b#8", "\x1b[!p", "\x1b[4h", "\x1b[4l", "\x1b[20h", "\x1b[?3h", "\x1b[?40;3l"],
  ...["\x1b]133;A\x07", "\x1b]133;L\x1b\\", "\x1b]133;A;redraw=1\x07$ ", "\x1b]133;C\x07"],
  // Sequences that hold a control, that are broken off, or that Ghostty ignores.
  ...["\x1b[2\nL", "\x1b\nM", "\x1b[2\x18L", "\x1b[1;1L", "\x1b[1:M", "\x1b[?1S", "\x1b[1 T"],
  ...["\x1b]0;\n\x07", "\x1b_\n\x1b\\", "\x1bP\n\x1bM", "\x1b(M", "\x1b[1;L", "\x1b[;M"],
  ...["\x1b[1:1H", "\x1b[1:K", `\x1b[${";".repeat(23)}1S`, `\x1b[${";".repeat(24)}K`],
  ...[bytes("\x1b[\x84"), bytes("\x1b_\x8d"), bytes("\x1b(\x9bS"), bytes("\x1b]0;\x85\x07")],
);

export const size = fc.record({
  columns: fc.integer({ min: 2, max: 14 }),
  rows: fc.integer({ min: 1, max: 7 }),
});

const output = fc
  .oneof(
    { weight: 10, arbitrary: text },
    { weight: 6, arbitrary: scroll },
    { weight: 5, arbitrary: move },
    { weight: 2, arbitrary: erase },
    { weight: 2, arbitrary: region },
    { weight: 2, arbitrary: screens },
    { weight: 3, arbitrary: rare },
  )
  .map((piece) => Buffer.from(piece));

/** Each step is a Buffer to write or a size to take. */
export const steps = fc
  .array(fc.oneof({ weight: 14, arbitrary: output }, size), { maxLength: 40, size: "max" })
  .map(withoutWideRunsAtMargins);

/** Ghostty lays out a run of wide characters beyond a right margin by how the run is cut. */
function withoutWideRunsAtMargins(list) {
  if (!list.some((step) => step.includes?.("?69h"))) return list;
  return list.map((step) => (/[日👨⌚]/u.test(readable(step)) ? Buffer.from("\0日\0") : step));
}

/** Bytes with no regard for syntax, from those that the parser's states turn on. */
export const noise = fc
  .array(
    fc.oneof(
      fc.constantFrom(...bytes("\x1b\x1b\x1b[[[]P_X^\\;;:?! #0123\n\r\x07\x18\x1aLMSTJHDEbr")),
      fc.constantFrom(...bytes("\x1b[")),
      fc.integer({ min: 0, max: 255 }),
    ),
    { maxLength: 120, size: "max" },
  )
  .map((list) => Buffer.from(list));

export const readable = (step) =>
  Buffer.isBuffer(step) ? JSON.stringify(step.toString()) : `${step.columns}x${step.rows}`;
