import { expect, test } from "vitest";
import { inputRemover } from "./trace-steps.js";

const withoutInput = (...steps) =>
  steps
    .map(([label, step]) => ({ time: 0, label, data: { step: { duration: 0, ...step } } }))
    .map(inputRemover());

test.each([
  ['run("login swordfish")', { kind: "action", type: "run" }, "run([REDACTED:input])"],
  ['whisper("swordfish")', { kind: "wait", type: "whisper" }, "whisper([REDACTED:input])"],
  ['whisper("swordfish")', { kind: "action" }, "[REDACTED:input]"],
  ["swordfish", { kind: "action" }, "[REDACTED:input]"],
  ['click("OK")', { kind: "action", type: "click" }, 'click("OK")'],
  ["resize(80, 24)", { kind: "action" }, "[REDACTED:input]"],
])("%s becomes what holds no input", (label, step, expected) => {
  expect(withoutInput([label, step])[0].label).toBe(expected);
});

test("input is not left in an error or a source line that repeats it", () => {
  const error = 'Unknown key "swordfish".\nMore';
  const code = 'await expect(session).toShow("Word"); await session.run("swordfish");';
  const markers = withoutInput(
    ['toShow("Word")', { kind: "assertion", type: "toShow", code }],
    ['press("swordfish")', { kind: "action", type: "press", error }],
    ['waitFor("in")', { kind: "wait", type: "waitFor", error }],
    ['Unknown key "swordfish".', { kind: "failure", error }],
  );
  expect(JSON.stringify(markers)).not.toContain("swordfish");
  expect(markers[2].label).toBe('waitFor("in")');
});
