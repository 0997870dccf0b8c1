import { expect, test } from "vitest";
import { screenOf, styled, textsOf } from "./screens.support.js";

const bar = (text, codes = 7) => styled(codes, text.padEnd(30));
const whole = (lines) => screenOf(lines, { columns: 30, rows: lines.length });
const selected = (lines) => textsOf(whole(lines).region({ row: 0 }).highlighted());
const BLANKS = ["", "", "", ""];

test.each([
  ["a title bar", [bar("   Shop"), "tea", "milk", ...BLANKS]],
  ["a short title", ["", styled(45, " Shop "), "", " tea", " milk", ...BLANKS]],
  ["a status bar", [...BLANKS, "tea", "milk", bar("2 items            Top")]],
  ["a status line over a command line", ["tea", ...BLANKS, bar("a.txt"), ":"]],
  ["a legend", ["tea", ...BLANKS, `${styled(7, "q")} Quit ${styled(7, "d")} Delete`]],
  ["a header over numbers", ["Top", "", bar("Name  Size  Age"), "tea   12    3", ...BLANKS]],
  ["a header over nothing", ["Top", "", bar("NAME  SIZE  AGE"), ...BLANKS]],
])("%s is no selection", (_, lines) => {
  expect(selected(lines)).toEqual([]);
});

test.each([
  ["the first row", [bar("tea"), "milk", ...BLANKS]],
  ["the last row", [...BLANKS, "milk", bar("tea")]],
  ["the only row, under a title bar", [bar("  Shop", 44), bar("tea"), ...BLANKS]],
  ["a row under a bar like it", [bar("Drinks"), "milk", bar("tea"), "soda", ...BLANKS]],
  ["the last row over a status bar", [...BLANKS, "milk", bar("tea"), bar("2 items    Top", 44)]],
])("%s of a list can be the selection", (_, lines) => {
  expect(selected(lines)).toEqual(["tea"]);
});

test("the open label of a menu bar is selected, and the rest of the bar is not", () => {
  const menus = styled(46, " File  Edit ") + styled(45, " View ") + styled(46, " Help".padEnd(12));
  const screen = whole([menus, "", "text", ...BLANKS]);
  expect(textsOf(screen.getByText(/\w+/).highlighted())).toEqual(["View"]);
});

test.each([
  [
    "a ruled table",
    ["a         │ b", "──────────┼──────────", ...Array(4).fill("c         │ d"), "$"],
  ],
  ["a graph of commits", [...Array(6).fill("* commit  | x"), bar("log"), ""]],
  ["a list whose selection is like its status bar", ["a", "b", bar("c"), "d", "e", bar("5"), ""]],
  ["an underlined heading", ["Name", "─".repeat(30), "a", "b", "c", "d", bar("4")]],
])("%s has no splits", (_, lines) => {
  expect(whole(lines).pane().count()).toBe(0);
});

test("the last row that was printed can be the selection, with the cursor after it", () => {
  const screen = screenOf(["milk", `${styled(7, "tea")}\x1b[?25h`], { rows: 24 });
  expect(textsOf(screen.region({ row: 0 }).highlighted())).toEqual(["tea"]);
});

const PAPER = styled("48;2;255;255;255", " ".repeat(10));

test.each([
  ["beside a badge", ["milk", `${styled(7, "tea")} ${styled(42, " NEW ")}`, "soda"]],
  [
    "after a tag",
    ["milk", "tea", "soda"].map(
      (name, row) => `${styled(41 + row, " TAG ")} ${row === 1 ? styled(7, name) : name}`,
    ),
  ],
  ["under a block of its own colour", [PAPER, PAPER, styled(7, "tea"), "milk", "soda"]],
])("an inverse row %s is the selection", (_, lines) => {
  const screen = whole(["", ...lines, ...BLANKS]);
  expect(textsOf(screen.getByText(/tea|milk|soda/).highlighted())).toEqual(["tea"]);
});

test("a last row is no pager's prompt when the cursor is past a block beside it", () => {
  const block = styled(44, " ".repeat(10));
  const lines = [`milk    ${block}`, `soda    ${block}`, `${styled(7, "tea     ")}${block}`];
  expect(selected(lines)).toEqual(["tea"]);
});
