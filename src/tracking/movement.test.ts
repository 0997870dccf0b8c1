import { describe, expect, test } from "vitest";
import { idOf, numbered, screenWith } from "./screens.support.js";

const ALTERNATE = "\x1b[?1049h";
const LETTERS = "A\r\nB\r\nC\r\nD\r\nE";
const GONE = { present: false, blank: false };

describe.each([
  ["the main screen", "", "\x1b[5H\n\n"],
  ["a region", "\x1b[2;4r", "\x1b[4H\n"],
  ["the alternate screen", ALTERNATE, "\x1b[5H\n\n"],
])("a question on %s", (_, setup, scroll) => {
  function asked() {
    const screen = screenWith(`${setup}\x1b[2HGo on? y/n`);
    return { screen, id: idOf(screen, "y/n"), evicted: screen.evicted };
  }

  test.each(["\r\x1b[K", "\x1b[1K", "\x1b[2J", "\x1b[H\x1b[J", "\r\x1b[20X", "\r\x1b[20P"])(
    "erased by %j leaves a blank row and evicts nothing",
    (erase) => {
      const { screen, id, evicted } = asked();
      screen.write(erase);
      expect(screen.rowShows(id, "y/n")).toBe(false);
      expect(screen.rowState(id)).toEqual({ present: true, blank: true });
      expect(screen.evicted).toBe(evicted);
    },
  );

  test("scrolled off is absent, and counted", () => {
    const { screen, id, evicted } = asked();
    screen.write(scroll);
    expect(screen.rowShows(id, "y/n")).toBe(false);
    expect(screen.rowState(id)).toEqual(GONE);
    expect(screen.evicted).toBe(evicted + scroll.split("\n").length - 1);
  });
});

// Each row is given by the letter whose id it has, or "+" for a new one.
describe.each([
  ["main", ""],
  ["alternate", ALTERNATE],
])("on the %s screen", (_, setup) => {
  test.each([
    ...["\n", "\v", "\f", "\x1bD", "\x1bE", "\x1b[S"].map((feed) => [feed, "BCDE+", 1]),
    ["\x1b[2S", "CDE++", 2],
    ["\x1b[99S", "+++++", 5],
    ["\x1b[2T", "++ABC", 2],
    ["\x1b[H\x1bM", "+ABCD", 1],
    ["\x1bM\x1b[H\n", "ABCDE", 0],
    ["\x1b[2H\x1b[2L", "A++BC", 2],
    ["\x1b[2H\x1b[M", "ACDE+", 1],
    ["\x1b[4H\x1b[9M", "ABC++", 2],
    ["123456789", "ABCDE", 0],
    ["1234567890", "BCDE+", 1],
    ["12345678日", "BCDE+", 1],
    ["x\x1b[25b", "CDE++", 2],
    ["x\x1b[999b", "+++++", 100],
    ["\x1b[?7l1234567890123", "ABCDE", 0],
    ["\x1b[2;4r\x1b[4H\n", "ACD+E", 1],
    ["\x1b[1;3r\x1b[3H\n\n", "C++DE", 2],
    ["\x1b[2;4r\x1b[4;10Hxx", "ACD+E", 1],
    ["\x1b[2;4r\x1b[4Hx\x1b[999b", "A+++E", 99],
    ["\x1b[2;4r\x1b[2H\x1bM", "A+BCE", 1],
    ["\x1b[2;4r\x1b[5H\n\x1b[L\x1b[H\x1b[M\x1bM", "ABCDE", 0],
    ["\x1b[2;4r\x1b[?6h\x1b[2H\x1b[L", "AB+CE", 1],
    ["\x1b[4;2r\n", "BCDE+", 1],
    ["\x1b[2;4r\x1b[r\x1b[5H\n", "BCDE+", 1],
    ["\x1b[2;4r\x1b#8\x1b[5H\n", "BCDE+", 1],
    ["\x1b[?69h\x1b[1;5s\x1b[2;4r\x1b[4H\n", "A+++E", 1],
    ["\x1b[?69h\x1b[1;5s\x1b[2;4r\x1b[4;5Hxx", "A+++E", 1],
    ["\x1b[?69h\x1b[1;5s\x1b[5;9H\n", "ABCDE", 0],
    ["\x1b[?69h\x1b[1;5s\x1b[?69l\x1b[5H\n", "BCDE+", 1],
    ["\x1b]133;A\x07", "BCDE+", 1],
    ["\r\x1b]133;A\x07", "ABCDE", 0],
    ["\x1b[22J", "+++++", 5],
    ["\x1b[3\n1m", "BCDE+", 1],
    ["\x1b[2\x18S\x1b[1;1S\x1b[?1S\x1b[1:1S", "ABCDE", 0],
  ])("%j leaves the rows %s and evicts %i", (output, rows, count) => {
    const screen = screenWith(setup + LETTERS, 10);
    const letters = new Map([..."ABCDE"].map((letter) => [idOf(screen, letter), letter]));
    const { evicted } = screen;
    screen.write(output);
    expect(screen.evicted - evicted).toBe(count);
    screen.write("\x1b[?6l\x1b[?69l");
    for (let row = 0; row < 5; row++) screen.write(`\x1b[${row + 1}H\x1b[K<${row}`);
    const now = [0, 1, 2, 3, 4].map((row) => letters.get(idOf(screen, `<${row}`)) ?? "+");
    expect(now.join("")).toBe(rows);
  });
});

