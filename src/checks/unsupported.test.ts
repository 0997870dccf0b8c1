import { expect, test } from "vitest";
import { Capabilities } from "../index.js";
import { judged, press } from "./output/output.support.js";

const ghostty = { checks: { unsupported: true } };
const xterm = { ...ghostty, capabilities: Capabilities.XTERM };

test.each([
  ["true colour", "\x1b[1;38;2;1;2;3m"],
  ["true colour", "\x1b[48:2::1:2:3m"],
  ["curly", "\x1b[4:3m"],
  ["coloured underline", "\x1b[58;5;1m"],
  ["Kitty keyboard", "\x1b[>1u"],
  ["mode 2026", "\x1b[?2026h\x1b[?2026l"],
])("xterm lacks %s, and Ghostty has it: %j", async (what, sequence) => {
  expect(await judged(xterm, press("a"), `ab${sequence}text`)).toMatchObject([
    {
      check: "unsupported",
      message: expect.stringContaining(what),
      input: 'press("a")',
      marks: [{ row: 0, from: 2, to: 3 }],
    },
  ]);
  expect(await judged(ghostty, `${sequence}text`)).toEqual([]);
});

test.each([
  ["ESC [?4242h", "\x1b[?4242h"],
  ["ESC [5y", "\x1b[5y"],
  ["ESC [1;73m", "\x1b[1;73m"],
  ["ESC ]4242;x", "\x1b]4242;x\x07"],
  ["ESC _Xdata", "\x1b_Xdata\x1b\\"],
  ["ESC Pq#0", "\x1bPq#0\x1b\\"],
  ["ESC #6", "\x1b#6"],
])("Ghostty does not know %s", async (spelled, sequence) => {
  expect(await judged(ghostty, `${sequence}text`)).toMatchObject([
    { message: `The program sent ${spelled}, which Ghostty does not know` },
  ]);
});

test.each([
  ["256 colours", "\x1b[38;5;2m\x1b[0;48;5;38;2m\x1b[m"],
  ["queries", "\x1b[?2026$p\x1b[?u\x1b[>0q\x1b[c\x1b[?4m\x1b]11;?\x1b\\\x1bP+q5463\x1b\\"],
  ["turning things off", "\x1b[?2026l\x1b[<u\x1b[?4242l"],
  ["a probe that reads the cursor", "\x1bPzz\x1b\\\x1b[0%m\x1b[6n"],
  [
    "the usual",
    "\x1b[?1049h\x1b(0\x1b(B\x1b7\x1b[2;3r\x1b[2 q\x1b]2;té\x07\x1b]8;;http://a\x1b\\\x1b]8;;\x1b\\",
  ],
])("%s are no problem under xterm", async (_, output) => {
  expect(await judged(xterm, `${output}text`)).toEqual([]);
});
