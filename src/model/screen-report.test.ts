import { expect, test } from "vitest";
import { sgr, snapshotOf } from "../render/samples.support.js";
import { gridOf, holdsScreen, reportScreen, Screen } from "./index.js";

const MENU = `  tea\n${sgr(7, "  coffee")}\n  milk`;
const report = (output: string, size: object, marks?) =>
  reportScreen(gridOf(snapshotOf(output, size)), marks);

test("a report says which row is highlighted, and inspect does when asked", () => {
  const size = { columns: 10, rows: 3 };
  const screen = Screen.from(snapshotOf(MENU, size));
  const marked = [
    "Screen 10x3, cursor hidden",
    "  ┌──────────┐",
    "0 │  tea     │",
    "1 │  coffee  │ ← highlighted",
    "2 │  milk    │",
    "  └──────────┘",
  ].join("\n");
  const plain = marked.replace(" ← highlighted", "");
  expect(report(MENU, size)).toBe(marked);
  expect(screen.inspect({ highlighted: true })).toBe(marked);
  expect(screen.inspect()).toBe(plain);
  expect(screen.inspect({ styles: true })).toBe(`${plain}\nrow 1, columns 0–7 "coffee": inverse`);
  expect([holdsScreen(`Expected\n\n${marked}`), holdsScreen("┌─ text")]).toEqual([true, false]);
});

test("a highlight in one of two panes names its columns", () => {
  const rows = ["┌────┐┌────┐", `│one ││${sgr(7, "tea ")}│`, "│two ││milk│", "└────┘└────┘"];
  expect(report(rows.join("\n"), { columns: 13, rows: 4 })).toContain(
    "← highlighted in columns 7–10",
  );
});

test("blank rows and columns are folded", () => {
  expect(report("hi", { columns: 240, rows: 70 }).split("\n")).toEqual([
    "Screen 240x70, cursor hidden",
    `   ┌${"─".repeat(80)}┐`,
    ` 0 │${"hi".padEnd(80)}│`,
    "   ┆ rows 1–69 are blank",
    `   └${"─".repeat(80)}┘`,
    "   No text in columns 80–239",
  ]);
});

test("folding keeps all text, and every marked cell", () => {
  const output = `${"| |\n".repeat(6)}\x1b[30;200H日本`;
  const text = report(output, { columns: 240, rows: 70 }, [{ row: 20, from: 209, to: 210 }]);
  expect(text).toMatch(/^ 0 │\| \| +│\n {3}┆ rows 1–5 repeat row 0\n {3}┆ rows 6–19 are blank$/m);
  expect(text).toMatch(/^20>│ {210}│\n {213}\^$/m);
  expect(text).toMatch(/^29 │ {199}日本 {7}│$/m);
});
