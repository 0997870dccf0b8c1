import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { testInBrowser } from "../../browser.support.js";
import { scratchDirectory } from "../../files.support.js";
import { recorded } from "../../recording/dump.support.js";
import { Recording } from "../../recording/index.js";
import { cast } from "../animation.support.js";
import { renderHtml } from "../index.js";
import { HOSTILE, hostileSnapshot, sgr, snapshotOf } from "../samples.support.js";

// A frame a second.
const STEPS = [
  "$ make",
  `\r\n${sgr("1;31;4:3", "Error")} 日本 x`,
  "\x1b[2J\x1b[Hclean",
  { columns: 10, rows: 6 },
  "\r\nsecond error!",
];

async function sample(options = {}): Promise<string> {
  return renderHtml(await Recording.fromBytes(recorded(STEPS).bytes, "sample.dump"), options);
}

/** Resolves to whatever the page has requested or complained of, which goes on growing. */
async function open(page: Page, html: string, hash = ""): Promise<string[]> {
  const path = join(scratchDirectory(), "player.html");
  writeFileSync(path, html);
  const url = pathToFileURL(path).href;
  const noise: string[] = [];
  page.on("request", (request) => request.url().startsWith(url) || noise.push(request.url()));
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.message));
  await page.goto(url + hash);
  await page.locator(".counter, [role=alert]").waitFor();
  return noise;
}

const rows = (page: Page): Promise<string[]> => page.locator(".text > div").allTextContents();
const counter = (page: Page): Promise<string> => page.locator(".counter").innerText();

/** The cells inside a highlight, as `row:column`. */
function highlighted(page: Page, name: string): Promise<string[]> {
  return page.$eval(name, (path: SVGPathElement) =>
    Array.from({ length: 120 }, (_, index) => [Math.floor(index / 20), index % 20])
      .filter(([row, column]) => path.isPointInFill(new DOMPoint(column * 9 + 4, row * 18 + 9)))
      .map((cell) => cell.join(":")),
  );
}

testInBrowser("it seeks by the scrubber and by the address, and asks for nothing", async (page) => {
  const noise = await open(page, await sample(), "#t=1999");
  expect(await rows(page)).toEqual(["$ make", "Error 日本 x", "", ""]);
  const slider = page.getByRole("slider");
  const { width } = await slider.boundingBox();
  await slider.click({ position: { x: width * 0.6, y: 7 } });
  expect(await rows(page)).toEqual(["clean", "", "", ""]);
  expect(await page.locator(".clock").innerText()).toMatch(/^0:02\.\d+ \/ 0:04\.000$/);
  expect(noise).toEqual([]);
});

testInBrowser("keys step through frames, across a resize and back", async (page) => {
  await open(page, await sample());
  const shape = async (): Promise<number> => {
    const { width, height } = await page.locator(".grid").boundingBox();
    return width / 9 / (height / 18);
  };
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  expect(await counter(page)).toBe("frame 3 / 5");
  await page.keyboard.press("End");
  expect(await rows(page)).toEqual(["clean", "second err", "or!", "", "", ""]);
  expect(await shape()).toBeCloseTo(10 / 6);
  expect(await page.locator(".subtitle").innerText()).toBe("10×6");
  await page.keyboard.press("Shift+ArrowLeft");
  expect(await rows(page)).toEqual(["$ make", "", "", ""]);
  expect(await shape()).toBeCloseTo(20 / 4);
});

testInBrowser("frames that share a time are each a step", async (page) => {
  await open(
    page,
    renderHtml(["a", "b", "c"].map((text) => ({ ...snapshotOf(text), timestamp: 7 }))),
  );
  expect((await rows(page))[0]).toBe("a");
  await page.getByLabel("Next frame").click();
  expect((await rows(page))[0]).toBe("b");
});

testInBrowser("it plays at the chosen speed, pauses, and stops at the end", async (page) => {
  await page.clock.install({ time: 0 });
  await open(page, await sample());
  await page.clock.pauseAt(3_600_000);
  await page.keyboard.press("Space");
  await page.clock.runFor(1200);
  expect(await counter(page)).toBe("frame 2 / 5");
  await page.getByLabel("Pause").click();
  await page.clock.runFor(2000);
  expect(await counter(page)).toBe("frame 2 / 5");
  await page.getByLabel("Speed").selectOption("4");
  await page.getByLabel("Play").click();
  await page.clock.runFor(550);
  expect(await counter(page)).toBe("frame 4 / 5");
  await page.clock.runFor(500);
  expect(await counter(page)).toBe("frame 5 / 5");
  expect(await page.getByLabel("Play").count()).toBe(1);
});

