import { describe, expect, test } from "vitest";
import { Color, defaultPaletteEntry } from "../model/index.js";
import { Capabilities, Emulator, probeCapabilities } from "./index.js";
import { contentsOf, emulatorWith, latin1 } from "./streams.support.js";

function answer(query, options = {}) {
  let replies = "";
  emulatorWith(query, {
    ...options,
    onReply: (bytes) => {
      replies += latin1(bytes);
    },
  }).close();
  return replies;
}

describe("the profile", () => {
  test.each([
    ["\x1b[c", "\x1b[?62;22;52c"],
    ["\x1b[>c", "\x1b[>1;10;0c"],
    ["\x1b[>q", "\x1bP>|ghostty 1.3.2\x1b\\"],
    ["\x1b[3;7H\x1b[6n", "\x1b[3;7R"],
    ["\x1b]10;?\x07", "\x1b]10;rgb:ffff/ffff/ffff\x07"],
    ["\x1b]11;?\x1b\\", "\x1b]11;rgb:2828/2c2c/3434\x1b\\"],
    ["\x1b]12;?\x07", "\x1b]12;rgb:ffff/ffff/ffff\x07"],
    ["\x1b]10;#102030\x07\x1b]12;?\x07", "\x1b]12;rgb:1010/2020/3030\x07"],
    ["\x1b[14t\x1b[16t\x1b[18t", "\x1b[4;480;800t\x1b[6;20;10t\x1b[8;24;80t"],
    ["\x1b[?2048h", "\x1b[48;24;80;480;800t"],
    ["\x1b[?996n", "\x1b[?997;1n"],
    ["\x1bP+q544e\x1b\\", "\x1bP1+r544E=787465726D2D67686F73747479\x1b\\"],
    ["\x1bc\x1b[?2027$p", "\x1b[?2027;1$y"],
  ])("answers %j", (query, reply) => expect(answer(query)).toBe(reply));

  test("the light theme says that it is light", () => {
    expect(answer("\x1b[?996n\x1b]11;?\x07", { theme: "light" })).toBe(
      "\x1b[?997;2n\x1b]11;rgb:ffff/ffff/ffff\x07",
    );
  });

  test("a theme's palette resolves cells, until the program changes it", () => {
    using emulator = emulatorWith("\x1b[31mx", { theme: { palette: { 1: "#F00" } } });
    expect(emulator.screen.cell(0, 0).foreground).toEqual(new Color(255, 0, 0));
    emulator.write("\x1b]4;1;#010203\x07");
    expect(emulator.screen.cell(0, 0).foreground).toEqual(new Color(1, 2, 3));
  });

  test("the model's default palette is Ghostty's", () => {
    using emulator = new Emulator();
    expect(Array.from({ length: 256 }, (_, index) => defaultPaletteEntry(index))).toEqual(
      emulator.native.palette,
    );
  });

  test.each(["GHOSTTY", "XTERM"])("probing a terminal pinned to %s finds that profile", (name) => {
    expect(probeCapabilities({ capabilities: Capabilities[name] })).toEqual(Capabilities[name]);
  });

  test("a resize is reported in band when the program asked", () => {
    const replies = [];
    using emulator = emulatorWith("\x1b[?2048h", {
      onReply: (bytes) => replies.push(latin1(bytes)),
    });
    emulator.resize(100, 30);
    expect(replies.at(-1)).toBe("\x1b[48;30;100;600;1000t");
  });
});

test("title, directory, bell, clipboard and modes are readable", () => {
  using emulator = emulatorWith(
    "\x1b]2;héllo\x07\x1b]7;file://host/srv\x07\x07\x07\x1b]52;c;Y29waWVk\x07\x1b]52;p;eA==\x07",
  );
  expect([emulator.title, emulator.workingDirectory, emulator.bells]).toEqual([
    "héllo",
    "file://host/srv",
    2,
  ]);
  expect(emulator.clipboardWrites).toEqual([
    { location: "clipboard", text: "copied" },
    { location: "primary", text: "x" },
  ]);
  emulator.write("\x1b[?1049;1;1002;2004h\x1b[>4;2m\x1b[>5u\x1b[?25l");
  expect(emulator.modes).toMatchObject({
    alternateScreen: true,
    applicationCursor: true,
    mouse: "drag",
    bracketedPaste: true,
    modifyOtherKeys: true,
    kittyKeyboard: 5,
    cursorVisible: false,
    focusEvents: false,
  });
  emulator.write("\x1b[?1000l");
  expect(emulator.modes.mouse).toBe("off");
});

