import { expect, test } from "vitest";
import { Session } from "../index.js";
import { judged, press } from "./output/output.support.js";

const options = { checks: { stackTrace: true }, columns: 80 };

test.each([
  ["Node stack trace", "Error: boom\n    at main (/app/cli.js:3:9)"],
  ["Node stack trace", "Error: boom\n\x1b[90m    at node:internal/main/run:28:49\x1b[39m"],
  ["Node stack trace", "Error: boom\n    at async file:///app/cli.mjs:3:9"],
  ["Node stack trace", "Error: boom\n    at run (C:\\app\\cli.js:3:9)"],
  ["Node stack trace", " ERROR  boom\n - App (src/app.tsx:12:5)"],
  ["warning of Node's", "(node:12) [DEP0040] DeprecationWarning: punycode is deprecated"],
  ["Python traceback", 'Traceback (most recent call last):\n  File "a.py", line 1'],
  ["Python traceback", "╭──── Traceback (most recent call last) ────╮"],
  ["warning of Python's", "/app/a.py:3: DeprecationWarning: old"],
  ["Go stack trace", "panic: boom\n\ngoroutine 1 [running]:\nmain.main()"],
  ["Rust panic", "thread 'main' panicked at src/main.rs:2:5:\nboom"],
  ["Java stack trace", "java.lang.Error: boom\n\tat app.Main.main(Main.java:4)"],
])("a %s that is painted over at once: %j", async (what, trace) => {
  const problems = await judged(options, press("a"), `${trace}\n\x1b[2J\x1b[HAll is well`);
  expect(problems).toMatchObject([
    { check: "stackTrace", message: expect.stringContaining(what), input: 'press("a")' },
  ]);
  expect(problems[0].lines.join()).not.toContain("All is well");
  expect(problems[0].marks).not.toEqual([]);
});

test.each([
  "  at 12:30:45",
  "- lunch at 12:30:45",
  "- src/app.ts:12:5",
  "src/app.ts:12:5: error: no such name",
  "Warning: the disk is nearly full",
  "Error: no such file",
])("%j is none", async (output) => {
  expect(await judged(options, output)).toEqual([]);
});

const FRAMES = ["Shop (file:///shop.mjs:70:22)", "run (/a/b.js:3:9)", "main (/a/c.js:4:1)"];

test.each([
  [FRAMES.join("\n"), "Node stack trace"],
  ["╭╮\n╰╯\nZeroDivisionError: division by zero", "Python traceback"],
  ["(a.ts:1:2)\n(b.ts:3:4)\n(c.ts:5:6)", undefined],
  [Array(3).fill(FRAMES[0]).join("\n"), undefined],
  ["╭╮\n╰╯\nError: no such file", undefined],
])("%j, which the program wraps to fit two columns, is a %s", async (text, what) => {
  const problems = await judged({ ...options, columns: 2 }, text.replace(/.{1,2}/g, "$&\n"));
  expect(problems.map(({ message }) => message)).toEqual(
    what ? [expect.stringContaining(what)] : [],
  );
});

test.each([
  [undefined, "console.error(new Error('boom'))", /screen showed a Node stack trace/],
  ["pipe", "console.error(new Error('boom'))", /Stderr holds a Node stack trace/],
  ["pipe", "process.emitWarning('old')", /Stderr holds a warning of Node's/],
])("Node itself, with stderr %s: %s", async (stderr, code, message) => {
  const command = [process.execPath, "-e", code];
  const spec = Session.open({ ...options, command, stderr }, (session) => session.waitForExit());
  await expect(spec).rejects.toThrow(message);
});
