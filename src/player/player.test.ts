import { expect } from "vitest";
import { testInBrowser } from "../browser.support.js";
import { open, rows, sample } from "./player.support.js";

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