test("a clear at a marked prompt moves the text to the scrollback, and says so", () => {
  const screen = screenWith("ask\r\nb\r\nc\r\nd\r\n\x1b]133;A\x07$ ");
  const id = idOf(screen, "ask");
  screen.write("\x1b[2J");
  expect([screen.evicted, screen.rowState(id)]).toEqual([5, GONE]);
  expect(screen.render().anchors.rowAt(0)).toBe(id);
});

test("a full reset erases in place, drops the scrollback and ends a region", () => {
  const screen = screenWith(`${numbered(7)}\x1b[2;3r`);
  const id = idOf(screen, "line 2");
  screen.write("\x1b\rc");
  expect([screen.text(), screen.evicted]).toEqual(["", 2]);
  expect(screen.rowState(id)).toEqual({ present: true, blank: true });
  screen.write("\x1b[5H\n");
  expect(screen.rowState(id)).toEqual(GONE);
});

test.each([
  ["main", "", 80, 6, 800],
  ["alternate", ALTERNATE, 1000, 200, 3],
])("wraps in a region are followed across the pages of the %s screen", (...row) => {
  const [, setup, width, height, rounds] = row;
  const screen = screenWith(setup, width, height);
  for (let round = 0; round < rounds; round++) {
    screen.write(`\x1b[r\x1b[${height}H\n\x1b[2J\x1b[2;${height - 1}r\x1b[${height - 1}Hask`);
    const [id, evicted] = [idOf(screen, "ask"), screen.evicted];
    screen.write(".".repeat(width * (height - 3)));
    expect([idOf(screen, "ask"), screen.evicted - evicted]).toEqual([id, height - 3]);
  }
});

describe("screens", () => {
  test.each([47, 1047, 1049])("mode %i hides the primary's ids and brings them back", (mode) => {
    const screen = screenWith("ask");
    const id = idOf(screen, "ask");
    screen.write(`\x1b[?${mode}h\x1b[Hask`);
    const other = idOf(screen, "ask");
    expect([screen.rowState(id), screen.evicted]).toEqual([GONE, 1]);
    screen.write(`\x1b[?${mode}h`);
    expect(screen.evicted).toBe(1);
    screen.write(`\x1b[?${mode}l\x1b[?${mode}l`);
    expect([idOf(screen, "ask"), screen.rowState(other), screen.evicted]).toEqual([id, GONE, 2]);

    // Only mode 47 keeps the alternate screen's text, and so its ids.
    screen.write(`\x1b[?${mode}h`);
    expect(screen.rowState(other).present).toBe(mode === 47);
  });

  test.each([
    ["\x1b[?25;1049h", 1],
    ["\x1b[?1049h\x1bc", 2],
    ["\x1b[?47h\x1b[?47s\x1b[?47l\x1b[?47;1049r", 4],
  ])("%j switches %i times", (output, count) => {
    expect(screenWith(output).evicted).toBe(count);
  });
});

describe("resize", () => {
  test("to the same size does nothing", () => {
    const screen = screenWith("\x1b[2;3rask");
    const id = idOf(screen, "ask");
    screen.clearDirty();
    screen.resize(20, 5);
    expect([screen.evicted, screen.textAndBurst().burstStart, idOf(screen, "ask")]).toEqual([
      0,
      3,
      id,
    ]);
  });

  test("keeps each line's id through a reflow, even between equal lines", () => {
    const screen = screenWith("Delete it? y/n\r\n\r\nDelete it? y/n\r\n$ ");
    const ids = () => {
      const { text, anchors } = screen.render();
      expect(text).toBe("Delete it? y/n\n\nDelete it? y/n\n$");
      return [0, 15, 16, 31].map(anchors.rowAt);
    };
    const before = ids();
    for (const [index, [width, height]] of [
      [6, 3],
      [6, 9],
      [3, 2],
      [40, 6],
    ].entries()) {
      screen.resize(width, height);
      expect([ids(), screen.evicted]).toEqual([before, index + 1]);
    }
  });

  test("keeps the ids of both screens while the alternate one shows", () => {
    const screen = screenWith("Delete it? y/n\r\n$ ");
    const id = idOf(screen, "y/n");
    screen.write(`${ALTERNATE}\x1b[4Hpager`);
    const pager = idOf(screen, "pager");
    screen.resize(6, 3);
    screen.resize(8, 4);
    expect(idOf(screen, "pager")).toBe(pager);
    screen.write("\x1b[?1049l");
    expect(screen.uniqueRowShowing("y/n")).toEqual({ id, line: "Delete it? y/n" });
  });

  test("keeps the id of a blank row, and ends a region", () => {
    const screen = screenWith("\x1b[2;3rask");
    const id = idOf(screen, "ask");
    screen.write("\x1b[2K");
    screen.resize(30, 4);
    expect(screen.rowState(id)).toEqual({ present: true, blank: true });
    screen.write("\x1b[4H\n");
    expect(screen.rowState(id)).toEqual(GONE);
  });

  test("gives no other row the id of one that it drops", () => {
    const screen = screenWith(`${ALTERNATE}ask\x1b[5H`);
    const id = idOf(screen, "ask");
    screen.resize(20, 2);
    expect([screen.text(), screen.rowState(id)]).toEqual(["", GONE]);
  });

  test("by the program itself counts too", () => {
    const screen = screenWith("\x1b[?3h");
    expect(screen.evicted).toBe(0);
    screen.write("\x1b[?40h\x1b[?3h");
    expect([screen.size().width, screen.evicted, screen.repainted]).toEqual([132, 1, true]);
  });
});
