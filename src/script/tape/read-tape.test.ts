// What each command means is as the command reference in VHS's README has it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../../files.support.js";
import { readTape } from "./read-tape.js";
import { scriptOf } from "./script.js";

function read(text, directory = scratchDirectory()) {
  writeFileSync(join(directory, "a.tape"), text);
  return readTape(join(directory, "a.tape"));
}

test.each([
  ['Type "a # b" # why', [{ type: "type", text: "a # b", keyTime: 50 }]],
  ["Type@.5 `A=\"b\" 'c' \\n`", [{ text: `A="b" 'c' \\n`, keyTime: 500 }]],
  ["Set TypingSpeed 0.1\nType hi Enter 2", [{ keyTime: 100 }, { keys: ["Enter", "Enter"] }]],
  ["Tab@500ms 2\nPageUp", [{ keys: ["Tab", "Tab"], keyTime: 500 }, { keys: ["PageUp"] }]],
  ["Ctrl+Alt+Shift+R Alt+. Ctrl+M", [{ keys: ["Ctrl+Alt+Shift+R"] }, {}, { keys: ["Enter"] }]],
  [
    "Sleep 0.5 Sleep 2 Sleep 100ms Sleep 1m",
    [500, 2000, 100, 60_000].map((milliseconds) => ({ milliseconds })),
  ],
  ["Wait", [{ scope: "line", pattern: />$/, timeout: 15_000 }]],
  ["Wait+Screen@10ms   /(?i)a #b\\/c/", [{ scope: "screen", pattern: /a #b\/c/i, timeout: 10 }]],
  ["Set WaitPattern /a b/\nSet WaitTimeout 2\nWait+Line", [{ pattern: /a b/, timeout: 2000 }]],
  [
    'Copy "a b"\nHide\nPaste\nShow',
    [{ type: "hide" }, { type: "paste", text: "a b" }, { type: "show" }],
  ],
  ["Screenshot /tmp/a/b.png", [{ type: "screenshot", path: "/tmp/a/b.png" }]],
  [
    "\ufeffUp\r\n\r\n  Down\r\n",
    [{ keys: ["Up"] }, { keys: ["Down"], position: { line: 3, column: 3 } }],
  ],
])("%j", (text, commands) => {
  expect(read(text).commands).toMatchObject(commands);
});

test("settings give the size, the colours and the environment", () => {
  const { options } = scriptOf(
    read(`Set Width 1000 Set Height 480 Set FontSize 20 Set Padding 0 Set LetterSpacing 0
      Set Theme { "purple": "#aa7ff0",
        "brightRed": "#F00", "background": "#29283b" }
      Env HELLO "big world" Up`),
  );
  expect(options).toMatchObject({
    columns: 83,
    rows: 20,
    theme: { background: "#29283b", palette: { 5: "#aa7ff0", 9: "#ff0000" } },
    environment: { HELLO: "big world" },
  });
});

test("what cannot be honoured is a warning that names it", () => {
  const tape = read(
    'Set LoopOffset 50%\nSet Theme "Nord"\nSet Shell nu\nUp\nSet Width 9\nScrollUp',
  );
  expect(tape.warnings.map((warning) => /a\.tape:(\d:\d: \w+ \w+)/.exec(warning)[1])).toEqual([
    "1:1: Set LoopOffset",
    "2:1: Set Theme",
    "3:1: Set Shell",
    "5:1: Set Width",
    "6:1: ScrollUp only",
  ]);
  expect(tape.settings.width).toBe(1200);
});

test("Source runs another tape, without its outputs, and refuses a circle", () => {
  const directory = scratchDirectory();
  const other = join(directory, "b.tape");
  writeFileSync(other, "Output b.gif\nSet Width 500\nUp");
  expect(read(`Source "${other}"\nDown`, directory)).toMatchObject({
    outputs: [],
    settings: { width: 500 },
    commands: [{ position: { file: other, line: 3 } }, { keys: ["Down"] }],
  });
  writeFileSync(other, `Source "${join(directory, "a.tape")}"`);
  expect(() => read(`Source "${other}"`, directory)).toThrow(
    /b\.tape:1:8: .* leads back to itself/,
  );
});

test.each([
  ["Up\nEntr", '2:1: there is no command "Entr". Did you mean "Enter"?'],
  ["Set Fontsize 3", '1:5: there is no setting "Fontsize". Did you mean "FontSize"?'],
  ['Type "hi', '1:6: this " is not closed'],
  ["Type “hi”", "1:6: this is a curly quote"],
  ["Type\nEnter", "1:1: Type needs text"],
  ["Sleep soon", "1:7: give a time"],
  ["Up 10001", "1:4: a count is at most 10000"],
  ["Wait /(/", "1:6: Invalid regular expression"],
  ["Ctrl+Nope", '1:1: Unknown key "Nope"'],
  ["Paste", "1:1: Paste needs a Copy"],
  ["Source none.tape", "1:8: none.tape: cannot read it"],
  ["# Later", "1:1: the tape does nothing"],
  ["Set Padding 600 Up", "1:1: its Width, Height, Padding and FontSize give a screen of 0x"],
])("%j is refused", (text, message) => {
  expect(() => scriptOf(read(text))).toThrow(`a.tape:${message}`);
});
