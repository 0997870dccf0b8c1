// Expected bytes are from the tests of Ghostty's key encoder and from Kitty's "Comprehensive
// keyboard handling in terminals". The places of the characters are those of XKB's layouts.
import { expect, test } from "vitest";
import { Emulator } from "./index.js";
import { emulatorWith } from "./streams.support.js";

const text = (bytes) => Buffer.from(bytes).toString();
const withFlags = (flags, keyboard) => emulatorWith(`\x1b[>${flags}u`, { keyboard });

test.each([
  [{}, 0, "Ctrl+с", "\x03"],
  [{}, 0, "Ctrl+Alt+с", "\x1b\x03"],
  [{}, 5, "Ctrl+с", "\x1b[1089::99;5u"],
  [{}, 5, "Ctrl+ö", "\x1b[246::59;5u"],
  [{}, 5, "Ctrl+ő", "\x1b[337;5u"],
  [{ layout: "ru" }, 0, "Ctrl+c", "\x03"],
  [{ layout: "ru" }, 5, "Ctrl+c", "\x1b[1089::99;5u"],
  [{ layout: "ru" }, 1, "Ctrl+C", "\x1b[1089;5u"],
  [{ layout: "ru" }, 0, "c", "c"],
  [{ layout: "ru" }, 29, "ж", "\x1b[1078::59;;1078u"],
  [{ layout: "ru" }, 29, "Ж", "\x1b[1078:1046:59;2;1046u"],
  [{ layout: "ru", capsLock: true }, 29, "ж", "\x1b[1078::59;65;1046u"],
  [{ layout: "de" }, 0, "Ctrl+z", "\x1a"],
  [{ layout: "de" }, 5, "Ctrl+z", "\x1b[122::121;5u"],
  [{ layout: "de" }, 5, "Ctrl+/", "\x1b[55:47;6u"],
  [{ layout: "de" }, 25, "@", "\x1b[113;;64u"],
  [{ layout: "de" }, 0, "Shift+2", '"'],
  [{ layout: "fr" }, 5, "Ctrl+a", "\x1b[97::113;5u"],
  [{ layout: "fr" }, 25, "1", "\x1b[38;2;49u"],
  [{ numLock: true }, 1, "Ctrl+e", "\x1b[101;133u"],
  [{ numLock: true }, 1, "Up", "\x1b[1;129A"],
  [{ numLock: true }, 1, "e", "e"],
  [{ numLock: true }, 0, "Ctrl+e", "\x05"],
  [{ capsLock: true }, 1, "Ctrl+e", "\x1b[101;69u"],
  [{ capsLock: true }, 0, "Ctrl+c", "\x03"],
  [{ capsLock: true }, 0, "q", "Q"],
  [{ capsLock: true }, 0, "Q", "q"],
  [{ capsLock: true }, 0, "1", "1"],
])("with %j and Kitty flags %i, %s", (keyboard, flags, key, bytes) => {
  using emulator = withFlags(flags, keyboard);
  expect(text(emulator.encodeKey(key))).toBe(bytes);
});

test.each([undefined, "us", "de", "fr", "ru"])("any text arrives as it is under %s", (layout) => {
  const ascii = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
  const characters = [...ascii, ..."äÖßẞéÉçùµ§°€£²¤ёЁжЖ№ıİǅ日"];
  for (const flags of [0, 1]) {
    using emulator = withFlags(flags, { layout, numLock: true });
    expect(characters.map((key) => text(emulator.encodeKey(key)))).toEqual(characters);
  }
});

test("a held key repeats, and a held modifier applies until it comes up", () => {
  using emulator = withFlags(11);
  const move = (name, down) => text(emulator.moveKey(name, down));
  expect([move("w", true), move("w", true), move("w", false)]).toEqual([
    "\x1b[119u",
    "\x1b[119;1:2u",
    "\x1b[119;1:3u",
  ]);
  expect(move("Ctrl", true)).toBe("\x1b[57442;5u");
  expect(text(emulator.encodeKey("a"))).toBe("\x1b[97;5u");
  expect(move("Control", false)).toBe("\x1b[57442;1:3u");
  expect(text(emulator.encodeKey("a"))).toBe("\x1b[97u");
  expect(() => move("w", false)).toThrow('"w" is not down');
});

test("an unknown layout is refused, with those that there are", () => {
  expect(() => new Emulator({ keyboard: { layout: "dvorak" } })).toThrow(/"us", "de", "fr", "ru"/);
});
