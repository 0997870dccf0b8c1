import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { woff2Encode } from "woff-lib/woff2/encode";
import { scratchDirectory } from "../files.support.js";
import { castText } from "../render/animation.support.js";
import { blockFont } from "../render/fonts.support.js";
import { PAPER, Pixels } from "../render/pixels.support.js";
import { runCli } from "./cli.support.js";

const ICON = "\uf418";
const [TALL, LOW] = [700, 150];

/** Draws text on a system that has these fonts and no others. */
async function draw(text, files, args = []) {
  const cwd = scratchDirectory({ "a.cast": castText([[0, "o", text]]), ...files });
  const env = { HOME: cwd, XDG_DATA_HOME: cwd, XDG_DATA_DIRS: cwd };
  const command = ["export", "a.cast", "-o", "a.png", "--scale", "1", ...args];
  const { code, stderr } = await runCli(command, { cwd, env });
  const written = readdirSync(cwd).includes("a.png");
  const pixels = written ? Pixels.ofPng(readFileSync(join(cwd, "a.png"))) : null;
  /** `TALL` or `LOW` for a block of that height, and otherwise `null`. */
  const block = (column) => {
    const full = pixels.sketch(0, column).filter((line) => line === "#".repeat(9)).length;
    return { 11: TALL, 3: LOW }[full] ?? null;
  };
  return { code, stderr, pixels, block };
}

const textFont = blockFont({ family: "Some Sans", characters: `a${ICON}`, height: LOW });

test.each([
  ["its file's name", "ZedNerdFont-Regular.ttf", "Zed", "a"],
  ["its family's name", "z.ttf", "Zed NF", "a"],
  ["having no letters", "z.ttf", "Zed", ""],
])("an icon comes from a font known by %s, not from a text font", async (_, file, family, more) => {
  const icons = blockFont({ family, characters: ICON + more });
  const { block, stderr } = await draw(ICON, {
    "fonts/Sans.ttf": textFont,
    [`fonts/${file}`]: icons,
  });
  expect([block(0), stderr]).toEqual([TALL, ""]);
});

test("without a font of icons, an icon is a box and is named", async () => {
  // The bundled font has something of its own at U+F6C5.
  const { block, stderr, pixels } = await draw(`${ICON}\uf6c5`, { "fonts/Sans.ttf": textFont });
  expect(block(0)).toBeNull();
  expect(pixels.cell(0, 1)).toEqual(pixels.cell(0, 0));
  expect(stderr).toMatch(/warning: no font has .*U\+F418.*U\+F6C5.*Nerd Font/);
});

test("media symbols come from a text font that has them, whatever its file is called", async () => {
  const font = blockFont({ family: "Noto Emoji", characters: "⏺⏵" });
  const { block, stderr } = await draw("⏺⏵", { "fonts/NotoEmoji.ttf": font });
  expect([block(0), block(1), stderr]).toEqual([TALL, TALL, ""]);
});

test("without one they are drawn as similar text, and named with all else that is missing", async () => {
  const { pixels, stderr, code } = await draw("⏺⏵●▸\u{13000}", {});
  expect([pixels.cell(0, 0), pixels.cell(0, 1)]).toEqual([pixels.cell(0, 2), pixels.cell(0, 3)]);
  expect(pixels.at(0, 0, 4, 9)).not.toBe(PAPER);
  expect(code).toBe(0);
  expect(stderr).toMatch(/no font has 𓀀 \(U\+13000\), .*\n.*⏺ \(U\+23FA\), ⏵ \(U\+23F5\)/);
});

test("--font takes a family with its variants, and the bundled font fills its gaps", async () => {
  const files = {
    "fonts/1.ttf": blockFont({ family: "Block Mono", characters: "a", bold: true }),
    "fonts/2.ttf": blockFont({ family: "Block Mono", characters: "a", height: LOW }),
  };
  const { block, stderr, pixels } = await draw("ab\x1b[1ma", files, ["--font", "block mono"]);
  expect([block(0), block(1), block(2), stderr]).toEqual([LOW, null, TALL, ""]);
  expect(pixels.sketch(0, 1).join()).toContain("#");
});

test("--font takes a file", async () => {
  const font = blockFont({ family: "Block Mono", characters: "a" });
  const files = { "b.ttf": font, "b.woff2": await woff2Encode(font) };
  for (const file of Object.keys(files)) {
    expect((await draw("a", files, ["--font", file])).block(0), file).toBe(TALL);
  }
});

test.each([
  ["Some San", 'No font "Some San" is installed. Did you mean "Some Sans"?'],
  ["gone.ttf", "gone.ttf: cannot read it"],
  ["./a.cast", "./a.cast: it is not a TrueType, OpenType or WOFF font"],
  ["cut.ttf", "cut.ttf: the font is damaged or cut short"],
])("--font %s writes nothing", async (font, message) => {
  const files = { "fonts/Sans.ttf": textFont, "cut.ttf": textFont.subarray(0, 100) };
  const stderr = expect.stringContaining(message);
  expect(await draw("a", files, ["--font", font])).toMatchObject({ code: 1, stderr, pixels: null });
});
