import { expect, test } from "vitest";
import { symptomsOf } from "./symptoms.js";

const PYTHON = `Traceback (most recent call last):
  File "/home/me/app.py", line 9, in <module>
  File "/home/me/app.py", line 41, in draw
  File "/usr/lib/python3.11/statistics.py", line 432, in mean
ZeroDivisionError: division by zero`;
const NODE = `RangeError: Invalid count value: -3
    at String.repeat (<anonymous>)
    at rule (file:///app/shop.mjs:12:7)
    at main (file:///app/shop.mjs:30:1)`;
const RUST = "thread 'main' panicked at src/ui.rs:88:5:\nattempt to subtract with overflow";

function judged(
  checks,
  { code = null, signal = null, key = "x", sent = key, printed = "", before = [] },
) {
  const problems = checks.map((check) => ({ check, message: "a message" }));
  const exit = code === null && !signal ? null : { code, signal };
  const evidence = { exit, steps: [...before, { press: key }], sent, printed: () => printed };
  return symptomsOf(problems, { ...evidence, saidSomething: () => printed !== "" }).map(
    ({ check, cause }) => `${check}: ${cause}`,
  );
}

test.each([
  [PYTHON, "ZeroDivisionError at app.py:41"],
  [NODE, "RangeError at shop.mjs:12"],
  [RUST, "panic at ui.rs:88"],
  ["╭╮\n╰╯\nKe\nyE\nrr\nor\n: \n3", "KeyError"],
])(
  "names the program's own innermost line, once for all that the crash caused",
  (printed, cause) => {
    const found = judged(["crash", "restore", "stackTrace"], { code: 1, printed });
    expect(found).toEqual([`crash: ${cause}`]);
  },
);

test.each([
  [{ signal: "SIGSEGV", key: "q" }, ["crash: SIGSEGV"]],
  [{ code: 3 }, ["crash: exit code 3"]],
  [{ code: 255 }, ["crash: exit code 255"]],
  [{ code: 1, key: "q", printed: "KeyError: 3" }, ["crash: KeyError"]],
  [{ code: 3, printed: "Error: no such file" }, []],
  [{ code: 130, key: "Escape" }, []],
  [{ code: 1, key: "Enter" }, []],
  [{ code: 1, before: [{ click: { row: 17, column: 40 } }] }, []],
  [{ code: 1, before: [{ press: "Enter" }] }, ["crash: exit code 1"]],
  [{ code: 255, key: "Ctrl+i", sent: "\x1b[105;5u" }, []],
])("tells a crash from a refusal: %j", (ending, expected) => {
  expect(judged(["crash"], ending)).toEqual(expected);
});

test("does not blame an interpreter for the code that was typed at it", () => {
  const printed = 'Traceback (most recent call last):\n  File "<stdin>", line 1\nNameError: n';
  expect(judged(["stackTrace"], { printed })).toEqual([]);
  expect(judged(["stackTrace", "crash"], { printed, signal: "SIGFPE" })).toEqual(["crash: SIGFPE"]);
  expect(judged(["stackTrace"], { printed: PYTHON })).toHaveLength(1);
});
