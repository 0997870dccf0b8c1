import { expect, test } from "vitest";
import { specPlace } from "./source-lines.js";
import { stepLines } from "./source-span.js";

const LIBRARY = String.raw`    at press (C:\app\node_modules\ghostspec\dist\lib\index.js:9:1)`;

test.each([
  [String.raw`C:\app\menu.test.ts:12:5`, String.raw`C:\app\menu.test.ts`],
  [
    String.raw`async run (d:\My App (x86)\menu.test.ts:12:5)`,
    String.raw`d:\My App (x86)\menu.test.ts`,
  ],
  ["C:/app/menu.test.ts:12:5", "C:/app/menu.test.ts"],
  [String.raw`\\server\share\menu.test.ts:12:5`, String.raw`\\server\share\menu.test.ts`],
  ["file:///C:/My%20App/menu.test.ts?v=1:12:5", expect.stringMatching(/C:.My App.menu\.test\.ts$/)],
  ["run (/app/menu.test.ts:12:5)", "/app/menu.test.ts"],
])("the spec's place is found in the frame %s", (frame, path) => {
  const stack = ["Error", LIBRARY, "    at node:internal/timers:1:1", `    at ${frame}`].join("\n");
  expect(specPlace(stack)).toEqual({ path, line: 12 });
});

/** `>` marks the line that a stack gives, and `|` the others of its step. */
test.each([
  [false, "   a();", ">  b(')');", "   c();"],
  [
    false,
    "   a();",
    "|  await expect(",
    "|    session.pane('('),",
    ">  ).toHaveText(/[(]/);",
    "   c();",
  ],
  [false, ">  await session.press( // :)", "|    'Down',", "|  );", "   c();"],
  [false, "|  await session", ">    .getByText('a')", "|    .click();", "   c();"],
  [
    true,
    "   - type: a",
    ">  - expect:",
    "|      text: b",
    "|",
    "|      row: 1",
    "",
    "   - type: c",
  ],
])("a step's lines are found: %j %j %j", (isYaml, ...marked) => {
  const lines = marked.map((line) => line.slice(1));
  const own = marked.filter((line) => /^[>|]/.test(line)).map((line) => line.slice(3));
  const at = marked.findIndex((line) => line.startsWith(">"));
  expect(stepLines(lines, at, isYaml)).toEqual(own);
});
