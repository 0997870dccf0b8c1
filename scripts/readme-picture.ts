// Makes docs/trace.png: the player for a spec that fails against vim. Needs vim and Chromium.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { installIn, runVitest } from "../src/runners/project.support.js";
import { bundle } from "./bundle.js";

const FILES = {
  "menu.ts": `// What the kiosk sells today.
export const menu = [
  { name: "tea", sign: "お茶 🍵", price: 3 },
  { name: "cocoa", sign: "ココア", price: 4 },
];

export function total(order: string[]): number {
  const chosen = menu.filter((item) => order.includes(item.name));
  return chosen.reduce((sum, item) => sum + item.price, 0);
}
`,
  vimrc: "syntax on\nset background=dark number laststatus=2 ruler noswapfile encoding=utf-8\n",
  "editor.test.ts": `import { Session } from "ghostspec";
import "ghostspec/vitest";
import { expect, test } from "vitest";

const vim = { command: ["vim", "-N", "-u", "vimrc", "-i", "NONE", "menu.ts"], columns: 78, rows: 15 };

test("adds coffee to the menu", () =>
  Session.open(vim, async (session) => {
    await expect(session).toShow("cocoa");
    await session.type("4Go");
    await session.paste('  { name: "coffee", sign: "珈琲 ☕", price: 5 },');
    await expect(session).toShow("price: 5");
    await session.press("Escape");
    await session.type(":q\\n");
    await expect(session).toShow("written", { deadline: 300 });
  }));
`,
};

await bundle();
const project = mkdtempSync(join(tmpdir(), "ghostspec-"));
const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
try {
  installIn(project);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(project, name), text);
  const { output } = await runVitest(project);
  const player = /^Trace: (.*)$/m.exec(output)?.[1];
  if (!player) throw new Error(`The spec left no trace:\n${output}`);
  const viewport = { width: 1040, height: 600 };
  const page = await browser.newPage({ viewport, colorScheme: "dark", deviceScaleFactor: 2 });
  await page.goto(pathToFileURL(join(project, player)).href);
  await page.getByRole("button", { name: "Changes" }).click();
  await page.getByRole("button", { name: "paste(" }).click();
  await page.screenshot({ path: "docs/trace.png" });
} finally {
  await browser.close();
  rmSync(project, { recursive: true, force: true });
}
