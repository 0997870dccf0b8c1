import { describe, expect, test } from "vitest";
import { TrackedScreen } from "./index.js";
import { idOf, numbered, screenWith } from "./screens.support.js";

describe("text", () => {
  test("has the scrollback first, and no blank lines at the end", () => {
    const screen = screenWith("a\r\n\r\nb\r\nc\r\n\r\n", 10, 3);
    expect(screen.text()).toBe("a\n\nb\nc");
    expect(screen.visibleText()).toBe("c");
    expect(screenWith("").text()).toBe("");
  });

  test.each([
    ["a word", "Overwrite the file?"],
    ["a space", "Overwrite  the file?"],
    ["spaces", "Delete       it?"],
    ["a wide character", "123456789日本語"],
  ])("joins a line that wraps at %s", (_, line) => {
    const screen = screenWith(`${line}\r\nnext`, 10, 4);
    expect(screen.visibleText()).toBe(`${line}\nnext`);
    screen.write("\r\n".repeat(9));
    expect(screen.text()).toBe(`${line}\nnext`);
  });

  test("does not join a line that only fills its row", () => {
    expect(screenWith("0123456789\r\nnext", 10).text()).toBe("0123456789\nnext");
  });

  test("shows a frame painted out of order as it stands", () => {
    const screen = screenWith("\x1b[1H+-----+\x1b[3H+-----+\x1b[2H|     |\x1b[2;3Hy/n");
    expect(screen.text()).toBe("+-----+\n| y/n |\n+-----+");
  });

  test.each([
    ["CSI", "\x1b[>4;2m\x1b[1;2;3$z"],
    ["OSC", "\x1b]0;y/n\n\x07\x1b]999;y/n\x1b\\"],
    ["DCS", "\x1bP1zy/n\n\x1b\\"],
    ["SOS", "\x1bXy/n\n\x1b\\"],
    ["PM", "\x1b^y/n\n\x1b\\"],
    ["APC", "\x1b_y/n\n\x1b\\"],
  ])("holds nothing of a %s, even one cut across writes", (_, sequence) => {
    const screen = screenWith("a", 10, 1);
    for (const character of `${sequence}b`) screen.write(character);
    expect([screen.text(), screen.evicted, screen.repainted]).toEqual(["ab", 0, false]);
  });

  test("keeps exactly 512 lines of scrollback", () => {
    const screen = screenWith(numbered(3000));
    expect(screen.text().split("\n")).toEqual(numbered(3000).split("\r\n").slice(-517));
    expect(screen.evicted).toBe(2995);
  });

  test("has no scrollback on the alternate screen, or after it is erased", () => {
    const screen = screenWith(`${numbered(7)}\x1b[?1049h\x1b[Hpager`);
    expect(screen.text()).toBe("pager");
    screen.write("\x1b[?1049l");
    expect(screen.text()).toContain("line 0");
    screen.write("\x1b[3J");
    expect(screen.text()).toBe(screen.visibleText());
  });

  test("follows Ghostty on bare line feeds and combining marks", () => {
    expect(screenWith("e\u0301x\ny").text()).toBe("e\u0301x\n  y");
  });
});

describe("anchors", () => {
  test("tell apart two rows that show the same y/n", () => {
    const screen = screenWith("Save? y/n\r\nQuit? y/n");
    const { text, anchors } = screen.render();
    const first = anchors.rowAt(text.indexOf("y/n"));
    const second = anchors.rowAt(text.lastIndexOf("y/n"));
    expect([first, second]).toEqual([idOf(screen, "Save"), idOf(screen, "Quit")]);
    expect(screen.uniqueRowShowing("y/n")).toBeNull();
    expect(screen.visibleRowOf("y/n")).toEqual({ index: 1, line: "Quit? y/n" });

    screen.write("\x1b[1H\x1b[2K");
    expect([screen.rowShows(first, "y/n"), screen.rowShows(second, "y/n")]).toEqual([false, true]);
    expect(screen.uniqueRowShowing("y/n")).toEqual({ id: second, line: "Quit? y/n" });
  });

  test("take string indices, and give a line end to the line before it", () => {
    const screen = screenWith("👍日é\r\nb");
    const { anchors } = screen.render();
    const [first, second] = [idOf(screen, "é"), idOf(screen, "b")];
    expect([0, 3, 4, 5].map(anchors.rowAt)).toEqual([first, first, first, second]);
    expect([-1, 6, 1.5, Number.NaN].map(anchors.rowAt)).toEqual([null, null, null, null]);
  });

  test("give a wrapped line the id of its first row", () => {
    const screen = screenWith("Really", 10);
    const id = idOf(screen, "Really");
    screen.write(" delete it? y/n");
    const { text, anchors } = screen.render();
    expect(anchors.rowAt(text.indexOf("y/n"))).toBe(id);
    expect(screen.rowShows(id, "delete it? y/n")).toBe(true);
  });

  test("name rows in the scrollback, and stay as they were made", () => {
    const screen = screenWith("ask");
    const id = idOf(screen, "ask");
    const early = screen.render().anchors;
    screen.write(`\r\n${numbered(400)}`);
    expect(screen.render().anchors.rowAt(0)).toBe(id);
    screen.write(`\r\n${numbered(5000)}`);
    expect(screen.render().anchors.rowAt(0)).not.toBe(id);
    expect([early.rowAt(2), early.rowAt(3), early.visibleStart()]).toEqual([id, null, 0]);
  });

  test.each([
    ["no scrollback", "a\r\nb", 0],
    ["scrollback", "a\r\nb\r\nc\r\nd", 4],
    ["a line that is half on the grid", "aaaabbbbcc", 4],
    ["a blank grid", "a\r\nb\r\n\r\n", 3],
  ])("say where the grid begins, with %s", (_, output, start) => {
    const screen = screenWith(output, 4, 2);
    const { text, anchors } = screen.render();
    expect(anchors.visibleStart()).toBe(start);
    expect(text.slice(start)).toBe(screen.visibleText());
  });
});

