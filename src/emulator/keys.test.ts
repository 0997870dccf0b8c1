// Expected bytes are from xterm's "XTerm Control Sequences" and Kitty's "Comprehensive keyboard
// handling in terminals".
import { describe, expect, test } from "vitest";
import { Capabilities, keysForText } from "./index.js";
import { emulatorWith, latin1 } from "./streams.support.js";

function sent(modes, key, action = "press", options = {}) {
  using emulator = emulatorWith(modes, options);
  return Buffer.from(emulator.encodeKey(key, action)).toString();
}

const table = (modes, cases) =>
  test.each(Object.entries(cases))("%s", (key, bytes) => expect(sent(modes, key)).toBe(bytes));

describe("legacy", () => {
  table("", {
    a: "a",
    A: "A",
    "Shift+a": "A",
    "!": "!",
    "Shift+1": "!",
    "+": "+",
    é: "é",
    É: "É",
    ß: "ß",
    日: "日",
    "👨‍👩‍👧": "👨‍👩‍👧",
    Space: " ",
    Enter: "\r",
    Tab: "\t",
    Backspace: "\x7f",
    Escape: "\x1b",
    "Shift+Tab": "\x1b[Z",
    Up: "\x1b[A",
    Down: "\x1b[B",
    Right: "\x1b[C",
    Left: "\x1b[D",
    Home: "\x1b[H",
    End: "\x1b[F",
    Begin: "\x1b[E",
    Insert: "\x1b[2~",
    Delete: "\x1b[3~",
    PageUp: "\x1b[5~",
    PageDown: "\x1b[6~",
    F1: "\x1bOP",
    F4: "\x1bOS",
    F5: "\x1b[15~",
    F6: "\x1b[17~",
    F11: "\x1b[23~",
    F12: "\x1b[24~",
    "Shift+Up": "\x1b[1;2A",
    "Alt+Up": "\x1b[1;3A",
    "Ctrl+Left": "\x1b[1;5D",
    "shift+CTRL+left": "\x1b[1;6D",
    "Ctrl+Delete": "\x1b[3;5~",
    "Shift+F1": "\x1b[1;2P",
    "Ctrl+F5": "\x1b[15;5~",
    "Ctrl+c": "\x03",
    "Ctrl+C": "\x03",
    "Ctrl+Space": "\0",
    "Ctrl+\\": "\x1c",
    "Ctrl+]": "\x1d",
    "Ctrl+^": "\x1e",
    "Ctrl+_": "\x1f",
    "Ctrl+/": "\x1f",
    "Ctrl+?": "\x7f",
    "Alt+x": "\x1bx",
    "Alt+X": "\x1bX",
    "Alt+<": "\x1b<",
    "Alt++": "\x1b+",
    "Ctrl+Alt+a": "\x1b\x01",
    "Alt+Enter": "\x1b\r",
    "Alt+Backspace": "\x1b\x7f",
    Keypad5: "5",
    Numpad5: "5",
    KeypadAdd: "+",
    KeypadEnter: "\r",
    Esc: "\x1b",
    Return: "\r",
    ArrowUp: "\x1b[A",
    "Control+a": "\x01",
    "Meta+f": "\x1bf",
  });
});

describe("application cursor keys", () => {
  table("\x1b[?1h", {
    Up: "\x1bOA",
    Left: "\x1bOD",
    Home: "\x1bOH",
    End: "\x1bOF",
    "Ctrl+Up": "\x1b[1;5A",
  });
});

describe("application keypad", () => {
  table("\x1b=\x1b[?1035l", {
    Keypad0: "\x1bOp",
    Keypad9: "\x1bOy",
    KeypadEnter: "\x1bOM",
    KeypadAdd: "\x1bOk",
  });
});

describe("modifyOtherKeys", () => {
  table("\x1b[>4;2m", {
    a: "a",
    "Alt+a": "\x1b[27;3;97~",
    "Ctrl+Shift+h": "\x1b[27;6;72~",
    "Ctrl+,": "\x1b[27;5;44~",
    "Ctrl+Enter": "\x1b[27;5;13~",
    "Ctrl+Tab": "\x1b[27;5;9~",
    "Alt+Tab": "\x1b[27;3;9~",
  });
});