testInBrowser("search goes to each appearance, in any case and across a wrap", async (page) => {
  await open(page, await sample());
  await page.keyboard.press("/");
  await page.keyboard.type("error");
  expect(await page.getByLabel("Matches").innerText()).toBe("1 of 2");
  expect(await highlighted(page, ".matches")).toEqual(["1:0", "1:1", "1:2", "1:3", "1:4"]);
  await page.keyboard.press("Enter");
  expect(await counter(page)).toBe("frame 5 / 5");
  expect(await highlighted(page, ".matches")).toEqual(["1:7", "1:8", "1:9", "2:0", "2:1"]);
  await page.keyboard.press("Enter");
  expect(await counter(page)).toBe("frame 2 / 5");
  await page.getByRole("searchbox").fill("本");
  expect(await highlighted(page, ".matches")).toEqual(["1:8", "1:9"]);
  await page.getByRole("searchbox").fill("e.*(");
  expect(await page.getByLabel("Matches").innerText()).toBe("no match");
});

testInBrowser("the highlight covers cells whose text or style changed", async (page) => {
  await open(page, renderHtml([snapshotOf("abc 日"), snapshotOf(`x${sgr(1, "b")}c 本`)]));
  await page.keyboard.press("End");
  expect(await highlighted(page, ".changes")).toEqual([]);
  await page.keyboard.press("c");
  expect(await highlighted(page, ".changes")).toEqual(["0:0", "0:1", "0:4", "0:5"]);
});

testInBrowser("hovering gives a cell's attributes, and dragging selects text", async (page) => {
  await open(page, await sample(), "#t=1000");
  const box = await page.locator(".grid").boundingBox();
  const moveTo = (row: number, column: number) =>
    page.mouse.move(box.x + (column * box.width) / 20, box.y + ((row + 0.5) * box.height) / 4);
  const tooltip = async () => (await page.getByRole("tooltip").innerText()).replace(/\s+/g, " ");
  await moveTo(1, 0.5);
  expect(await tooltip()).toBe(
    "row 1, column 0 text E U+0045 foreground #cc6666 background default bold yes underline curly",
  );
  await moveTo(1, 9.5);
  expect(await tooltip()).toContain("row 1, column 8 text 本 U+672C width 2");
  await moveTo(0, 2.1);
  await page.mouse.down();
  await moveTo(1, 9.9);
  await page.mouse.up();
  expect(await page.evaluate(() => getSelection().toString())).toBe("make\nError 日本");
});

testInBrowser("markers and chapters are listed in order, and jump to their time", async (page) => {
  const chapters = [
    { time: 2000, label: "Cleared", note: "Nothing is left" },
    { time: 1000, label: "Broken" },
  ];
  await open(page, await sample({ chapters }));
  expect(await page.locator("nav .label").allInnerTexts()).toEqual(["Broken", "Cleared"]);
  await page.getByRole("button", { name: "Nothing is left" }).click();
  expect(await counter(page)).toBe("frame 3 / 5");
  await page.keyboard.press("ArrowUp");
  expect(await page.locator("[aria-current] .label").innerText()).toBe("Broken");
  expect(await counter(page)).toBe("frame 2 / 5");
});

testInBrowser("markup in text, titles, links and labels stays text", async (page) => {
  const chapters = [{ time: 0, label: HOSTILE, note: HOSTILE }];
  const title = `</title>${HOSTILE}`;
  const noise = await open(page, renderHtml(hostileSnapshot(), { title, chapters }));
  expect((await rows(page))[0]).toBe(HOSTILE);
  for (const place of ["h1", ".subtitle", "nav .label", "nav small"]) {
    expect(await page.locator(place).textContent()).toContain(HOSTILE);
  }
  expect(await page.title()).toBe(title);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator("a").allInnerTexts()).toEqual(["web", "mail"]);
  expect(noise).toEqual([]);
});

testInBrowser("a damaged file says so", async (page) => {
  await open(page, (await sample()).replace(/(?<=id="recording">.{40}).{8}/, ""));
  expect(await page.getByRole("alert").innerText()).toContain("cannot be played");
});

testInBrowser(
  "a time on the clock names its frame, in the address and as a chapter",
  async (page) => {
    const recording = await cast([
      [0, "o", "a"],
      [0.8704, "o", "b"],
      [0.8707, "o", "c"],
    ]);
    const html = renderHtml(recording, { chapters: [{ time: 870, label: "There" }] });
    for (const [time, text] of [
      ["870", "ab"],
      ["0:00.870", "ab"],
      ["0:00.8707", "abc"],
      ["0.869s", "a"],
    ]) {
      await open(page, html, `#t=${time}`);
      expect((await rows(page))[0].trim(), time).toBe(text);
    }
    await page.keyboard.press("End");
    expect(await page.locator("body").innerText()).toContain("0:00.8707 /");
    await page.getByRole("button", { name: "There" }).click();
    expect((await rows(page))[0].trim()).toBe("ab");
    expect(await page.locator("body").innerText()).toContain("0:00.870 /");
  },
);

testInBrowser("playing skips what is left of a pause after a cast's idle limit", async (page) => {
  const recording = await cast(
    [
      [0, "o", "a"],
      [6000, "o", "b"],
    ],
    { idle_time_limit: 0.1 },
  );
  await open(page, renderHtml(recording));
  await page.keyboard.press("Space");
  await page.locator(".counter", { hasText: "frame 2 / 2" }).waitFor();
  expect((await rows(page))[0].trim()).toBe("ab");
});
