import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT, scratchDirectory } from "../files.support.js";
import { schemaFile } from "../steps/grammar.js";
import { readScript, script } from "./parse-script.js";

const read = (text) => readScript(join(scratchDirectory({ "s.yml": text }), "s.yml"));
const withStep = (step) => `command: [sh]\nsteps:\n  - ${step}\n`;
const schema = JSON.parse(readFileSync(join(ROOT, "schema/script.json"), "utf8"));
const fitsSchema = new Ajv({ strict: false }).compile(schema);

const EVERYTHING = `command: [seq, 007, 1.10, true, 0x1F, 1e3]
env: { A: 1.0, B: FALSE, C: "é", D: }
cwd: sub
steps:
  - &ready
    wait: { content: "^a$", timeout: 5, poll: 1 }
  - *ready
  - wait: { stable: 500 }
  - wait: { cursor: { visible: false } }
  - wait: { exit }
  - wait: { exit: SIGINT }
  - snapshot
  - input: |
      one
      two
  - press: [Up, Ctrl+c]
  - type: a
  - paste: b
  - click: OK
  - click: { row: 1, column: 2 }
  - resize: { cols: 100, rows: 30 }
  - resize: 50x10
  - marker: here
`;

test("the schema file is what scripts/schema.ts would write", () => {
  expect(schema).toEqual(JSON.parse(schemaFile(schema.title, script)));
});

test("every key and step is read, with the defaults, and fits the schema", () => {
  const script = read(EVERYTHING);
  expect(script.options).toMatchObject({
    ...{ columns: 80, rows: 24, scrollback: 24, cwd: join(dirname(script.path), "sub") },
    command: ["seq", "007", "1.10", "true", "0x1F", "1e3"],
    environment: { A: "1.0", B: "FALSE", C: "é", D: "" },
  });
  const input = (action) => ({ input: action });
  const exit = (status) => ({ kind: "expect", claim: { is: "exit", status }, timeout: 10_000 });
  const defaults = { kind: "wait", timeout: 10_000, poll: 50 };
  expect(script.steps.map(({ action }) => action)).toMatchObject([
    ...Array(2).fill({ until: "content", pattern: /^a$/, timeout: 5, poll: 1 }),
    { until: "stable", milliseconds: 500, ...defaults },
    { until: "cursor", visible: false, ...defaults },
    exit(null),
    exit("SIGINT"),
    { kind: "snapshot" },
    input({ type: "bytes", data: "one\ntwo\n" }),
    input({ type: "press", keys: ["Up", "Ctrl+c"] }),
    input({ type: "type", text: "a" }),
    input({ type: "paste", text: "b" }),
    input({ type: "click", target: "OK" }),
    input({ type: "click", target: { row: 1, column: 2 } }),
    input({ type: "resize", columns: 100, rows: 30 }),
    input({ type: "resize", columns: 50, rows: 10 }),
    { kind: "marker", label: "here" },
  ]);
  expect(fitsSchema(parse(EVERYTHING))).toBe(true);
});

test.each([
  ["a BOM and CRLF", `\ufeff${EVERYTHING.replaceAll("\n", "\r\n")}`],
  ["CR", EVERYTHING.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\ufeff${EVERYTHING}`, "utf16le")],
])("a script saved with %s reads the same", (_, text) => {
  const essence = ({ options, steps }) => [options.environment, steps.map(({ action }) => action)];
  expect(essence(read(text))).toEqual(essence(read(EVERYTHING)));
});

test.each([
  ["comand: [sh]\nsteps: []", '1:1: unknown key "comand". Did you mean "command"?'],
  ["command: sh -i\nsteps: []", '1:10: command must be a list, not the text "sh -i". Write it as'],
  ["command: []\nsteps: []", "1:10: command must start with a program"],
  ["command: [ls, ~]\nsteps: []", "1:15: an argument must be text, not ~. To mean text, put it"],
  ["command: [sh]", "1:1: the script has no steps"],
  ["command: [sh]\ncols: 1e6\nsteps: []", "2:7: cols must be a whole number from 2 to 1000"],
  ['command: [sh]\nrows: "9"\nsteps: []', 'not the text "9". Drop the quotes.'],
  ["command: [sh]\nenv: { A: [1] }\nsteps: []", "2:11: A must be text, not a list"],
  ["", "1:1: a script must be a map, not nothing"],
  [withStep("snapshto"), '3:5: unknown step "snapshto". Did you mean "snapshot"?'],
  [withStep("imput: a"), '3:5: unknown step "imput". Did you mean "input"?'],
  [withStep("input: 5"), "3:12: input must be text, not 5. To mean text, put it in quotes."],
  [withStep("exit: 0"), "3:11: exit belongs inside an expect"],
  [withStep("sleep: 2 seconds"), "3:12: sleep must be a time up to an hour"],
  [withStep("input"), "3:5: input needs a value"],
  [withStep("input: a\n    type: b"), 'a step does one thing. Put a "- " before type.'],
  [withStep("wait: { stable: 1 }\n    timeout: 5"), "timeout belongs inside a wait"],
  [withStep("wait: { contnet: a }"), '3:13: unknown key "contnet". Did you mean "content"?'],
  [withStep("wait: { content: a, stable: 1 }"), "3:11: wait needs exactly one of"],
  [withStep("wait: { cursor: { visible: yes } }"), "3:32: visible must be true or false"],
  [withStep("wait: { exit: false }"), "3:19: exit must be true, an exit code or a signal"],
  [withStep("resize: { cols: 9 }"), "3:13: resize needs rows"],
])("%j is refused, by the schema too", (text, message) => {
  expect(() => read(text)).toThrow(message);
  expect(fitsSchema(parse(text))).toBe(false);
});

test.each([
  [withStep('wait: { content: "(" }'), /s\.yml:3:22: Invalid regular expression: .*backslash/],
  [withStep('wait: { content: "^\\$" }'), /:3:24: Invalid escape.*use single quotes/],
  [withStep("press: Entre"), /:3:12: Unknown key "Entre". Did you mean "Enter"\?/],
  [withStep("sleep: 2"), /:3:12: sleep: 2 is in milliseconds. For seconds, write 2s/],
  [withStep("show"), /:3:5: show has no hide before it/],
  [withStep("type: *x"), /:3:11: \*x has no anchor/],
  [withStep("&a [*a]"), /:3:8: a step must be a map, not a list/],
  [`${withStep("snapshot")}steps: []`, /:4:1: "steps" is given twice/],
  [`${withStep("snapshot")}---\na: 1`, /:4:1: a file holds one document only/],
  [
    `${withStep("&a snapshot")}${"  - *a\n".repeat(101)}`,
    /:104:5: there are more than 100 aliases/,
  ],
  [Buffer.from(withStep("type: é"), "latin1"), /:3:11: this is not UTF-8/],
  ["command:\u00a0[sh]\nsteps: []", /:1:9: this is a no-break space/],
  ["#".repeat(300_000), /larger than the limit of 256 KiB/],
  ["[".repeat(20_000), /s\.yml:1:\d+: /],
])("fault %$ names its place", (text, message) => {
  expect(() => read(text)).toThrow(message);
});
