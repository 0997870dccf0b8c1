// The ratios are WCAG 2's: #777777 on white has 4.48, and #cccccc has 1.61.
import { expect, test } from "vitest";
import { judged, press } from "./output/output.support.js";

const light = { checks: { contrast: true }, theme: "light" };
const dark = { checks: { contrast: true } };

test.each([
  ["white", light, "\x1b[37m"],
  ["bright white", light, "\x1b[97m"],
  ["pale yellow", light, "\x1b[38;2;255;255;153m"],
  ["black", dark, "\x1b[30m"],
  ["a background alone", light, "\x1b[40m"],
  ["inverse yellow", light, "\x1b[7;93m"],
  ["faint white", light, "\x1b[2;97m"],
])("%s cannot be read", async (_, options, style) => {
  expect(await judged(options, "ok ", press("a"), `${style}Save now`, press("b"))).toMatchObject([
    { check: "contrast", input: 'press("a")', marks: [{ row: 0, from: 3, to: 11 }] },
  ]);
});

test.each([
  ["the default colour", light, "Save"],
  ["green and blue", light, "\x1b[32mSave \x1b[34mnow"],
  ["white on a background of its own", light, "\x1b[97;40mSave"],
  ["a pale border", light, "\x1b[37m┌────┐"],
  ["a faint hint", light, "\x1b[2;34mpress q"],
  ["a picture of blocks", dark, "\x1b[31;41m▀▀▀▀"],
  ["a bracket as padding", dark, "\x1b[32;42m[\x1b[30mMain"],
  ["concealed text", dark, "\x1b[8;30msecret"],
  ["text that is painted over at once", light, "\x1b[97mSave\r\x1b[mSave"],
])("%s is no problem", async (_, options, output) => {
  expect(await judged(options, output)).toEqual([]);
});

test("the ratio is stated, and can be set", async () => {
  const grey = (level) => `\x1b[38;2;${level};${level};${level}mSave`;
  const strict = (ratio) => ({ ...light, checks: { contrast: { ratio } } });
  expect(await judged(light, grey(0xcc))).toMatchObject([
    { message: '"Save" is #cccccc on #ffffff, a contrast of 1.6 where 1.75 is needed' },
  ]);
  expect(await judged(strict(4.5), grey(0x77))).toHaveLength(1);
  expect(await judged(strict(4.4), grey(0x77))).toEqual([]);
});

test("text is judged again when the theme changes under it", async () => {
  const toLight = (session) => session.setTheme("light");
  expect(await judged(dark, "\x1b[97mSave", toLight)).toMatchObject([
    { input: 'setTheme("light")' },
  ]);
});
