import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import "ghostspec/vitest";
import { scratchDirectory } from "../../files.support.js";
import { testWith } from "../../programs.support.js";
import { Session } from "../index.js";

/** A session whose program finds no configuration of the user's. */
function open(command, files = {}, options = {}) {
  const cwd = scratchDirectory(files);
  const environment = { HOME: cwd, XDG_CONFIG_HOME: cwd, TMUX_TMPDIR: cwd, PS1: "$ " };
  return {
    session: Session.open({ command, cwd, environment, deadline: 20_000, ...options }),
    cwd,
  };
}

const numbered = Array.from({ length: 100 }, (_, index) => `line ${index + 1}\n`).join("");

testWith("vim", "vim edits, follows a resize and saves", async () => {
  const opened = open(["vim", "--clean", "notes.txt"], { "notes.txt": "first\n" });
  await using session = opened.session;
  await expect(session).toShowLine(0, "first");
  expect(session.emulator.modes.alternateScreen).toBe(true);
  await session.type("oSecond: 日本語!");
  await session.press("Escape");
  await expect(session).toShowLine(1, "Second: 日本語!");
  await session.resize(50, 10);
  await session.type(":echo &columns &lines\n");
  await expect(session).toShow("50 10");
  await session.type(":wq\n");
  await expect(session).toExitCleanly();
  expect(readFileSync(join(opened.cwd, "notes.txt"), "utf8")).toBe("first\nSecond: 日本語!\n");
});

testWith("less", "less starts with no warning, and scrolls on Down and on the wheel", async () => {
  await using session = open(["less", "lines"], { lines: numbered }).session;
  await expect(session).toShowLine(22, "line 23");
  await session.press("Down");
  await expect(session).toShowLine(0, "line 2");
  await session.scroll("down", { count: 3 });
  await expect(session).toShowLine(0, "line 5");
  expect(session.feed.written.toString()).not.toContain("WARNING");
  await session.press("q");
  await expect(session).toExitCleanly();
});

testWith("bash", "Ctrl+C in bash gives status 130", async () => {
  await using session = open(["bash", "--norc", "--noprofile"]).session;
  await session.type("sh -c 'echo started $((1+1)); exec sleep 100'\n");
  await expect(session).toShow("started 2");
  await session.press("Ctrl+C");
  await session.type("echo status $?\n");
  await expect(session).toShow("status 130");
});

testWith("tmux", "tmux splits its window and runs a command in the new pane", async () => {
  const config =
    "set -g default-command 'env PS1=\\\\$ sh'\nset -g destroy-unattached on\nset -g status-right ''\n";
  await using session = open(["tmux", "-S", "socket", "-f", "config"], { config }).session;
  await expect(session).toShowLine(0, "$");
  await session.press("Ctrl+b", "%");
  await expect(session).toShowLine(0, /^\$ +│\$$/);
  await session.type("echo pane $((6*7))\n");
  await expect(session).toShow("│pane 42");
  await session.type("tmux kill-server\n");
  await expect(session).toExitWith(1);
});

testWith("nano", "nano saves on Ctrl+O and leaves on Ctrl+X", async () => {
  const opened = open(["nano", "--ignorercfiles", "note"]);
  await using session = opened.session;
  await expect(session).toShow("^X Exit");
  await session.type("hello nano");
  await session.press("Ctrl+O");
  await expect(session).toShow(/Write/);
  await session.press("Enter");
  await expect(session).toShow("Wrote 1 line");
  await session.press("Ctrl+X");
  await expect(session).toExitCleanly();
  expect(readFileSync(join(opened.cwd, "note"), "utf8")).toBe("hello nano\n");
});

testWith("htop", "htop opens its setup on a click", async () => {
  await using session = open(["htop", "--pid", "1"]).session;
  await session.click("Setup");
  await expect(session).toShow("Display options");
  await session.click("Done");
  await session.click("Quit");
  expect(await session.waitForExit()).toEqual({ code: 0, signal: null });
});

testWith("fzf", "fzf narrows its list and prints the choice", async () => {
  await using session = open(["sh", "-c", "fzf < lines"], { lines: numbered }).session;
  await expect(session).toShow("100/100");
  await session.type("77");
  await expect(session).toShow(/\b1\/100/);
  await session.press("Enter");
  await expect(session).toExitCleanly();
  expect(session.screen.line(0)).toBe("line 77");
});
