import { expect, test } from "vitest";
import {
  Color,
  collectLines,
  cursorLineIndex,
  findLineAbove,
  getLine,
  richTextToPlainText,
  Screen,
} from "./index.js";

const styled = ["$ ", { t: "ls", b: true }];
const snapshot = {
  lines: ["top", "", styled, "", "file", ""],
  cursor: { x: 0, y: 1, visible: true },
  cols: 10,
  rows: 3,
  alternate: false,
  linesOffset: 100,
  timestamp: 0,
};

test("helpers work in absolute lines", () => {
  expect(cursorLineIndex(snapshot)).toBe(104);
  expect([getLine(snapshot, 99), getLine(snapshot, 102), getLine(snapshot, 106)]).toEqual([
    undefined,
    styled,
    undefined,
  ]);
  expect(richTextToPlainText(styled)).toBe("$ ls");
  expect(cursorLineIndex({ ...snapshot, linesOffset: null })).toBe(4);
});

test("collectLines drops blanks at the ends only, and clips to what is kept", () => {
  expect(collectLines(snapshot, 101, 200)).toEqual([styled, "", "file"]);
  expect(collectLines(snapshot, 0, 102)).toEqual(["top"]);
  expect(collectLines(snapshot, 0, 99)).toEqual([]);
  expect(collectLines(snapshot, 103, 104)).toEqual([]);
});

test("findLineAbove looks at no more than maxLines", () => {
  const isPrompt = (text) => text.startsWith("$");
  expect(findLineAbove(snapshot, 104, 3, isPrompt)).toBe(102);
  expect(findLineAbove(snapshot, 104, 2, isPrompt)).toBe(-1);
  expect(findLineAbove(snapshot, 101, Infinity, isPrompt)).toBe(-1);
});

test("a snapshot is a screen of its last rows", () => {
  const screen = Screen.from(snapshot);
  expect([screen.lines, screen.cursor]).toEqual([["", "file", ""], { row: 1, column: 0 }]);
});

test("inspect keeps control characters in stored text from reaching the terminal", () => {
  expect(Screen.from({ ...snapshot, lines: ["\x1b[2J"] }).inspect()).toContain("\\x1b[2J");
});

test("colours parse, print and refuse nonsense", () => {
  expect(Color.parse("#F80")).toEqual(new Color(255, 136, 0));
  expect(new Color(0, 1, 255).hex).toBe("#0001ff");
  expect(() => Color.parse("red")).toThrow('"red" is not a colour');
  expect(() => new Color(256, 0, 0)).toThrow("from 0 to 255");
});

test("without cell widths, a code point before a wrap is one cell", () => {
  const screen = Screen.from({
    ...snapshot,
    cols: 4,
    lines: ["a𝄞b", "c"],
    details: [{ wrapped: true }, null],
  });
  expect(screen.find("b c")).toEqual({ row: 0, column: 2 });
  expect(screen.includes("bc")).toBe(false);
});
