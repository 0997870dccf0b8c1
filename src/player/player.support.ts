import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Locator, Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { recorded } from "../recording/dump.support.js";
import { Recording } from "../recording/index.js";
import { renderHtml } from "../render/index.js";
import { sgr } from "../render/samples.support.js";

// A frame a second.
const STEPS = [
  "$ make",
  `\r\n${sgr("1;31;4:3", "Error")} 日本 x`,
  "\x1b[2J\x1b[Hclean",
  { columns: 10, rows: 6 },
  "\r\nsecond error!",
];

export async function sample(options = {}): Promise<string> {
  return renderHtml(await Recording.fromBytes(recorded(STEPS).bytes, "sample.dump"), options);
}

/** Resolves to whatever the page has requested or complained of, which goes on growing. */
export async function open(page: Page, html: string, hash = ""): Promise<string[]> {
  const path = join(scratchDirectory(), "player.html");
  writeFileSync(path, html);
  const url = pathToFileURL(path).href;
  const noise: string[] = [];
  page.on("request", (request) => request.url().startsWith(url) || noise.push(request.url()));
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.message));
  await page.goto(url + hash);
  await page.locator(".counter, [role=alert]").waitFor({ state: "attached" });
  return noise;
}

export const rows = (page: Page): Promise<string[]> =>
  page.locator(".text > div").allTextContents();
export const counter = (page: Page): Promise<string> => page.locator(".counter").innerText();

/** The cells inside a highlight, as `row:column`. */
export function highlighted(page: Page, name: string): Promise<string[]> {
  return page.$eval(name, (path: SVGPathElement) =>
    Array.from({ length: 120 }, (_, index) => [Math.floor(index / 20), index % 20])
      .filter(([row, column]) => path.isPointInFill(new DOMPoint(column * 9 + 4, row * 18 + 9)))
      .map((cell) => cell.join(":")),
  );
}

export const PHONES = {
  upright: { width: 390, height: 844 },
  narrow: { width: 320, height: 568 },
  landscape: { width: 844, height: 390 },
};

/** A page with a touch screen, in the same browser as `page`. */
export async function phone(page: Page, viewport = PHONES.upright): Promise<Page> {
  const made = await page.context().browser().newPage({ viewport, hasTouch: true, isMobile: true });
  onTestFinished(() => made.close());
  made.setDefaultTimeout(20_000);
  return made;
}

/** The height of the terminal's font, in pixels as it is shown. */
export const fontSize = (grid: Locator): Promise<number> =>
  grid.evaluate((element: HTMLElement) => {
    const size = Number.parseFloat(getComputedStyle(element.querySelector(".text")).fontSize);
    return (size * element.getBoundingClientRect().width) / element.offsetWidth;
  });

/** Pixels by which the page is wider than its window. A phone widens `innerWidth` to fit. */
export const overflow = async (page: Page): Promise<number> =>
  (await page.evaluate(() => document.documentElement.scrollWidth)) - page.viewportSize().width;

/** The words in these elements that a line ends in the middle of. */
export const brokenWords = (elements: Locator): Promise<string[]> =>
  elements.evaluateAll((all) =>
    all.flatMap((element) => {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      const broken = [];
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        for (const { 0: word, index } of node.textContent.matchAll(/[\p{L}\d]+/gu)) {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          if (range.getClientRects().length > 1) broken.push(word);
        }
      }
      return broken;
    }),
  );
