import { expect, test } from "vitest";
import { Capabilities } from "../index.js";
import { judged, press } from "./output/output.support.js";

const checks = { flicker: true };
const DRINKS = ["tea", "coffee", "mate", "cocoa", "water"];
const menu = (selected, end = "") =>
  DRINKS.map((name, row) => `${row === selected ? ">" : " "} ${name}${end}`).join("\n");
const CLEAR = "\x1b[2J\x1b[H";
const eraseLines = `${"\x1b[2K\x1b[1A".repeat(4)}\x1b[2K\x1b[G`;
const synchronized = (frame) => `\x1b[?2026h${frame}\x1b[?2026l`;

test.each([
  ["a clear", CLEAR + menu(1)],
  ["home and an erase below", `\x1b[H\x1b[J${menu(1)}`],
  ["a reset", `\x1bc${menu(1)}`],
  ["each line erased from the bottom up", eraseLines + menu(1)],
  ["a clear just before the synchronized update", CLEAR + synchronized(menu(1))],
  ["a clear, and the list one row on", `${CLEAR}${menu(1).slice(6)}\n  juice`],
])("%s flickers", async (_, repaint) => {
  const problems = await judged({ checks }, menu(0), press("Down"), repaint, press("x"));
  expect(problems).toMatchObject([{ check: "flicker", input: 'press("Down")' }]);
  expect(problems[0].lines).toContain("> coffee");
  expect(problems[0].marks).toContainEqual(expect.objectContaining({ row: 2 }));
});

test.each([
  ["a synchronized update", [press("Down"), synchronized(CLEAR + menu(1))]],
  ["writing over the old text", [press("Down"), `\x1b[H${menu(1, "\x1b[K")}\x1b[J`]],
  ["erasing each row just before it", [`\x1b[H\x1b[2K${menu(1).replaceAll("\n", "\n\x1b[2K")}`]],
  ["another page", [press("Enter"), `${CLEAR}Your order\n  tea\nPay at the counter\nThanks`]],
  ["a resize", [(session) => session.resize(30, 9), CLEAR + menu(0), CLEAR + menu(0)]],
  ["a paint for the reply to its first query", ["\x1b]11;?\x07", CLEAR + menu(0)]],
  ["Ctrl+L", [press("Ctrl+l"), CLEAR + menu(0)]],
  ["a spinner", ["\n- wait", "\r\x1b[2K\\ wait", "\r\x1b[J| wait"]],
  ["closing and opening again", [press("q"), CLEAR, press("o"), menu(0)]],
])("%s does not", async (_, parts) => {
  expect(await judged({ checks }, CLEAR + menu(0), ...parts)).toEqual([]);
});

test("a synchronized update does not help on a terminal without one", async () => {
  const options = { checks, capabilities: Capabilities.XTERM };
  expect(await judged(options, menu(0), synchronized(CLEAR + menu(1)))).toHaveLength(1);
});
