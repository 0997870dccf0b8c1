import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Emulator } from "../emulator/index.js";
import { scratchDirectory } from "../files.support.js";
import { slowTest } from "../programs.support.js";
import { blockFont } from "./fonts.support.js";
import { renderPng, renderSvg, renderText } from "./index.js";
import { PAPER, Pixels } from "./pixels.support.js";
import { sgr, snapshotOf } from "./samples.support.js";

const draw = async (output: string, options = {}): Promise<Pixels> =>
  Pixels.ofPng(await renderPng(snapshotOf(output, options), { scale: 1 }));
const inked = (pixels: Pixels, row: number, column: number): number =>
  pixels.cell(row, column).filter((color) => color !== PAPER).length;

slowTest("the size follows the grid and the scale", async () => {
  expect(Pixels.ofPng(await renderPng(snapshotOf("")))).toMatchObject({ width: 400, height: 184 });
});

test("colours come from the theme, and inverse, faint and the cursor change them", async () => {
  const theme = {
    foreground: "#c8c8c8",
    background: "#000064",
    cursor: "#00ff00",
    palette: { 1: "#ff0001" },
  };
  const cells = [
    sgr(41, " "),
    sgr("48;2;1;2;3", " "),
    sgr("48;5;196", " "),
    sgr(7, " "),
    sgr(2, "█"),
  ];
  const pixels = await draw(`${cells.join("")}${sgr(8, "█")}\x1b[?25h`, { theme });
  const colors = [0, 1, 2, 3, 4, 5, 6, 7].map((column) => [...new Set(pixels.cell(0, column))]);
  expect(colors.join(" ")).toBe("#ff0001 #010203 #ff0000 #c8c8c8 #646496 #000064 #00ff00 #000064");
});

test("every attribute and underline style looks different", async () => {
  const codes = [0, 1, 2, 3, "1;3", 7, 8, 9, 53, 4, "4:2", "4:3", "4:4", "4:5", "4;58;5;1"];
  const pixels = await draw(codes.map((code) => sgr(code, "x ")).join(""), { columns: 40 });
  expect(new Set(codes.map((_, index) => pixels.cell(0, 2 * index).join())).size).toBe(
    codes.length,
  );
  expect(pixels.cell(0, 28)).toContain("#cc6666");
});

test("a line that leaves a cell enters the next at the same pixels", async () => {
  const boxes = ["┌─┬┐,│ ││,├─┼┤,└─┴┘", "╔═╦╗,║ ║║,╠═╬╣,╚═╩╝", "┏━┳┓,┃ ┃┃,┣━╋┫,┗━┻┛"];
  boxes.push(
    "╭─┬╮,│ ││,├─┼┤,╰─┴╯",
    "╒═╤╕,│ ││,╞═╪╡,╘═╧╛",
    "╓─╥╖,║ ║║,╟─╫╢,╙─╨╜",
    "┍━┯┑,│ ││,┝━┿┥,┕━┷┙",
  );
  for (const box of boxes) {
    const pixels = await draw(box.replaceAll(",", "\n"));
    const side = (row: number, column: number, x: number): string =>
      pixels
        .sketch(row, column)
        .map((line) => line[x])
        .join("");
    for (let step = 0; step < 3; step++) {
      for (const lane of [0, 2, 3]) {
        expect(side(lane, step, 8), box).toContain("#");
        expect(side(lane, step, 8), box).toBe(side(lane, step + 1, 0));
        expect(pixels.sketch(step, lane)[17], box).toContain("#");
        expect(pixels.sketch(step, lane)[17], box).toBe(pixels.sketch(step + 1, lane)[0]);
      }
    }
  }
});

test("double lines turn corners without crossing", async () => {
  const pixels = await draw("╔╬╟");
  expect([0, 1, 2].map((column) => pixels.sketch(0, column).slice(7, 12))).toEqual([
    [".........", "...######", "...#.....", "...#.####", "...#.#..."],
    ["...#.#...", "####.####", ".........", "####.####", "...#.#..."],
    ["...#.#...", "...#.#...", "...#.####", "...#.#...", "...#.#..."],
  ]);
});