describe("Kitty, disambiguated", () => {
  table("\x1b[>1u", {
    a: "a",
    A: "A",
    Enter: "\r",
    Escape: "\x1b[27u",
    "Ctrl+c": "\x1b[99;5u",
    "Ctrl+i": "\x1b[105;5u",
    "Alt+[": "\x1b[91;3u",
    "Ctrl+Shift+a": "\x1b[97;6u",
    "Ctrl++": "\x1b[61;6u",
    "Shift+Enter": "\x1b[13;2u",
    "Super+a": "\x1b[97;9u",
    "Shift+Tab": "\x1b[9;2u",
    Up: "\x1b[A",
    F3: "\x1b[13~",
    F13: "\x1b[57376u",
    F20: "\x1b[57383u",
    KeypadEnter: "\x1b[57414u",
  });

  test("every punctuation chord names its unshifted key, and carries Shift as on a US keyboard", () => {
    for (const [base, shifted] of [
      "`~",
      "1!",
      "2@",
      "3#",
      "4$",
      "5%",
      "6^",
      "7&",
      "8*",
      "9(",
      "0)",
      "-_",
      "=+",
      "[{",
      "]}",
      "\\|",
      ";:",
      "'\"",
      ",<",
      ".>",
      "/?",
    ]) {
      expect(sent("\x1b[>1u", `Ctrl+${base}`)).toBe(`\x1b[${base.charCodeAt(0)};5u`);
      expect(sent("\x1b[>1u", `Ctrl+${shifted}`)).toBe(`\x1b[${base.charCodeAt(0)};6u`);
    }
  });
});

describe("Kitty, all keys with alternates and text", () => {
  table("\x1b[>29u", {
    a: "\x1b[97;;97u",
    A: "\x1b[97:65;2;65u",
    "!": "\x1b[49:33;2;33u",
    Enter: "\x1b[13u",
  });
});

test("a release is sent only when the program asked for event types", () => {
  expect(sent("\x1b[>3u", "a", "release")).toBe("\x1b[97;1:3u");
  expect(sent("\x1b[>3u", "Up", "repeat")).toBe("\x1b[1;1:2A");
  expect(sent("\x1b[>1u", "a", "release")).toBe("");
  expect(sent("", "a", "release")).toBe("");
});

test("an xterm ignores a request for the Kitty protocol", () => {
  expect(sent("\x1b[>1u", "Escape", "press", { capabilities: Capabilities.XTERM })).toBe("\x1b");
});

test.each([
  ["Entr", 'Did you mean "Enter"?'],
  ["Ctrl+Lfet", 'Unknown key "Lfet" in "Ctrl+Lfet". Did you mean "Left"?'],
  ["Crtl+c", 'Unknown modifier "Crtl" in "Crtl+c". Did you mean "Ctrl"?'],
  ["C-c", 'Did you mean "Ctrl+c"?'],
  ["^C", 'Did you mean "Ctrl+C"?'],
  [["Up"], "not as an array"],
  ["Ctrl+", "Unknown key"],
  ["some words to type", "use type()"],
  ["constructor", "Unknown key"],
  ["", "A key is a name"],
])("the key %j is refused", (key, message) => {
  expect(() => sent("", key)).toThrow(message);
});

test("text becomes a key for each character", () => {
  expect(keysForText("a+ é\r\n👨‍👩‍👧\t\x03\n")).toEqual([
    "a",
    "+",
    " ",
    "é",
    "Enter",
    "👨‍👩‍👧",
    "Tab",
    "Ctrl+c",
    "Enter",
  ]);
});

test.each([
  ["", { action: "press", button: "left" }, ""],
  ["\x1b[?1000h", { action: "press", button: "left" }, "\x1b[M %#"],
  ["\x1b[?1000h", { action: "release", button: "left" }, "\x1b[M#%#"],
  ["\x1b[?1000;1006h", { action: "release", button: "right" }, "\x1b[<2;5;3m"],
  [
    "\x1b[?1000;1006h",
    { action: "press", button: "wheel-down", modifiers: ["Ctrl"] },
    "\x1b[<81;5;3M",
  ],
  ["\x1b[?1000;1006h", { action: "move", button: "left" }, ""],
  ["\x1b[?1002;1006h", { action: "move", button: "left" }, "\x1b[<32;5;3M"],
  ["\x1b[?1003;1006h", { action: "move" }, "\x1b[<35;5;3M"],
])("after %j the mouse event %j sends %j", (modes, event, bytes) => {
  using emulator = emulatorWith(modes);
  expect(latin1(emulator.encodeMouse({ ...event, row: 2, column: 4 }))).toBe(bytes);
});

test("paste and focus follow their modes", () => {
  using emulator = emulatorWith("");
  expect(latin1(emulator.encodePaste("a\nb"))).toBe("a\rb");
  expect(latin1(emulator.encodeFocus(true))).toBe("");
  emulator.write("\x1b[?2004;1004h");
  expect(latin1(emulator.encodePaste("a\nb"))).toBe("\x1b[200~a\nb\x1b[201~");
  expect(latin1(emulator.encodePaste("\x1b[201~"))).toBe("\x1b[200~ [201~\x1b[201~");
  expect(latin1(emulator.encodeFocus(true)) + latin1(emulator.encodeFocus(false))).toBe(
    "\x1b[I\x1b[O",
  );
});
