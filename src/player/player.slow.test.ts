import { expect } from "vitest";
import { testInBrowser } from "../browser.support.js";
import { cast } from "../render/animation.support.js";
import { renderHtml } from "../render/index.js";
import { HOSTILE, hostileSnapshot, sgr, snapshotOf } from "../render/samples.support.js";
import { counter, highlighted, open, rows, sample } from "./player.support.js";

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

testInBrowser("a file that was cut short says so, wherever the cut is", async (page) => {
  const html = await sample();
  for (const part of ["<style>", 'id="recording">', "<script>"]) {
    await open(page, html.slice(0, html.indexOf(part) + 60));
    await page.getByRole("alert").getByText("cut short").waitFor();
  }
  await open(page, html);
  expect(await page.locator("[role=alert]").count()).toBe(0);
});

testInBrowser("Space presses a focused button, and - goes down to By frame", async (page) => {
  await open(page, await sample());
  await page.getByLabel("Next frame").focus();
  await page.keyboard.press("Space");
  expect([await counter(page), await page.getByLabel("Pause").count()]).toEqual(["frame 2 / 5", 0]);
  const speed = () => page.locator("select :checked").innerText();
  for (const key of "----") await page.keyboard.press(key);
  expect(await speed()).toBe("By frame");
  await page.keyboard.press("+");
  expect(await speed()).toBe("0.25×");
});

testInBrowser("keys walk the inspector over the cells, and give the arrows back", async (page) => {
  await open(page, await sample(), "#t=1000");
  const tooltip = async () => (await page.getByRole("tooltip").innerText()).replace(/\s+/g, " ");
  await page.getByLabel("Next match").focus();
  await page.keyboard.press("Tab");
  expect(await tooltip()).toContain("row 1, column 12 text blank");
  for (let count = 0; count < 3; count++) await page.keyboard.press("ArrowLeft");
  expect(await tooltip()).toContain("row 1, column 8 text 本");
  expect(await highlighted(page, ".inspected")).toEqual(["1:8", "1:9"]);
  await page.keyboard.press("ArrowRight");
  expect(await tooltip()).toContain("row 1, column 10 ");
  for (const key of ["Home", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  expect(await tooltip()).toContain("row 0, column 0 text $");
  expect(await counter(page)).toBe("frame 2 / 5");
  await page.keyboard.press("Escape");
  expect(await page.getByRole("tooltip").count()).toBe(0);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("i");
  expect([await counter(page), await tooltip()]).toEqual([
    "frame 3 / 5",
    expect.stringContaining("row 0, column 5 "),
  ]);
});

testInBrowser("the address follows the position, and the copied link leads back", async (page) => {
  const texts = [
    [0, "a"],
    [870.4, "b"],
    [870.7, "c"],
    [2000, "d"],
    [2000, "e"],
  ];
  const html = renderHtml(texts.map(([timestamp, text]) => ({ ...snapshotOf(text), timestamp })));
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, html);
  const steps = await page.evaluate(() => history.length);
  const links = [];
  for (let count = 0; count < 4; count++) {
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("l");
    const copied = () =>
      page.evaluate(async () => (await navigator.clipboard.readText()) === location.href);
    await expect.poll(copied, { timeout: 20_000 }).toBe(true);
    links.push(await page.evaluate(() => navigator.clipboard.readText()));
  }
  const fragments = links.map((link) => new URL(link).hash);
  expect(fragments).toEqual(["#t=870", "#t=870.7", "#t=2000&frame=4", "#t=2000"]);
  expect(await page.evaluate(() => history.length)).toBe(steps);
  for (const [index, link] of links.entries()) {
    await page.goto(link);
    await page.locator(".counter", { hasText: `frame ${index + 2} /` }).waitFor();
  }
  await page.evaluate(() => location.assign("#t=870&frame=4"));
  await page.locator(".counter", { hasText: "frame 2 /" }).waitFor();
  await page.evaluate(() => location.assign("#t=soon"));
  await page.getByText("The time in the address cannot be read").waitFor();
});

testInBrowser("a link is shown where it cannot be copied", async (page) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await open(page, await sample(), "#t=1s");
  await page.getByLabel("Copy link").click();
  expect(await page.getByRole("textbox").inputValue()).toMatch(/player\.html#t=1000$/);
});

testInBrowser(
  "the address takes a timestamp of the recording's own, as --at does",
  async (page) => {
    const at = (text, index) => ({ ...snapshotOf(text), timestamp: 1.7e12 + 1000 * index });
    await open(page, renderHtml(["a", "b", "c"].map(at)), "#t=1700000001500");
    expect((await rows(page))[0]).toBe("b");
  },
);
