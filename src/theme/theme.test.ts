import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { Recording } from "../recording/index.js";
import { Session } from "../session/index.js";
import { resolveTheme } from "./index.js";

const fileOf = (text) => join(scratchDirectory({ "My Theme": text }), "My Theme");

const THEME = `# Made by hand
palette = 1=#FF0000
palette = 0x10 = ForestGreen

background=1e1e2e
foreground = "#abc"
cursor-color = rgb:12/34/56
selection-background = #585b70
font-size = 13
`;

test.each([
  ["as written", THEME],
  ["with a BOM and CRLF", `\ufeff${THEME.replaceAll("\n", "\r\n")}`],
  ["indented, with no last newline", THEME.replaceAll("\n", " \n\t").trimEnd()],
])("a theme file is read %s", (_, text) => {
  const path = fileOf(text);
  expect(resolveTheme(path)).toEqual({
    foreground: "#aabbcc",
    background: "#1e1e2e",
    cursor: "#123456",
    palette: { 1: "#ff0000", 16: "#228b22" },
  });
  expect(resolveTheme(pathToFileURL(path))).toEqual(resolveTheme(path));
});

test("a later setting wins, and an empty one restores the default", () => {
  const later = "background = white\nforeground =\npalette =\ncursor-color = cell-foreground";
  expect(resolveTheme(fileOf(THEME + later))).toEqual({ background: "#ffffff" });
});

test.each([
  ["\nbackground = #12345", ":2: background takes a colour"],
  ["palette = 256=#ffffff", ":1: palette takes an index from 0 to 255"],
  ['{ "background": "#000000" }', ":1: a Ghostty theme is UTF-8 text with lines such as"],
  ["theme = Dracula", ": it sets no foreground"],
  ["", ": it sets no foreground"],
])("%j is refused with its place", (text, message) => {
  expect(() => resolveTheme(fileOf(text))).toThrow(`My Theme${message}`);
});

test("a session takes a theme file, and its dump holds the colours", async () => {
  const record = join(scratchDirectory(), "a.dump");
  await Session.open({ theme: fileOf(THEME), record }, async (session) => {
    session.terminal.stdout.write("\x1b[31mred");
    await session.waitFor("red");
    expect(session.screen.cell(0, 0).foreground.hex).toBe("#ff0000");
  });
  expect((await Recording.open(record)).header.theme.background).toBe("#1e1e2e");
});

test("what is neither a name nor a file is a TypeError", () => {
  expect(() => resolveTheme("papre")).toThrow(/no file "papre". Did you mean "paper"/);
  for (const theme of ["papre", "", 3, null]) expect(() => resolveTheme(theme)).toThrow(TypeError);
});

test("paper's colours meet WCAG's contrast of 4.5 for text, and bright white that of 3", () => {
  const { foreground, background, palette } = resolveTheme("paper");
  const contrast = (hex) => {
    const [r, g, b] = Array.from(Buffer.from(hex.slice(1), "hex"), (byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 1.05 / (0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
  };
  expect(background).toBe("#ffffff");
  const colors = [foreground, ...Array.from({ length: 15 }, (_, index) => palette[index])];
  expect(colors.filter((color) => contrast(color) < 4.5)).toEqual([]);
  expect(contrast(palette[15])).toBeGreaterThan(3);
  expect(resolveTheme("light")).toEqual({ foreground: "#282c34", background: "#ffffff" });
});

// By Ghostty's documentation, the cube's corners are the background, colours 1 to 6 and the foreground.
test.each([
  ["false", "#000000", "#ffffff"],
  ["true", "#ffffff", "#000000"],
])("palette-generate derives the cube, with palette-harmonious = %s", (harmonious, first, last) => {
  const theme = `background = #fff\nforeground = #000\npalette = 1=#ff0000\npalette = 17=#123456
    palette-generate = true\npalette-harmonious = ${harmonious}`;
  expect(resolveTheme(fileOf(theme)).palette).toMatchObject({
    16: first,
    17: "#123456",
    196: "#ff0000",
    231: last,
  });
});