// The quadrants that each character's Unicode name lists, in reading order.
test.each(
  Object.entries({
    "█": "1111",
    "▀": "1100",
    "▄": "0011",
    "▌": "1010",
    "▐": "0101",
    "▖": "0010",
    "▗": "0001",
    "▘": "1000",
    "▙": "1011",
    "▚": "1001",
    "▛": "1110",
    "▜": "1101",
    "▝": "0100",
    "▞": "0110",
    "▟": "0111",
  }),
)("%s fills the corners %s", async (block, corners) => {
  const sketch = (await draw(block)).sketch(0, 0);
  const found = [sketch[0][0], sketch[0][8], sketch[17][0], sketch[17][8]];
  expect(found.map((mark) => Number(mark === "#")).join("")).toBe(corners);
});

test("what follows wide characters and accents is still on the grid", async () => {
  const pixels = await draw("日本👨‍👩‍👧e\u0301X\n       X\nế");
  expect(inked(pixels, 0, 7)).toBeGreaterThan(0);
  expect(pixels.cell(0, 7)).toEqual(pixels.cell(1, 7));
  expect(inked(pixels, 2, 1)).toBeLessThan(3);
});

const NOTO = ["truetype/noto/NotoColorEmoji.ttf", "opentype/noto/NotoSansCJK-Regular.ttc"];

test("CJK and colour emoji come from the system's fonts", async ({ skip }) => {
  const installed = NOTO.every((name) => existsSync(`/usr/share/fonts/${name}`));
  skip(!installed && !process.env.CI, "fonts-noto-cjk and fonts-noto-color-emoji not installed");
  const pixels = await draw("一🟥");
  // The character for "one" is a single stroke, where a missing one would be a tall box.
  const strokeRows = pixels.sketch(0, 0).filter((line) => line.includes("#")).length;
  expect([1, 2, 3]).toContain(strokeRows);
  expect(pixels.at(0, 2, 8, 9)).toMatch(/^#[ef].[2-5].[2-5].$/);
});

test("a symbol that only a colour font has is an emoji only when it asks to be", async ({
  skip,
}) => {
  skip(!existsSync(`/usr/share/fonts/${NOTO[0]}`) && !process.env.CI, "no Noto Color Emoji");
  const theme = { foreground: "#ffffff", background: "#000000" };
  const grey = async (text: string): Promise<boolean> => {
    const png = await renderPng(snapshotOf(text), { scale: 1, theme, onWarning() {} });
    return Pixels.ofPng(png)
      .cell(0, 0)
      .every((color) => /^#(..)\1\1$/.test(color));
  };
  expect([await grey("⏺"), await grey("⏺\ufe0f")]).toEqual([true, false]);
});

test("a font file draws the characters that it has", async () => {
  const files = { "b.ttf": blockFont({ family: "Block", characters: "a" }) };
  const font = join(scratchDirectory(files), "b.ttf");
  const pixels = Pixels.ofPng(await renderPng(snapshotOf("a"), { font, scale: 1 }));
  expect(pixels.sketch(0, 0).slice(5, 13)).toEqual(Array(8).fill("#".repeat(9)));
});

test("a live screen is drawn as it was at the call", async () => {
  const emulator = new Emulator({ columns: 4, rows: 1 });
  emulator.write(sgr(41, " "));
  const png = renderPng(emulator.screen, { scale: 1 });
  emulator.close();
  expect(Pixels.ofPng(await png).at(0, 0)).toBe("#cc6666");
});

test("text is the visible rows", () => {
  expect(renderText(snapshotOf("gone\na\n\n日本\n"))).toBe("a\n\n日本\n");
});

test("bad input is refused with the reason", async () => {
  const blank = snapshotOf("");
  await expect(renderPng(null)).rejects.toThrow("renderPng takes a screen or a snapshot");
  await expect(renderPng(blank, { scale: 1.5 })).rejects.toThrow("scale must be a whole number");
  await expect(renderPng(blank, { scael: 1 })).rejects.toThrow('Did you mean "scale"?');
  await expect(renderPng({ ...blank, cols: 1000, rows: 500 })).rejects.toThrow("over the limit");
  expect(() => renderSvg({ ...blank, lines: [[{ t: "x", fg: '"/><a' }]] })).toThrow("not a colour");
});
