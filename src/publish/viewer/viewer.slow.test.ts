import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testInBrowser } from "../../browser.support.js";
import { runCli } from "../../cli/cli.support.js";
import { ISOLATED, repository, serving } from "../../cli/sharing.support.js";
import { ROOT, scratchDirectory } from "../../files.support.js";
import { brokenWords, fontSize, overflow, PHONES, phone } from "../../player/player.support.js";
import { recorded } from "../../recording/dump.support.js";
import { toolCall } from "../capture/capture.support.js";

const RELEASED = join(ROOT, "fixtures/released/b86b55d/stored/store");
const { bytes } = recorded(["one", " two", " three"], { columns: 80, rows: 24 });
const frame = (page, number) =>
  page
    .frameLocator("iframe")
    .locator(".counter", { hasText: `frame ${number} /` })
    .waitFor();

testInBrowser("an item's page lends the player its address and its keys", async (page) => {
  const cwd = scratchDirectory({ "f/demo.dump": bytes });
  const { url } = await serving(["--fixtures", "f"], { cwd });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${url}items/demo#t=1s`);
  await frame(page, 2);
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(`${url}items/demo#t=2000`);
  await page.getByRole("heading").click();
  await page.keyboard.press("ArrowLeft");
  await page.waitForURL(`${url}items/demo#t=1000`);
  await page.evaluate(() => location.assign("#t=0:00.5"));
  await frame(page, 1);
  const player = page.frameLocator("iframe");
  await player.getByLabel("Copy link").click();
  await player.getByText("Link copied").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${url}items/demo#t=500`);
});

testInBrowser("a released store plays, and its list fits a phone", async (desktop) => {
  const { url } = await serving([RELEASED]);
  const page = await phone(desktop, PHONES.narrow);
  await page.goto(url);
  expect([await overflow(page), await brokenWords(page.locator("td"))]).toEqual([0, []]);
  for (const address of ["items/greet#t=1s", "items/finished-work?cursor=1&snap=0#t=1s"]) {
    await page.goto(url + address);
    const player = page.frameLocator("iframe");
    await player.locator(".clock", { hasText: "0:01.000 /" }).waitFor();
    await player.locator("[aria-current]", { hasText: "Counting" }).waitFor();
    const inFrame = await player.locator("html").evaluate((root) => root.scrollWidth - innerWidth);
    expect([await overflow(page), inFrame]).toEqual([0, 0]);
  }
});

testInBrowser("a capture's files are by their entry, and stay as they were left", async (page) => {
  const { root } = repository({ "demo.dump": bytes });
  const cli = async (args, event) => {
    const result = await runCli(args, { cwd: root, env: ISOLATED, input: JSON.stringify(event) });
    expect(result.code, result.stderr).toBe(0);
  };
  await cli(["capture", "start", "work"]);
  for (const name of ["a.ts", "b.ts", "c.ts"]) {
    const input = { file_path: join(root, name), content: `text of ${name}` };
    writeFileSync(input.file_path, input.content);
    await cli(["capture", "event"], toolCall(root, "Write", input));
  }
  await cli(["capture", "snap", "demo.dump"]);
  await cli(["capture", "event"], toolCall(root, "Bash", { command: "true" }));
  await cli(["capture", "finish"]);
  await cli(["publish"]);
  const { url } = await serving([], { cwd: root });

  await page.goto(`${url}items/work`);
  await frame(page, 1);
  expect(await fontSize(page.frameLocator("iframe").locator(".grid"))).toBeGreaterThan(11);
  await page.locator(".file summary", { hasText: "b.ts" }).click();
  // The snap is an entry earlier than the files that show.
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(/#t=/);
  const heading = await page.locator("#files h2").innerText();
  expect(heading).toBe(`Files at cursor ${new URL(page.url()).searchParams.get("cursor")}`);
  await page.goto(`${url}items/work`);
  await page.getByRole("link", { name: "#2" }).click();
  await page.waitForURL(/cursor=2/);
  expect(await page.locator(".file[open] pre").allInnerTexts()).toContain("text of b.ts");

  const small = await phone(page, PHONES.narrow);
  await small.goto(`${url}items/work?cursor=0`);
  await small.getByRole("link", { name: "#1" }).tap();
  await small.getByText("Files at cursor 1").waitFor();
  const entry = await small.locator("#cursor-1").boundingBox();
  const files = await small.locator("aside").boundingBox();
  expect(files.y - entry.y - entry.height).toBeLessThan(30);
  const shown = () => small.locator(".file[open] pre").allInnerTexts();
  await small.locator(".file summary", { hasText: "a.ts" }).tap();
  await expect.poll(shown, { timeout: 20_000 }).toEqual(["text of a.ts", "text of b.ts"]);
  await small.getByRole("link", { name: "#2" }).tap();
  await small.waitForURL(/cursor=2/);
  expect(await shown()).toEqual(["text of a.ts", "text of c.ts"]);
});

testInBrowser("recordings with Japanese names are listed and found by those", async (page) => {
  const other = recorded(["other"], { columns: 80, rows: 24 }).bytes;
  const cwd = scratchDirectory({ "設定.dump": bytes, "起動.dump": other, "f/終了.dump": bytes });
  for (const file of ["設定.dump", "起動.dump"]) {
    const { code, stderr } = await runCli(["publish", file, "--to", "store"], {
      cwd,
      env: ISOLATED,
    });
    expect(code, stderr).toBe(0);
  }
  const { url } = await serving(["store", "--fixtures", "f"], { cwd });
  for (const name of ["設定", "起動", "終了"]) {
    await page.goto(url);
    await page.getByRole("link", { name }).click();
    await page.getByRole("heading", { name }).waitFor();
    await page.goto(`${url}items/${name}`);
    await frame(page, 1);
    expect(await page.getByRole("heading").innerText()).toBe(name);
  }
});
