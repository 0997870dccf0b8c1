import type { Page } from "playwright-core";
import { expect } from "vitest";
import { testInBrowser } from "../browser.support.js";
import { renderSvg } from "./index.js";
import { PAPER, Pixels } from "./pixels.support.js";
import { HOSTILE, hostileSnapshot, sgr, snapshotOf } from "./samples.support.js";

const open = (page: Page, svg: string) =>
  page.goto(`data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`);

testInBrowser(
  "text, titles and links stay text, and only safe links are clickable",
  async (page) => {
    await open(page, renderSvg(hostileSnapshot()));
    expect(await page.locator("text").first().textContent()).toBe(HOSTILE);
    expect(await page.title()).toBe(`</title>${HOSTILE}`);
    expect(await page.locator("script, img, parsererror").count()).toBe(0);
    expect(await page.$$eval("a", (links) => links.map((a) => a.getAttribute("href")))).toEqual([
      "https://example.test/?a=1&b=%22%3E%3Cx%3E",
      "mailto:a@example.test",
    ]);
  },
);

testInBrowser("characters that XML forbids do not break the document", async (page) => {
  await open(page, renderSvg({ ...snapshotOf(""), lines: ["a\x01\uffff\ud800b"], title: "\0" }));
  expect((await page.locator("text").allTextContents()).join("")).toBe("a\ufffd\ufffd\ufffdb");
});

testInBrowser("a browser puts text, colours and lines on the grid", async (page) => {
  const rows = [`日本😀a  X${sgr(8, "secret")}`, "         X", `──${sgr(41, "  ")}\x1b[?25h`];
  const svg = renderSvg(snapshotOf(rows.join("\n")));
  await page.setContent(`<body style="margin:0">${svg}`);
  const pixels = Pixels.ofPng(await page.locator("svg").screenshot());
  expect(pixels.sketch(0, 9).join()).toContain("#");
  expect(pixels.cell(0, 9)).toEqual(pixels.cell(1, 9));
  expect(pixels.sketch(2, 0)[9] + pixels.sketch(2, 1)[9]).toBe("#".repeat(18));
  expect([3, 4, 5].map((column) => pixels.at(2, column))).toEqual(["#cc6666", "#ffffff", PAPER]);
  expect(svg).not.toContain("secret");
});
