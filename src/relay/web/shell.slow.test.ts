// The live page on an ordinary shell, with no config.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testInBrowser } from "../../browser.support.js";
import { scratchDirectory } from "../../files.support.js";
import { overflow, PHONES, phone } from "../../player/player.support.js";
import "../../runners/vitest/index.js";
import { withWeb } from "./web.support.js";

const PROMPT = "The program is waiting for a line";
const says = (page, name) => page.getByRole("group", { name }).waitFor();
const log = (page) => page.getByRole("log").locator("li").allInnerTexts();

async function send(page, line) {
  await page.getByLabel("Answer").fill(line);
  await page.keyboard.press("Enter");
}

function onShell(page, body, shell = ["bash", "--norc"]) {
  const cwd = scratchDirectory({ "keepme.txt": "" });
  const environment = { HOME: cwd, PS1: undefined, LESS: undefined, GIT_PAGER: "less" };
  return withWeb(["exec", "--web", ...shell], { cwd, environment }, async (url, session) => {
    await page.goto(url);
    await says(page, PROMPT);
    await body(session, cwd, url);
  });
}

testInBrowser("keys typed straight after Enter, and pasted lines, stay apart", (page) =>
  onShell(page, async (session, cwd) => {
    await page.getByLabel("Answer").focus();
    await page.keyboard.type("echo one >>out\necho two >>out\n");
    await page.context().grantPermissions(["clipboard-write"]);
    await page.evaluate(() => navigator.clipboard.writeText("echo a >>out\necho b >>out\n"));
    await page.keyboard.press("Control+v");
    await page.getByText("1 more line waits").waitFor();
    await page.keyboard.type("\n\nexit\n");
    await expect(session).toExitWith(0);
    expect(readFileSync(join(cwd, "out"), "utf8")).toBe("one\ntwo\na\nb\n");
  }),
);

testInBrowser("a line is not joined to one that is half typed at the terminal", (page) =>
  onShell(
    page,
    async (session, cwd) => {
      await session.type("rm keepme.txt ");
      await send(page, "ls");
      await page.getByRole("alert").getByText("already typed").waitFor();
      expect(await page.getByLabel("Answer").inputValue()).toBe("ls");
      await session.press("Ctrl+u");
      await page.getByRole("alert").getByText("already typed").waitFor({ state: "detached" });
      await page.keyboard.press("Enter");
      await page.getByRole("log").getByText("keepme.txt", { exact: true }).waitFor();
      expect(existsSync(join(cwd, "keepme.txt"))).toBe(true);
    },
    ["zsh", "-f"],
  ),
);

testInBrowser("each tab keeps its draft, but not one that was typed for a password", (page) =>
  onShell(page, async (session, _, url) => {
    const other = await page.context().browser().newPage();
    await other.goto(url);
    await other.getByLabel("Answer").fill("draft");
    await send(page, `read -p "Your name: " n; read -sp "Word: " w; echo "hi $n"`);
    await says(page, "Your name:");
    await says(other, "Your name:");
    expect(await other.getByLabel("Answer").inputValue()).toBe("draft");
    await send(page, "Ada");
    await says(other, "Word:");
    await other.getByLabel("Answer").fill("sesame");
    await session.type("x\n");
    await expect(session).toShow("hi Ada");
    await says(other, PROMPT);
    expect(await other.getByLabel("Answer").inputValue()).toBe("");
    await other.close();
  }),
);

testInBrowser("vim, then less, then git log are each told truly, and can be left", (page) =>
  onShell(page, async (session, cwd) => {
    await send(page, "vim --clean note");
    await says(page, "A full-screen program is running");
    expect((await log(page)).at(-1)).toMatch(/ vim --clean note$/);
    await page.getByRole("region", { name: "Terminal" }).click();
    await page.keyboard.type("iZo");
    for (const key of ["Tab", "b", "ArrowLeft", "Backspace", "Escape", "Shift+Escape"]) {
      await page.keyboard.press(key);
    }
    await page.keyboard.type(":wq\n");
    await says(page, PROMPT);
    expect(readFileSync(join(cwd, "note"), "utf8")).toBe("Zob\n");

    const commit = "git -c user.name=a -c user.email=a@b commit -q --allow-empty -m m$i";
    const history = `git init -q; for i in $(seq 9); do ${commit}; done; git log`;
    for (const line of ["seq 99 | less", history]) {
      await send(page, line);
      await says(page, "A pager is open");
      const messages = await log(page);
      expect(messages.findLastIndex((text) => text.endsWith(line))).toBeGreaterThan(0);
      expect(messages.at(-1)).toMatch(line === history ? /m9/ : /^1\n2\n/);
      await send(page, "q");
      await says(page, PROMPT);
    }
    await send(page, "exit 0");
    await expect(session).toExitWith(0);
  }),
);

testInBrowser("a phone has Escape, Tab, the arrows and Ctrl+C", async (desktop) => {
  const page = await phone(desktop, PHONES.narrow);
  await onShell(page, async (session) => {
    await send(page, "cat -v");
    await says(page, "No question is waiting");
    for (const name of ["Escape", "Tab", "Up", "Down", "Left", "Right", "Enter"]) {
      await page.getByRole("button", { name, exact: true }).tap();
    }
    await expect(session).toShow(/(\^\[ +\^\[\[A\^\[\[B\^\[\[D\^\[\[C\s+){2}/);
    await page.getByRole("button", { name: "Ctrl+C" }).tap();
    await says(page, PROMPT);
    expect(await overflow(page)).toBe(0);
  });
});
