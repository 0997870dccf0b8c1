import { expect, test } from "vitest";
import { recorded } from "../recording/dump.support.js";
import { Redactor } from "./redactor.js";
import { ScreenMasker } from "./screen-masker.js";
import { leaks, linesOf, noise } from "./secrets.support.js";

test.each([
  ["kept", undefined, 2],
  ["too large to keep", 500, 3],
])("a secret that is named later is masked where the text is %s", async (_, room, expected) => {
  const secret = noise(20);
  const { snapshots } = recorded([...`${secret}\r\n\r\nTOKEN=${secret}`], { columns: 40 });
  let readings = 0;
  const masker = new ScreenMasker(await Redactor.create(), () => {
    readings++;
    return snapshots;
  });
  masker.learn(room);
  const screens = [...masker.masked()].map(linesOf);
  expect(leaks(screens.join(), secret)).toEqual([]);
  expect([screens[2][0], readings]).toEqual(["[*]", expected]);
});