describe("snapshots", () => {
  test("hold rich text, and count the cursor's row from the end", () => {
    using emulator = emulatorWith(
      "plain 日本\r\n\x1b[1;31mred\x1b[0m \x1b[48;2;1;2;3mx\x1b[0m  \r\nlast\x1b[2;3H",
    );
    expect(emulator.snapshot()).toMatchObject({
      lines: ["plain 日本", [{ t: "red", fg: 1, b: true }, " ", { t: "x", bg: "#010203" }], "last"],
      cursor: { x: 2, y: 1, visible: true },
      cols: 80,
      rows: 24,
      alternate: false,
      linesOffset: 0,
    });
  });

  test("lose their offset once after a resize, and then count from 0", () => {
    using emulator = emulatorWith("x\r\n".repeat(50), { rows: 4, scrollback: 2 });
    expect(emulator.snapshot().linesOffset).toBe(45);
    emulator.resize(80, 4);
    expect(emulator.snapshot().linesOffset).toBe(45);
    emulator.resize(60, 4);
    expect(emulator.snapshot().linesOffset).toBeNull();
    expect(emulator.snapshot().linesOffset).toBe(0);
    emulator.write("\n\n\n");
    expect(emulator.snapshot().linesOffset).toBe(3);
  });

  test("carry the offset through the alternate screen, and count from 0 after a resize there", () => {
    using emulator = emulatorWith(`${"x\r\n".repeat(50)}\x1b[?1049h\x1b[Hpager`, {
      rows: 4,
      scrollback: 2,
    });
    expect(emulator.snapshot()).toMatchObject({
      lines: ["pager"],
      alternate: true,
      linesOffset: 45,
    });
    emulator.resize(60, 4);
    expect(emulator.snapshot().linesOffset).toBeNull();
    emulator.write("\x1b[?1049l\n\n");
    expect(emulator.snapshot()).toMatchObject({ alternate: false, linesOffset: 2 });
  });

  test("count lines that scroll by repeats and scroll commands", () => {
    using emulator = emulatorWith(`x\x1b[65535b${"\x1b[4S".repeat(1000)}`, {
      columns: 2,
      rows: 4,
      scrollback: 3,
    });
    expect(emulator.snapshot().linesOffset).toBe(32768 - 4 + 4000 - 3);
  });

  test("with no scrollback, a taller screen brings nothing back", () => {
    using emulator = emulatorWith("a\r\nb\r\nc\r\nd", { rows: 2, scrollback: 0 });
    emulator.resize(80, 4);
    expect(emulator.screen.lines).toEqual(["c", "d", "", ""]);
  });
});

test.each([
  "\x1b[44m\x1b[2J",
  "\x1b[41ma\x1b[3Cb",
  "1\r\n2\r\n3\r\n4\r\n5\r\n",
  "1\r\n2\r\n3\r\n4\r\n5\x1b[H\x1b[2J",
  "\x1b]8;;https://example.com\x07wraps past the edge",
  "\x1b[2;3r\x1b[?6hx",
  "\x1b[?2027l👨‍👩‍👧",
  "❤️\x1b[?2027l\ufe0f",
  "a\x18\x7f\x9bb",
])("vt() reproduces %j, which Ghostty's formatter does not", (output) => {
  using original = emulatorWith(output, { columns: 10, rows: 4 });
  using copy = emulatorWith(original.vt(), { columns: 10, rows: 4 });
  expect(contentsOf(copy.screen)).toEqual(contentsOf(original.screen));
});