describe("rows", () => {
  test("rowShows needs both the row and the text", () => {
    const screen = screenWith("Go on? y/n");
    const id = idOf(screen, "y/n");
    expect(screen.rowShows(id, "y/n")).toBe(true);
    screen.write("\rWorking...\r\nGo on? y/n");
    expect(screen.rowShows(id, "y/n")).toBe(false);
    expect(screen.rowState(id)).toEqual({ present: true, blank: false });
  });

  test.each([0, null, 1e9])("the id %s names no row", (id) => {
    const screen = screenWith("a");
    expect(screen.rowShows(id, "a")).toBe(false);
    expect(screen.rowState(id)).toEqual({ present: false, blank: false });
  });

  test("lines are found on the grid alone, across wraps, and never by empty text", () => {
    const screen = screenWith("old\r\ntop\r\nProceed with it?\r\n", 10, 4);
    expect(screen.visibleRowOf("with it")).toEqual({ index: 1, line: "Proceed with it?" });
    for (const text of ["old", "absent", ""]) {
      expect([screen.visibleRowOf(text), screen.uniqueRowShowing(text)]).toEqual([null, null]);
    }
    expect(screen.rowShows(idOf(screen, "top"), "")).toBe(false);
    const lines = [-1, 0, 1, 1.5, 2, 3, 4].map((index) => screen.visibleRowLine(index));
    expect(lines).toEqual(["", "top", "Proceed with it?", "", "th it?", "", ""]);
  });

  test("cursorLine is the whole line, from any of its rows", () => {
    const screen = screenWith("top\r\nProceed with it? \x1b[?25l", 10);
    expect(screen.cursorLine()).toBe("Proceed with it?");
    screen.write("\x1b[A");
    expect(screen.cursorLine()).toBe("Proceed with it?");
    screen.write("\x1b[5H");
    expect(screen.cursorLine()).toBe("");
  });
});

describe("arguments", () => {
  test.each([
    [0, -3, 2, 1],
    [undefined, Number.NaN, 2, 1],
    [80.9, 24.9, 80, 24],
    [1e6, 24, 1000, 24],
    [80, Number.POSITIVE_INFINITY, 80, 500],
  ])("the size %s by %s is clamped", (columns, rows, width, height) => {
    const made = new TrackedScreen(columns, rows);
    const resized = screenWith("");
    resized.resize(columns, rows);
    expect([made.size(), resized.size()]).toEqual([0, 1].map(() => ({ width, height })));
    made.close();
  });

  test("the limits are constants", () => {
    expect({ ...TrackedScreen }).toEqual({
      MIN_WIDTH: 2,
      MIN_HEIGHT: 1,
      MAX_WIDTH: 1000,
      MAX_HEIGHT: 500,
      MAX_SCROLLBACK: 512,
    });
  });

  test("a wrong type is an error", () => {
    const screen = screenWith("a");
    expect(() => new TrackedScreen("80", 24)).toThrow('width must be a number, not "80"');
    expect(() => screen.visibleRowOf(/a/)).toThrow("must be a string, not /a/");
    expect(() => screen.rowShows(1)).toThrow("must be a string, not undefined");
    expect(() => screen.rowState("1")).toThrow('A row id must be a number, not "1"');
    expect(() => screen.write(1)).toThrow("write takes a string or a Uint8Array");
  });

  test("a closed screen refuses to be read or written", () => {
    const screen = screenWith("a\x1b[?1049h");
    screen.visibleText();
    screen.close();
    for (const use of ["text", "visibleText", "cursorLine", "size"]) {
      expect(() => screen[use]()).toThrow("closed");
    }
    expect(() => screen.rowState(1)).toThrow("closed");
    expect(() => screen.write("b")).toThrow("closed");
  });
});
