import fc from "fast-check";
import { expect, test } from "vitest";
import { Emulator } from "../../../index.js";
import { Rows } from "../rows.js";
import { screenOf } from "../screens.support.js";
import { drawLayout } from "./drawing.support.js";

test.each([
  ["nested, with shared borders, dividers and scrollbars", false],
  ["partly covered by a dialog", true],
])("each pane's text is found exactly: %s", (_, withDialog) => {
  const property = fc.property(fc.gen(), (gen) => {
    const pick = (count) => gen(() => fc.noBias(fc.nat(Math.max(0, count - 1))));
    const { columns, rows, output, expected } = drawLayout(pick, { withDialog });
    using emulator = new Emulator({ columns, rows });
    emulator.write(output);
    for (const { title, text } of expected) {
      expect(emulator.screen.pane(new RegExp(`^${title}$`)).text(), emulator.screen.text).toBe(
        text,
      );
    }
  });
  fc.assert(property, { seed: 13, numRuns: 100, endOnFailure: true });
});

test.each([
  ["hooks", "╭─┐cpu┌─┐menu┌╮", "│ x           │", "╰┘up└─────────╯", /^cpu$/],
  ["tees around the title", "┌──┤ cpu ├──┐", "│ x         │", "└───────────┘", /^cpu$/],
  ["a title that fills the edge", "┌cpu┐", "│ x │", "└───┘", "cpu"],
  ["a title on the bottom edge", "┌─────┐", "│ x   │", "└─cpu─┘", "cpu"],
  ["a scrollbar over two corners", "┌cpu──▲", "│ x   █", "└─────▼", "cpu"],
  ["thick blocks", "█▀ cpu ▀▀▀▀█", "█ x        █", "█▄▄▄▄▄▄▄▄▄▄█", "cpu"],
  ["thin blocks", "▊▔ cpu ▔▔▔▔▎", "▊ x        ▎", "▊▁▁▁▁▁▁▁▁▁▁▎", "cpu"],
  ["clack's note", "◇  cpu ──╮", "│ x      │", "├────────╯", "cpu"],
  ["a side pushed out of line", "┌cpu──┐", "│ x    │", "└─────┘", "cpu"],
])("a frame with %s", (_, top, middle, bottom, title) => {
  const screen = screenOf([top, middle, bottom]);
  expect(screen.pane().count()).toBe(1);
  expect(screen.pane(title).text()).toBe(" x");
});

test("a frame whose top has scrolled away is still a pane", () => {
  expect(screenOf(["│ x │", "│ y │", "└───┘"]).pane().text()).toBe(" x\n y");
});

test("a title may hide the joint of the panes above it", () => {
  const screen = screenOf(["┌─A─┬─B─┐", "│a  │b  │", "├─Below─┤", "│c      │", "└───────┘"]);
  expect(["A", /^B$/, "Below"].map((title) => screen.pane(title).text())).toEqual(["a", "b", "c"]);
});

test("a frame that hangs on another's side lies inside it", () => {
  const screen = screenOf([
    "┌─Out─────┐",
    "│a        │",
    "├─In─┐    │",
    "│b   │    │",
    "├────┘    │",
    "│c        │",
    "└─────────┘",
  ]);
  expect(screen.pane("Out").pane("In").text()).toBe("b");
  expect(screen.pane("Out").getByText("c").count()).toBe(1);
});

test("a box with no frame that lies over a side is not the pane's text", () => {
  const screen = screenOf([
    "┌─Log──────┐",
    "│one       │",
    "│two   \x1b[44m Saved! \x1b[0m",
    "│three     │",
    "└──────────┘",
  ]);
  expect(screen.pane("Log").text()).toBe("one\ntwo\nthree");
});

test.each([
  ["a tree", ["src", "├── a", "│   ├── b", "│   └── c", "└── d"]],
  ["a diff", ["+a | b", "|c", "+d - e + f", "--- g", "+++ h"]],
  ["a graph of commits", ["*   merge", "|\\", "| * side", "|/", "* first"]],
  ["letters of blocks", ["█▀▀█ █▀▀█", "█  █ █  █", "█▄▄█ █▄▄█"]],
])("%s has no panes", (_, lines) => {
  expect(screenOf(lines).pane().count()).toBe(0);
});

test("no screen of stray box characters makes a locator throw", () => {
  const piece = fc.constantFrom(..."┌┐└┘├┤┬┴┼──││+-|█▀▲  a❯語", "\x1b[7m", "\x1b[0m");
  const lines = fc.array(fc.string({ unit: piece, maxLength: 14, size: "max" }), {
    minLength: 3,
    maxLength: 9,
  });
  const property = fc.property(lines, (drawn) => {
    const screen = screenOf(drawn);
    for (const locator of [
      screen.pane(),
      screen.pane().highlighted(),
      screen.getByText("a a").line(),
    ]) {
      for (const match of locator.all()) expect(match.text().length).toBeLessThan(9 * 31);
    }
  });
  fc.assert(property, { seed: 13, numRuns: 500 });
});

test.each([
  ["+-", "| "],
  ["+--", "|x "],
  ["+-|", "|+-"],
  ["+-", "-+"],
])("the work on a lattice of %j and %j grows as its cells do", (...patterns) => {
  const readsAt = (columns, rows) => {
    const line = (_, row) => patterns[row % 2].repeat(columns).slice(0, columns - 1);
    const screen = screenOf(Array.from({ length: rows }, line), { columns });
    const { shapes } = Rows.prototype;
    let reads = 0;
    Rows.prototype.shapes = function (row) {
      reads++;
      return shapes.call(this, row);
    };
    try {
      screen.pane().count();
    } finally {
      Rows.prototype.shapes = shapes;
    }
    return reads;
  };
  expect(readsAt(242, 63) / readsAt(80, 21)).toBeLessThan(1.2 * 9);
});
