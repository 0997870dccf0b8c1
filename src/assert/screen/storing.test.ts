import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { Session } from "../../session/index.js";
import { runMatcher, ScreenFile } from "../index.js";

const LATE_PAINTER = `
  const paint = () => process.stdout.write("\\x1b[2J\\x1b[Hwidth " + process.stdout.columns);
  process.on("SIGWINCH", () => setTimeout(paint, 80));
  process.stdin.resume();
  paint();`;

const STALE = [
  "Screen 20x1",
  "  ┌────────────────────┐",
  "0 │width 80            │",
  "  └────────────────────┘",
  "cursor at row 0, column 8",
].join("\n");

test.each([
  ["a first store", "create", {}],
  ["an update of a screen that was stored too soon", "update", { "screen.txt": STALE }],
])("%s waits for the repaint after a resize", (_, mode, files) => {
  const path = join(scratchDirectory(files), "screen.txt");
  const command = [process.execPath, "-e", LATE_PAINTER];
  return Session.open({ command, deadline: 30_000 }, async (session) => {
    await session.waitFor("width 80");
    await session.resize(20, 1);
    const file = new ScreenFile(path, mode);
    const context = {
      negated: false,
      site: () => ({}),
      storedScreen: () => file,
    };
    await runMatcher("toMatchScreen", context, session, []);
    file.store();
    expect(readFileSync(path, "utf8")).toBe(`${STALE.replace("width 80", "width 20")}\n`);
  });
});