describe("changes that Ghostty does not mark", () => {
  test("a combining mark with clustering off", () => {
    using emulator = emulatorWith("\x1b[?2027le");
    expect(emulator.screen.line(0)).toBe("e");
    emulator.write("\u0301\x1b[?2027h");
    expect(emulator.screen.line(0)).toBe("e\u0301");
  });

  test("a wrap", () => {
    using emulator = emulatorWith("ab", { columns: 2 });
    expect(emulator.screen.wrapped(0)).toBe(false);
    emulator.write("c");
    expect(emulator.screen.wrapped(0)).toBe(true);
  });
});

describe("bad input", () => {
  test.each([
    [{ columns: 1 }, "columns must be a whole number from 2 to 1000, not 1"],
    [{ columns: 65616 }, "not 65616"],
    [{ rows: 501 }, "rows must be a whole number from 1 to 500"],
    [{ rows: 2.5 }, "not 2.5"],
    [{ rows: "24" }, 'not "24"'],
    [{ scrollback: -1 }, "scrollback must be"],
    [{ theme: "blue" }, 'theme must be "dark", "light"'],
    [{ colums: 3 }, 'Did you mean "columns"?'],
    [{ capabilities: { term: "vt100" } }, "capabilities.version is missing"],
  ])("%j is refused", (options, message) => expect(() => new Emulator(options)).toThrow(message));

  test("use after close throws, and cannot reach the next terminal", () => {
    const closed = emulatorWith("old");
    expect(closed.screen.text).toContain("old");
    closed.close();
    closed.close();
    using next = new Emulator();
    for (const use of [
      () => closed.write("x"),
      () => closed.write(""),
      () => closed.screen.text,
      () => closed.snapshot(),
      () => closed.encodeKey("a"),
      () => closed.resize(9, 9),
    ]) {
      expect(use).toThrow("closed");
    }
    expect(next.screen.text.trim()).toBe("");
  });

  test("a reused instance keeps nothing of its last terminal", () => {
    emulatorWith(
      "\x1b[44m\x1b[2Jold\x1b[?1h\x1b]4;1;#000\x07\x1b]2;title\x07\x1b]0;unterminated",
    ).close();
    using next = emulatorWith("new");
    expect(next.snapshot()).toEqual({
      lines: ["new"],
      cursor: { x: 3, y: 0, visible: true },
      cols: 80,
      rows: 24,
      alternate: false,
      linesOffset: 0,
      timestamp: expect.any(Number),
    });
  });

  test("a throwing listener loses no output and no later reply", () => {
    let calls = 0;
    using emulator = new Emulator({
      onReply: () => {
        throw new Error(`call ${++calls}`);
      },
    });
    for (let write = 0; write < 10; write++)
      expect(() => emulator.write("\x1b[c.\x1b[c")).toThrow(`call ${2 * write + 1}`);
    expect(emulator.screen.line(0)).toBe("..........");
  });

  test("a listener may write", () => {
    const emulator = new Emulator({ onReply: () => emulator.write("b") });
    emulator.write("\x1b[ca");
    expect(emulator.screen.line(0)).toBe("ab");
  });

  test("a string may end in the middle of a character", () => {
    using emulator = emulatorWith("\ud83d");
    emulator.write("\ude00");
    expect(emulator.screen.line(0)).toBe("😀");
  });

  test("half a wide character left by a shrink reads as a blank", () => {
    using emulator = emulatorWith("\x1b[?1049ha日本", { columns: 6 });
    emulator.resize(4, 24);
    expect(emulator.screen.row(0).map((cell) => cell.width)).toEqual([1, 2, 0, 1]);
  });

  test("a flood of repeats stays bounded, and gives up the offset rather than miscount", () => {
    using emulator = emulatorWith(`x${"\x1b[65535b".repeat(300)}`, { scrollback: 5 });
    expect(emulator.snapshot()).toMatchObject({ linesOffset: null, lines: { length: 29 } });
  });
});
