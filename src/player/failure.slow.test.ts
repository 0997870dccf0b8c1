import { expect } from "vitest";
import { testInBrowser } from "../browser.support.js";
import { renderHtml } from "../render/index.js";
import "../runners/vitest/index.js";
import { highlighted, open, overflow, phone, rows } from "./player.support.js";
import { failedSession } from "./trace.support.js";

const boxes = (count: number): string =>
  Array.from(
    { length: count },
    (_, at) => `┌─Pane ${at}─────┐\r\n│coffee ${at}    │\r\n└────────────┘`,
  ).join("\r\n");

async function longFailure(): Promise<string> {
  const recording = await failedSession({ columns: 80, rows: 30 }, async (session) => {
    session.terminal.stdout.write(boxes(9));
    await session.press("Down");
    await expect(session.pane("Pane 0")).toShow("cofee 0", { deadline: 0 });
  });
  return renderHtml(recording);
}

const heightOf = async (page, selector: string) =>
  (await page.locator(selector).boundingBox()).height;

testInBrowser(
  "a long error wraps, keeps the nearest text in view, grows, and scrolls by key",
  async (desktop) => {
    const player = await longFailure();
    await desktop.setViewportSize({ width: 1280, height: 720 });
    for (const page of [desktop, await phone(desktop)]) {
      await open(page, player);
      const panel = page.locator(".step dl");
      const nearest = await page.getByText("Nearest text").boundingBox();
      const box = await panel.boundingBox();
      expect(nearest.y + 30).toBeLessThan(box.y + box.height);
      expect(await panel.evaluate((dl) => dl.scrollWidth - dl.clientWidth)).toBe(0);
      expect(await overflow(page)).toBe(0);

      const [mark, stage] = [
        await page.locator(".marks").boundingBox(),
        await page.locator(".stage").boundingBox(),
      ];
      expect(mark.y).toBeGreaterThanOrEqual(stage.y);

      await page.getByText("Nearest text").click();
      const label = await page.locator(".step h2").textContent();
      await page.keyboard.press("ArrowUp");
      await page.keyboard.press("ArrowDown");
      await page.waitForFunction(() => document.querySelector(".step dl").scrollTop > 0);
      await page.keyboard.press("ArrowUp");
      expect(await page.locator(".step h2").textContent()).toBe(label);
      await page.getByLabel("Expand the panel").click();
      expect(await heightOf(page, ".step dl")).toBeGreaterThan(page.viewportSize().height * 0.6);
      const footer = await page.locator("footer").boundingBox();
      expect(Math.round(footer.y + footer.height)).toBe(page.viewportSize().height);
      await page.keyboard.press("Escape");
      await page.keyboard.press("ArrowUp");
      expect(await page.locator(".step h2").textContent()).toBe('press("Down")');
    }
  },
);

testInBrowser("a finger can hit the scrubber", async (desktop) => {
  const page = await phone(desktop);
  await open(page, await longFailure());
  const { x, y, height } = await page.getByLabel("Position").boundingBox();
  expect(height).toBeGreaterThanOrEqual(44);
  await page.touchscreen.tap(x + 2, y + 3);
  expect(await page.locator(".counter").innerText()).toMatch(/^frame 1 /);
});

testInBrowser(
  "a row that a check is about is outlined, and b works after an arrow key",
  async (page) => {
    for (const [check, cells] of [
      [(screen) => expect(screen).toShowLine(1, "milk"), /^1:0,.*1:2/],
      [(screen) => expect(screen).not.toShow("fee"), /^2:3,2:4,2:5$/],
    ]) {
      const recording = await failedSession({ columns: 20, rows: 4 }, async (session) => {
        session.terminal.stdout.write("menu");
        await session.press("a");
        session.terminal.stdout.write("\r\ntea\r\ncoffee");
        check(session.screen);
      });
      await open(page, renderHtml(recording));
      expect((await highlighted(page, ".marks")).join()).toMatch(cells);
      expect(await page.$eval(".marks", (path) => getComputedStyle(path).fill)).toBe("none");
    }
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("b");
    expect(await page.locator(".sides [aria-pressed=true]").innerText()).toBe("Before");
    expect((await rows(page)).join("")).toBe("menu");
  },
);

testInBrowser("search finds a line that scrolled past between two frames", async (page) => {
  const recording = await failedSession({ columns: 12, rows: 3 }, async (session) => {
    const lines = Array.from({ length: 40 }, (_, at) =>
      at === 9 ? "a long <b>needle" : `line ${at}`,
    );
    session.terminal.stdout.write(lines.join("\r\n"));
    await session.step();
    throw new Error("failed");
  });
  await open(page, renderHtml(recording));
  await page.getByRole("searchbox").fill("NEEDLE");
  expect(await page.getByLabel("Matches").innerText()).toBe("1 of 1");
  expect(await page.locator(".unseen").innerText()).toBe(
    "Scrolled past before this frame:\na long <b>needle",
  );
  await page.getByRole("searchbox").fill("line 39");
  expect(await page.locator(".unseen").isVisible()).toBe(false);
});
