import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testInBrowser } from "../browser.support.js";
import { runCli } from "../cli/cli.support.js";
import { ROOT, scratchDirectory } from "../files.support.js";
import { Recording } from "../recording/index.js";
import { renderHtml } from "../render/index.js";
import { snapshotOf } from "../render/samples.support.js";
import {
  brokenWords,
  fontSize,
  highlighted,
  open,
  overflow,
  PHONES,
  phone,
  rows,
} from "./player.support.js";
import { sampleTrace } from "./trace.support.js";

const RELEASED = join(ROOT, "fixtures/released/b86b55d/stored/trace.dump");
const player = async () => renderHtml(await sampleTrace());

/** Whether all of an element lies in the part of the terminal that shows. */
async function inView(page, selector) {
  const [box, stage] = await Promise.all(
    [selector, ".stage"].map((name) => page.locator(name).boundingBox()),
  );
  return (
    box.x >= stage.x &&
    box.y >= stage.y &&
    box.x + box.width <= stage.x + stage.width &&
    box.y + box.height <= stage.y + stage.height
  );
}

testInBrowser("a failure's place is marked on the screen after it, and no other", async (page) => {
  await open(page, await player());
  expect(await highlighted(page, ".marks")).toEqual(["1:2", "1:3", "1:4"]);
  await page.keyboard.press("b");
  expect(await highlighted(page, ".marks")).toEqual([]);
});

testInBrowser("a link to a step opens that step, though the next has its time", async (page) => {
  await open(page, await player());
  await page.getByRole("button", { name: "press(" }).click();
  await page.waitForURL(/#t=1000&step=1$/);
  await page.reload();
  expect(await page.locator(".step h2").innerText()).toBe('press("Down")');
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("b");
  await page.waitForURL(/#t=1000&step=2&before$/);
  await page.reload();
  expect(await page.locator(".sides [aria-pressed=true]").innerText()).toBe("Before");
  expect(await page.locator(".sent").innerText()).toBe("nothing");
});

testInBrowser("a released trace plays, and redacted does not deny its keys", async (page) => {
  const recording = await Recording.open(RELEASED);
  const cwd = scratchDirectory({ "trace.dump": readFileSync(RELEASED) });
  expect(await runCli(["redact", "trace.dump", "-o", "r.dump"], { cwd })).toMatchObject({
    code: 0,
  });
  for (const [film, sent] of [
    [recording, /\(\d+ bytes?\)$/],
    [await Recording.open(join(cwd, "r.dump")), /^removed by redaction$/],
  ]) {
    expect(await open(page, renderHtml(film))).toEqual([]);
    expect((await rows(page)).join("").trim()).not.toBe("");
    await page.locator("nav .action").first().click();
    expect(await page.locator(".sent").innerText()).toMatch(sent);
  }
});

testInBrowser("at any size it fits, is legible and keeps words whole", async (desktop) => {
  const page = await phone(desktop);
  await open(page, await player());
  for (const [name, size] of Object.entries({ ...PHONES, wide: { width: 1280, height: 720 } })) {
    await page.setViewportSize(size);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await overflow(page), name).toBe(0);
    expect(await fontSize(page.locator(".grid")), name).toBeGreaterThan(11);
    expect((await page.locator(".stage").boundingBox()).height, name).toBeGreaterThan(200);
    expect(await brokenWords(page.locator("nav li, .source")), name).toEqual([]);
    const outside = await page.locator("header :is(button, input), footer button").evaluateAll(
      (controls, { width, height }) =>
        controls
          .filter((control) => {
            const { right, bottom } = control.getBoundingClientRect();
            return right > width || bottom > height;
          })
          .map((control) => control.outerHTML),
      size,
    );
    expect(outside, name).toEqual([]);
  }
});

testInBrowser("on a phone it zooms, and scrolls to a match", async (desktop) => {
  const page = await phone(desktop, PHONES.narrow);
  await open(page, await player());
  const grid = page.locator(".grid");
  const legible = await fontSize(grid);
  await page.getByLabel("Fit the screen").tap();
  expect(await inView(page, ".grid")).toBe(true);
  await page.getByLabel("Fit the screen").tap();
  await page.getByLabel("Zoom in").tap();
  expect(await fontSize(grid)).toBeGreaterThan(legible);
  await page.getByLabel("Zoom out").tap();
  expect(await fontSize(grid)).toBeCloseTo(legible);

  await page.getByRole("searchbox").fill("needle");
  expect(await inView(page, ".matches")).toBe(true);
  await page.locator(".stage").evaluate((stage) => stage.scrollTo(0, 0));
  expect(await inView(page, ".matches")).toBe(false);
  await page.getByLabel("Next match").tap();
  expect(await inView(page, ".matches")).toBe(true);
});

testInBrowser("a tall screen follows its output, until the reader scrolls away", async (page) => {
  const counted = (last) => Array.from({ length: last }, (_, row) => row + 1).join("\n");
  await open(
    page,
    renderHtml([1, 90, 100].map((last) => snapshotOf(counted(last), { rows: 100 }))),
  );
  await page.keyboard.press("ArrowRight");
  expect(await inView(page, ".text > :nth-child(90)")).toBe(true);
  await page.locator(".stage").evaluate((stage) => {
    stage.scrollTo(0, 0);
    return new Promise(requestAnimationFrame);
  });
  await page.keyboard.press("ArrowRight");
  expect(await inView(page, ".text > :nth-child(1)")).toBe(true);
});

testInBrowser("a tap inspects a cell, until a tap elsewhere", async (desktop) => {
  const page = await phone(desktop, PHONES.narrow);
  await open(page, await player());
  const { x, y, width, height } = await page.locator(".grid").boundingBox();
  await page.touchscreen.tap(x + (2.5 * width) / 80, y + (2.5 * height) / 24);
  expect(await page.getByRole("tooltip").innerText()).toMatch(/^row 2, column 2\s+text\s+c /);
  const tooltip = await page.getByRole("tooltip").boundingBox();
  expect(tooltip.x + tooltip.width).toBeLessThanOrEqual(320);
  await page.locator("h1").tap();
  await page.getByRole("tooltip").waitFor({ state: "hidden" });
});
