import { expect, test } from "vitest";
import { record } from "./demo.support.js";

const DEMO = {
  shell: "bash",
  workspace: {},
  typingSpeed: 100,
  theme: "ink",
  steps: [
    "hide",
    { run: 'a() { sleep "$PAUSE"; echo done; }; clear' },
    { sleep: "9s" },
    "show",
    { type: "a\n" },
    { expect: { regex: "^done" } },
    { sleep: "600s" },
    "hide",
    { run: "echo unseen" },
  ],
};

test("a demo runs on its own clock, with its keys, and without its hidden steps", async () => {
  const [quick, slow] = await Promise.all(["0", "0.3"].map((PAUSE) => record(DEMO, [], { PAUSE })));
  expect(quick.frames).toEqual([
    [0, "$"],
    [100, "$ a"],
    [200, "$ a\ndone\n$"],
    [600_200, "$ a\ndone\n$"],
  ]);
  expect(quick.keys).toEqual([
    [100, "a"],
    [200, "\r"],
  ]);
  expect(quick.recording.header.theme.background).toBe("#123456");
  expect(quick.bytes).toBe(slow.bytes);
});
