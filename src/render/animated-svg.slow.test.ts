import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { testInBrowser } from "../browser.support.js";
import { scratchDirectory } from "../files.support.js";
import { cast } from "./animation.support.js";
import { blockFont } from "./fonts.support.js";
import { renderAnimatedSvg, renderSvg } from "./index.js";
import { Pixels } from "./pixels.support.js";
import { HOSTILE, hostileSnapshot, sgr, snapshotOf } from "./samples.support.js";

const open = (page: Page, svg: string) =>
  page.goto(`data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`);

/** What a user gets by selecting everything, with the picture stopped at a time. */
const selectedAt = (page: Page, time: number) =>
  page.evaluate((currentTime) => {
    for (const animation of document.getAnimations()) {
      animation.pause();
      animation.currentTime = currentTime;
    }
    getSelection().selectAllChildren(document.documentElement);
    const text = getSelection().toString();
    getSelection().empty();
    return text.split("\n").filter(Boolean);
  }, time);

const LINES = ["one", "two", "same", "same", sgr("1;41", "five"), "six"];
const log = () => cast(LINES.map((text, index) => [index + 1, "o", (index ? "\r\n" : "") + text]));

testInBrowser("at each time it has the pixels and the text of that screen", async (page) => {
  const recording = await log();
  const svg = renderAnimatedSvg(recording, { window: true });
  const clip = { x: 0, y: 0, width: 290, height: 122 };
  const times = [500, 2500, 4500, 5500, 7900];
  const stills = [];
  for (const time of times) {
    await open(page, renderSvg(recording.screenAt(time), { window: true }));
    stills.push(await page.screenshot({ clip }));
  }
  await open(page, svg);
  const texts = [];
  for (const [index, time] of times.entries()) {
    texts.push((await selectedAt(page, time)).join(" "));
    expect((await page.screenshot({ clip })).equals(stills[index]), `at ${time}`).toBe(true);
  }
  expect(texts).toEqual([
    "",
    "one two",
    "one two same same",
    "two same same five",
    "same same five six",
  ]);
  expect(await selectedAt(page, 8000 + 1500)).toEqual(["one"]);
  expect(svg.match(/>two</g)).toHaveLength(1);

  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await selectedAt(page, 0)).toEqual(["same", "same", "five", "six"]);
});

testInBrowser("keys show as they are pressed, and then go", async (page) => {
  const input = ["l", "s", " ", "x", "\r", "\x1b[B", "\x1b[B", "\x1b]11;rgb:0/0/0\x07", "\x03"];
  const events = [[0, "o", ""], ...input.map((data, index) => [1 + index / 10, "i", data])];
  await open(page, renderAnimatedSvg(await cast([...events, [9, "i", " "]]), { keys: true }));
  const captions = [];
  for (const time of [500, 1150, 1450, 1650, 1850, 3400, 9050]) {
    captions.push((await selectedAt(page, time)).join("|"));
  }
  // The picture is 30 columns wide, so the oldest keys make room.
  expect(captions).toEqual([
    "",
    "ls",
    "ls x|Enter",
    "ls x|Enter|Down|×|2",
    "Enter|Down|×|2|Ctrl+c",
    "",
    "Space",
  ]);
});

testInBrowser("terminal text, titles, keys and a font's name stay text", async (page) => {
  const options = { window: true, font: `'}</style><script>${HOSTILE}`.replaceAll("/", "") };
  const typed = await cast(
    [
      [0, "o", HOSTILE],
      [1, "i", "<img>"],
    ],
    { width: 70 },
  );
  for (const svg of [
    renderAnimatedSvg(hostileSnapshot(), options),
    renderAnimatedSvg(typed, { ...options, keys: true, title: HOSTILE }),
  ]) {
    await open(page, svg);
    expect(await page.locator("text").allTextContents()).toContain(HOSTILE);
    expect(await page.locator("script, img, parsererror").count()).toBe(0);
  }
});

testInBrowser("a font file goes into the picture", async (page) => {
  const files = { "b.ttf": blockFont({ family: "Block", characters: "a" }) };
  await open(page, renderSvg(snapshotOf("a"), { font: join(scratchDirectory(files), "b.ttf") }));
  await page.evaluate(() => document.fonts.ready);
  const sketch = Pixels.ofPng(await page.screenshot()).sketch(0, 0);
  expect(sketch.slice(5, 13)).toEqual(Array(8).fill("#".repeat(9)));
});

test("the same recording gives the same bytes", async () => {
  expect(renderAnimatedSvg(await log())).toBe(renderAnimatedSvg(await log()));
});
