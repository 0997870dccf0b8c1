import { inspect, isDeepStrictEqual } from "node:util";
import { describe, expect, test } from "vitest";
import { Color } from "../model/index.js";
import { emulatorWith } from "./streams.support.js";

const screenOf = (output, columns = 12, rows = 3) => emulatorWith(output, { columns, rows }).screen;

test("text has every row, trimmed, and no scrollback", () => {
  const screen = screenOf("gone\r\none  \r\n 日本語\r\n");
  expect(screen.lines).toEqual(["one", " 日本語", ""]);
  expect(screen.text).toBe("one\n 日本語\n");
  expect(screen.includes("gone")).toBe(false);
});

test("a screen is live", () => {
  using emulator = emulatorWith("a");
  const { screen } = emulator;
  const before = screen.cell(0, 0);
  expect(screen.cell(0, 0)).toBe(before);
  emulator.write("\rb\x1b[?25l");
  expect([before.text, screen.cell(0, 0).text, screen.cursor]).toEqual(["a", "b", null]);
});

test("screens are deeply equal only when they look the same", () => {
  expect(screenOf("same")).toStrictEqual(screenOf("s\x1b[1mx\b\x1b[0mame"));
  for (const other of [
    screenOf("else"),
    screenOf("\x1b[1msame"),
    screenOf("same\r"),
    screenOf("same", 13),
  ]) {
    expect(screenOf("same")).not.toEqual(other);
    expect(isDeepStrictEqual(screenOf("same"), other)).toBe(false);
  }
});

describe("cells", () => {
  test("hold whole graphemes, with a space in the second half of a wide one", () => {
    const cells = screenOf("👨‍👩‍👧e\u0301🇯🇵x", 7).row(0);
    expect(cells.map(({ text, width }) => [text, width])).toEqual([
      ["👨‍👩‍👧", 2],
      [" ", 0],
      ["e\u0301", 1],
      ["🇯🇵", 2],
      [" ", 0],
      ["x", 1],
      [" ", 1],
    ]);
  });

  test("have every attribute", () => {
    const screen = screenOf(
      "\x1b[1;2;3;5;7;8;9;53;4:3m\x1b[31;48;5;21m\x1b[58;2;1;2;3m\x1b]8;;https://example.com/é\x07x",
    );
    expect(screen.cell(0, 0)).toEqual({
      text: "x",
      width: 1,
      foreground: Color.parse("#cc6666"),
      background: new Color(0, 0, 255),
      underlineColor: new Color(1, 2, 3),
      bold: true,
      faint: true,
      italic: true,
      blink: true,
      inverse: true,
      invisible: true,
      strikethrough: true,
      overline: true,
      underline: 3,
      hyperlink: "https://example.com/é",
      styled: true,
      blank: false,
    });
    expect(screen.cell(0, 1)).toMatchObject({
      text: " ",
      foreground: null,
      underline: 0,
      hyperlink: null,
      styled: false,
      blank: true,
    });
  });

  test("keep the background of an erase", () => {
    const screen = screenOf("\x1b[44m\x1b[K\n\x1b[48;2;9;8;7m\x1b[K");
    expect(screen.cell(0, 11)).toMatchObject({
      background: { hex: "#81a2be" },
      blank: true,
      styled: true,
    });
    expect(screen.cell(1, 0).background).toEqual(new Color(9, 8, 7));
    expect(screen.text).toBe("\n\n");
  });

  test("hold a link of any length", () => {
    const link = `https://example.com/${"a".repeat(1500)}`;
    expect(screenOf(`\x1b]8;;${link}\x07x`).cell(0, 0).hyperlink).toBe(link);
  });

  test("off the grid are refused", () => {
    expect(() => screenOf("").cell(3, 0)).toThrow(
      "Row 3 is off the 12x3 screen: rows run from 0 to 2",
    );
    expect(() => screenOf("").cell(0, -1)).toThrow("Column -1 is off");
    expect(() => screenOf("").line(0.5)).toThrow(RangeError);
  });
});

describe("find", () => {
  test.each([
    ["日本👨‍👩‍👧e\u0301 OK", "OK", [[0, 8]]],
    ["日本語", "語", [[0, 4]]],
    [
      "ab ab\r\n ab",
      /a./y,
      [
        [0, 0],
        [0, 3],
        [1, 1],
      ],
    ],
    ["0123456789hello", "hello", [[0, 10]]],
    ["hello there you", "there you", [[0, 6]]],
    ["hello you    all", "you    all", [[0, 6]]],
    ["01234567890日本", "0日本", [[0, 10]]],
    ["0123456789hello", "he\nllo", [[0, 10]]],
    ["0123456789he\r\nllo", "hello", []],
    ["$ \r\nx$", /^\$$/, [[0, 0]]],
    ["Name: ", "Name: ", [[0, 0]]],
    ["Name:x", "Name: ", []],
    ["a.c abc", "a.c", [[0, 0]]],
  ])("in %j, %s is at %j", (output, pattern, places) => {
    const screen = screenOf(output);
    const positions = places.map(([row, column]) => ({ row, column }));
    expect(screen.findAll(pattern)).toEqual(positions);
    expect(screen.find(pattern)).toEqual(positions[0] ?? null);
    expect(screen.includes(pattern)).toBe(places.length > 0);
  });

  test("findOrThrow shows the screen", () => {
    expect(() => screenOf("here").findOrThrow("\x1bgone")).toThrow(
      /does not show "\\x1bgone".*│here {8}│/s,
    );
  });

  test("empty text is refused, since it could not fail", () => {
    expect(() => screenOf("").includes("")).toThrow("empty text");
  });
});

test("inspect frames the screen, and console.log and diffs print the same", () => {
  const screen = screenOf("日本 wraps", 6);
  const framed = [
    "Screen 6x3, cursor at row 1, column 4",
    "  ┌──────┐",
    "0 │日本 w│↩",
    "1 │raps  │",
    "2 │      │",
    "  └──────┘",
  ].join("\n");
  expect(screen.inspect()).toBe(framed);
  expect(inspect(screen)).toBe(framed);
  let printed = "";
  expect.extend({
    toPrint(subject) {
      printed = this.utils.stringify(subject);
      return { pass: true };
    },
  });
  expect(screen).toPrint();
  expect(printed).toContain(framed);
});
