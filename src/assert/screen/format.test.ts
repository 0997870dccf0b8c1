import { expect, test } from "vitest";
import { gridOfSheet } from "../../model/diff/difference.js";
import { gridOf } from "../../model/index.js";
import { link, sgr, snapshotOf } from "../../render/samples.support.js";
import { readStoredScreen } from "../../render/stored-screen.js";
import { formatScreen } from "./format.js";
import type { Mask } from "./mask.js";
import { describeMismatch } from "./mismatch.js";

const stored = (output: string, masks: Mask[] = [], styles = true, size = {}): string =>
  formatScreen(gridOf(snapshotOf(output, { columns: 12, rows: 2, ...size })), masks, styles);
const change = (now: string, was: string): string => describeMismatch(stored(now), stored(was));

test("the stored text is the frame, the cursor and the styled runs", () => {
  const output = `${sgr("1;31", "a")} ${sgr("4:3;58;5;2", "日本")}${sgr(44, "  ")}\n${link("https://a.test/", "go")}\x1b[?25h`;
  expect(stored(`\x1b]11;#000000\x07${output}`).split("\n")).toEqual([
    "Screen 12x2",
    "  ┌────────────┐",
    "0 │a 日本      │",
    "1 │go          │",
    "  └────────────┘",
    "cursor at row 1, column 2",
    "default colors: background #000000",
    'row 0, column 0 "a": foreground #cc6666, bold',
    'row 0, columns 2–5 "日本": underline curly, underlineColor #b5bd68',
    "row 0, columns 6–7: background #81a2be",
    'row 1, columns 0–1 "go": hyperlink "https://a.test/"',
  ]);
});

test("without styles, only the text and the cursor count", () => {
  expect(stored(sgr(31, "a"), [], false)).toBe(stored(sgr(32, "a"), [], false));
  expect(stored("a", [], false)).not.toBe(stored("b", [], false));
});

test.each<[string, Mask, string]>([
  ["at 12:30 ok", /\d+:\d+/, "at ░░░░░ ok "],
  ["took 9ms", /\d+ms/, "took ░░░░░░░"],
  ["took 1234ms", /\d+ms/, "took ░░░░░░░"],
  [`${sgr(31, "日本")} 1 2 x`, /[日\d]/, "░░本 ░ ░ x  "],
  ["日本語", { row: 0, column: 1, columns: 2 }, "░░░░語      "],
  ["abc", { row: 0, column: 2 }, "ab░░░░░░░░░░"],
  ["abc", /x*/, "abc         "],
])("%j under the mask %o", (output, mask, row) => {
  expect(stored(output, [mask]).split("\n")[2]).toBe(`0 │${row}│`);
});

test("a mask follows a wrap, and hides the styles and the cursor under it", () => {
  const masked = (id: string, color: number) =>
    stored(`id: ${sgr(color, id)}\x1b[?25h`, [/\w{9,}/]);
  expect(masked("0123456789", 31)).toBe(masked("abcdefabcdef", 32));
  expect(masked("0123456789", 31)).toContain("cursor at row 1, in a mask");
});

test("a region off the screen is refused", () => {
  expect(() => stored("", [{ row: 2 }])).toThrow("A mask's row must be a whole number from 0 to 1");
});

test("a mismatch shows a row as it was and is, and points at the cells", () => {
  expect(change(`日本 ${sgr(31, "tea")} 99`, `日本 ${sgr(32, "tea")} 45`).split("\n")).toEqual([
    "1 row changed",
    "- 0 │日本 tea 45",
    "+ 0 │日本 tea 99",
    "              ^^",
    'row 0, columns 9–10: text "99", was "45"',
    "row 0, columns 5–7: foreground #cc6666, was #b5bd68",
  ]);
});

test.each([
  ["a tea", "a pot", 'row 0, columns 2–4: text "tea", was "pot"'],
  ["日本", "日米", 'row 0, columns 2–3: text "本", was "米"'],
  ["", "\nx", "- 1 │x"],
  [sgr(1, "a"), sgr(3, "a"), "row 0, column 0: bold, was not; not italic, was italic"],
  [sgr("4:2", "a"), "a", "underline double, was none"],
  [sgr(41, " "), "", "background #cc6666, was default"],
  [link('x:a, "b', 'a": '), 'a": ', 'hyperlink "x:a, \\"b", was none'],
  ["a\x1b[?25h", "a", "cursor at row 0, column 1, was hidden"],
  ["123456789012x", "123456789012\nx", "row 0: wraps, and did not"],
  ["\x1b]10;#ff0000\x07", "", "default colors: foreground #ff0000, was unchanged"],
])("%j, where %j was stored", (now, was, words) => {
  expect(change(now, was)).toContain(words);
});

test("a new size is reported, with every new row", () => {
  const message = describeMismatch(stored("x\n".repeat(11), [], true, { rows: 12 }), stored(""));
  expect(message.match(/^\+ +\d+ │x$/gm)).toHaveLength(11);
  expect(message).toContain("size 12x12, was 12x2");
});

test("stored text reads back as the screen that it was made from", () => {
  const every = "1;2;3;5;7;8;9;53;4:4;58;5;2;31;44";
  const text = stored(`\x1b]11;#000000\x07${sgr(every, "日 a")}${link('x:"\\', "bcdefghijk")}`);
  const screen = gridOfSheet(readStoredScreen(text));
  expect(formatScreen(screen, [], true)).toBe(text);
});

test("an edit of the stored text that changes no cell is still shown", () => {
  expect(describeMismatch(stored("a"), `${stored("a")}\n<<<<<<< HEAD`)).toContain("- <<<<<<< HEAD");
});
