import { describe, expect, onTestFinished, test } from "vitest";
import { Capabilities, Emulator } from "./index.js";
import { chunked, latin1 } from "./streams.support.js";

function terminal(output, options = {}) {
  const replies = [];
  const emulator = new Emulator({ ...options, onReply: (bytes) => replies.push(latin1(bytes)) });
  onTestFinished(() => emulator.close());
  emulator.write(output);
  return { emulator, replies };
}

// The expected values are from the app's termio/stream_handler.zig, Termio.zig and Exec.zig.
describe("as the Ghostty app does", () => {
  test.each([
    ["\x1b[?1004h", ["\x1b[I"]],
    ["\x1b[?25;1004;2004h\x1b[5n\x1b[?1004h", ["\x1b[I", "\x1b[0n", "\x1b[I"]],
    ["\x1b[?1004h\x1b[?1004s\x1b[?1004l\x1b[?1004r", ["\x1b[I", "\x1b[I"]],
    ["\x1b[?1004h[?1004h\x1b[1004h\x1b[?11004h\x1b[?25h1004h\x1b[?1004l", ["\x1b[I"]],
    ["\x1b[?1004r", []],
  ])("%j is answered with %j, wherever it is cut", (output, expected) => {
    for (const size of [1, 2, 3, 5, 100]) {
      const { emulator, replies } = terminal("");
      for (const chunk of chunked(Buffer.from(output), [size])) emulator.write(chunk);
      expect(replies).toEqual(expected);
    }
  });

  test("mode 20 puts a line feed after each carriage return", () => {
    const { emulator } = terminal("\x1b[20h");
    const sent = () => [emulator.encodeKey("Enter"), emulator.encodePaste("é\n")].map(latin1);
    expect(sent()).toEqual(["\r\n", "Ã©\r\n"]);
    emulator.write("\x1b[20l");
    expect(sent()).toEqual(["\r", "Ã©\r"]);
  });

  test("DA3 gets no reply", () => expect(terminal("\x1b[=c").replies).toEqual([]));

  test("xterm's profile has none of these habits", () => {
    const { emulator, replies } = terminal("\x1b[?1004h\x1b[=c", {
      capabilities: Capabilities.XTERM,
    });
    expect(replies).toEqual(["\x1bP!|00000000\x1b\\"]);
    expect(emulator.cursorStyle.blinking).toBe(false);
  });
});

test.each([
  ["", "block", true],
  ["\x1b[?12l", "block", false],
  ["\x1b[2 q", "block", false],
  ["\x1b[3 q", "underline", true],
  ["\x1b[6 q", "bar", false],
  ["\x1b[6 q\x1b[0 q", "block", true],
  ["\x1b[4 q\x1bc", "block", true],
])("after %j the cursor is a %s, blinking: %s", (output, shape, blinking) => {
  const { emulator } = terminal("\x1b[5 q");
  expect(emulator.cursorStyle).toEqual({ shape: "bar", blinking: true });
  emulator.write(`\x1b[0 q${output}`);
  expect(emulator.cursorStyle).toEqual({ shape, blinking });
});

test.each([
  ["", null],
  ["\x1b]9;4;1;42\x07", { state: "normal", percent: 42 }],
  ["\x1b]9;4;2\x07", { state: "error", percent: null }],
  ["\x1b]9;4;3\x1b\\", { state: "indeterminate", percent: null }],
  ["\x1b]9;4;4;100\x07", { state: "paused", percent: 100 }],
  ["\x1b]9;4;1;42\x07\x1b]9;4;0\x07", null],
  ["\x1b]9;4;1;42\x07\x1bc", null],
])("the progress after %j is %j", (output, progress) => {
  expect(terminal(output).emulator.progress).toEqual(progress);
});

test("the last 100 notifications are kept", () => {
  const { emulator } = terminal("\x1b]9;Built\x07\x1b]777;notify;Tests;3 passé\x07");
  expect(emulator.notifications).toEqual([
    { title: "", body: "Built" },
    { title: "Tests", body: "3 passé" },
  ]);
  emulator.write("\x1b]9;again\x07".repeat(99));
  expect(emulator.notifications).toHaveLength(100);
  expect(emulator.notifications[0].title).toBe("Tests");
});

describe("setTheme", () => {
  test("reports only under mode 2031, and changes later answers", () => {
    const { emulator, replies } = terminal("");
    emulator.setTheme("light");
    emulator.write("\x1b[?996n\x1b]11;?\x07\x1b[?2031h");
    emulator.setTheme("dark");
    expect(replies).toEqual(["\x1b[?997;2n", "\x1b]11;rgb:ffff/ffff/ffff\x07", "\x1b[?997;1n"]);
  });

  test("replaces all of the old theme, and leaves what the program set", () => {
    const theme = { cursor: "#010101", palette: { 1: "#020202", 2: "#030303" } };
    const { emulator } = terminal("\x1b[31ma\x1b]4;2;#040404\x07\x1b]10;#050505\x07", { theme });
    expect(emulator.screen.cell(0, 0).foreground.hex).toBe("#020202");
    emulator.setTheme("light");
    expect(emulator.screen.cell(0, 0).foreground.hex).toBe("#cc6666");
    expect(emulator.snapshot().colors).toEqual({
      foreground: "#050505",
      background: "#ffffff",
      palette: { 2: "#040404" },
    });
  });
});

const press = { action: "press", button: "left", row: 0, column: 0 };

test.each([
  [
    () => new Emulator(120, 40),
    "Emulator takes an object such as { columns, rows, scrollback }, not 120",
  ],
  [() => new Emulator([120, 40]), "Emulator takes an object"],
  [() => new Emulator(null), "Emulator takes an object"],
  [() => new Emulator(new Map([["rows", 3]])), "Emulator takes an object"],
  [() => new Emulator({ onReply: "log" }), 'onReply must be a function, not "log"'],
  [() => new Emulator({ capabilities: "xterm" }), "capabilities must be a profile such as"],
  [(emulator) => emulator.setTheme(), "theme must be"],
  [(emulator) => emulator.encodeFocus("false"), 'must be true or false, not "false"'],
  [(emulator) => emulator.encodeFocus(), "must be true or false, not undefined"],
  [(emulator) => emulator.encodePaste(Buffer.from("a")), "must be a string"],
  [(emulator) => emulator.encodeKey("a", { action: "release" }), "A key action must be"],
  [(emulator) => emulator.encodeMouse("left"), "must be an object"],
  [
    (emulator) => emulator.encodeMouse({ ...press, modifiers: "Ctrl" }),
    "modifiers must be an array",
  ],
  [(emulator) => emulator.encodeMouse({ ...press, modifier: ["Ctrl"] }), 'mean "modifiers"?'],
])("wrong arguments: %s", (call, message) => {
  const { emulator } = terminal("");
  expect(() => call(emulator)).toThrow(TypeError);
  expect(() => call(emulator)).toThrow(message);
});
