import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testInBrowser } from "../browser.support.js";
import { finishedCaptures } from "../publish/capture/buffer.js";
import { toolCall } from "../publish/capture/capture.support.js";
import { addChapter } from "../publish/chapters.js";
import { recorded } from "../recording/dump.support.js";
import { filesUnder, leaks, TOKENS } from "../redact/secrets.support.js";
import { runCli } from "./cli.support.js";
import { ISOLATED, repository, serving } from "./sharing.support.js";

const MARKUP = "</pre></script><img src=x onerror=alert(1)>";

testInBrowser("work is captured, published by a push, and read in a browser", async (page) => {
  const token = TOKENS.github();
  const { bytes } = recorded(["$ login ", token, "\r\nwelcome"], { columns: 60 });
  const { directory, root, git, pushed } = repository({ "demo.dump": bytes });
  const store = join(directory, "the $store");
  const cli = async (args, event) => {
    const result = await runCli(args, { cwd: root, env: ISOLATED, input: JSON.stringify(event) });
    expect(result.code, result.stderr).toBe(0);
    expect(result.stderr).not.toContain("warning");
  };
  const event = (...call) => cli(["capture", "event"], toolCall(root, ...call));
  const file = join(root, "a.ts");
  addChapter(join(root, "demo.dump"), { time: 2000, label: "Signed in", note: "at last" });

  await cli(["publish", "--install-hook", "--to", store, "--pattern", "code'name"]);
  await cli(["capture", "start", "login-fix"]);
  writeFileSync(file, "first draft");
  await event("Write", { file_path: file, content: "first draft" });
  writeFileSync(file, `${MARKUP} draft`);
  await event("Edit", { file_path: file, old_string: "first", new_string: MARKUP });
  await event("Bash", { command: "env" }, { stdout: `PWD=${root}\nGH=${token}` });
  await cli(["capture", "event"], {
    hook_event_name: "UserPromptSubmit",
    prompt: `Ship code'name ${MARKUP}`,
  });
  await cli(["capture", "snap", "demo.dump"]);
  await cli(["capture", "note", "Worth a look"]);
  await cli(["capture", "finish"]);
  expect(git("status", "--porcelain").stdout).not.toContain(".ghostspec");

  const buffer = filesUnder(join(root, ".ghostspec"));
  writeFileSync(store, "a file, where the directory should be");
  expect(git("push", "origin", "main")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("the push is aborted"),
  });
  expect([pushed(), filesUnder(join(root, ".ghostspec"))]).toEqual([false, buffer]);

  rmSync(store);
  expect([git("push", "origin", "main").status, pushed()]).toEqual([0, true]);
  expect(finishedCaptures(root)).toEqual([]);
  const stored = Object.values(filesUnder(store)).join();
  expect(leaks(stored, token)).toEqual([]);
  expect(stored).not.toContain(root);

  const { url } = await serving([store]);
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  // Just after a scroll, Chromium can send a click to the frame that was under the pointer before.
  await page.setViewportSize({ width: 1100, height: 1600 });
  await page.goto(url);
  await page.getByRole("link", { name: "login-fix" }).click();
  const textOf = (selector) => page.locator(selector).innerText();
  expect(await textOf("#origin")).toBe(`From the store ${store}`);
  expect(await page.locator(".timeline summary").allInnerTexts()).toEqual([
    "Write a.ts",
    "Edit a.ts",
    "Bash env",
  ]);
  expect(await textOf(".prompt")).toBe(`Ship [REDACTED:custom] ${MARKUP}`);
  expect(await textOf("#cursor-3 .note")).toBe("Worth a look");
  await page.getByText("Bash env").click();
  expect(await textOf("#cursor-2")).toContain("PWD=[REDACTED:repo]\nGH=[REDACTED:github-token]");

  const player = page.frameLocator("#cursor-3 iframe");
  await player.getByRole("button", { name: /Signed in.*at last/ }).click();
  await player.getByText("welcome").waitFor();
  expect(await player.locator("main").innerText()).toContain("[REDACTED:github-token]");

  for (const [cursor, content] of [
    [0, "first draft"],
    [1, `${MARKUP} draft`],
  ]) {
    await page.getByRole("link", { name: `#${cursor}` }).click();
    await page.getByText(`Files at cursor ${cursor}`).waitFor();
    expect(await textOf(".file pre")).toBe(content);
  }
  expect([await page.locator("img").count(), complaints]).toEqual([0, []]);
});
