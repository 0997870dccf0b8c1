import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Session } from "../index.js";
import { judged, press } from "./output/output.support.js";

const require = createRequire(import.meta.url);
const INK_MAJOR = Number.parseInt(
  require(join(require.resolve("ink"), "../../package.json")).version,
  10,
);
const options = { checks: { scrollback: true }, rows: 4 };
const frame = (rows, count = 0) =>
  [`Jobs: ${count}`, "alpha", "beta", "gamma", "delta", "omega"].slice(0, rows).join("\n");
const up = (rows) => `${"\x1b[2K\x1b[1A".repeat(rows - 1)}\x1b[2K\x1b[G`;

test.each([
  ["ESC [3J", "\x1b[2J\x1b[3J\x1b[H"],
  ["ESC c", "\x1bc"],
])("%s erases the user's history", async (name, clear) => {
  expect(await judged(options, frame(3), press("a"), clear + frame(3))).toMatchObject([
    { check: "scrollback", message: expect.stringContaining(name), input: 'press("a")' },
  ]);
});

test.each([
  ["from home", `\x1b[1;1H\x1b[J${frame(6)}`, "Jobs: 0"],
  ["by erasing its lines", up(6) + frame(6), "Jobs: 0"],
  ["with a counter that changes", up(6) + frame(6, 1), "Jobs: 1"],
])("a tall frame that is painted again %s leaves copies", async (_, repaint, row) => {
  expect(await judged(options, frame(6), press("a"), repaint)).toMatchObject([
    { message: expect.stringContaining(`copy of "${row}"`), input: 'press("a")' },
  ]);
});

test.each([
  ["a frame that fits", [frame(4), up(4) + frame(4, 1), `\x1b[H${frame(4, 2)}`]],
  ["a tall frame on the alternate screen", [`\x1b[?1049h${frame(6)}\x1b[H${frame(6)}`]],
  ["a log of equal lines over a bar", [`${"tick\nbar\x1b[2K\r".repeat(9)}`]],
  [
    "a log over a frame that fills the screen",
    [1, 2, 3].map((n) => `${up(4)}test ${n}\n${frame(4)}`),
  ],
  [
    "a clear that was typed",
    [frame(6), (session) => session.type("clear\n"), "\x1b[H\x1b[2J\x1b[3J"],
  ],
  ["a resize", [frame(4), (session) => session.resize(40, 2), `\x1b[H${frame(2)}`]],
])("%s is no problem", async (_, parts) => {
  expect(await judged(options, ...parts)).toEqual([]);
});

// scripts/ink-versions.ts runs this on Ink 7 and 8 too.
test.each([
  [4, undefined],
  [6, INK_MAJOR < 8 ? "erased the scrollback, with ESC [3J" : 'another copy of "row 0"'],
])("an Ink frame of %i rows on a screen of 5", async (rows, problem) => {
  const app = `
    import { render, Text, useInput } from "ink";
    import { createElement as h, useState } from "react";
    function App() {
      const [keys, setKeys] = useState(0);
      useInput(() => setKeys((count) => count + 1));
      return h(Text, null, Array.from({ length: ${rows} }, (_, row) => "row " + row).join("\\n"), " keys ", keys);
    }
    render(h(App));`;
  const command = [process.execPath, "--input-type=module", "-e", app];
  const spec = Session.open({ ...options, command, rows: 5, deadline: 30_000 }, async (session) => {
    await session.waitFor("keys 0");
    await session.press("a");
    await session.waitFor("keys 1");
  });
  await (problem ? expect(spec).rejects.toThrow(problem) : spec);
});
