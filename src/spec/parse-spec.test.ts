// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the variables of a spec look like that
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Ajv from "ajv";
import { globSync } from "tinyglobby";
import { afterEach, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { ROOT, scratchDirectory } from "../files.support.js";
import { schemaFile } from "../steps/grammar.js";
import { readSpec, spec } from "./parse-spec.js";

const fileWith = (text) => join(scratchDirectory({ "a.spec.yml": text }), "a.spec.yml");
const read = (text) => readSpec(fileWith(text));
const TESTS = "tests:\n  - name: a\n    steps:\n      - expect: a\n";
const withStep = (step) => `command: [sh]\n${TESTS}      - ${step}\n`;
const withOptions = (options) => `${options}\n${TESTS}`;
const actionOf = (step) => read(withStep(step))[0].steps[1].action;
const schema = JSON.parse(readFileSync(join(ROOT, "schema/spec.json"), "utf8"));
const fitsSchema = new Ajv({ strict: false }).compile(schema);

afterEach(() => vi.unstubAllEnvs());

test("the schema file is what scripts/schema.ts would write", () => {
  expect(schema).toEqual(JSON.parse(schemaFile(schema.title, spec)));
});

test("the examples, and the specs in the manual, are read and fit the schema", () => {
  const pages = ["specs", "spec-reference"].map((name) =>
    readFileSync(join(ROOT, `docs/${name}.md`), "utf8"),
  );
  const blocks = pages.flatMap((page) =>
    Array.from(page.matchAll(/```yaml\n(.*?)```/gs), ([, text]) => text),
  );
  const files = [
    ...blocks.filter((text) => /^tests:/m.test(text)).map(fileWith),
    ...globSync("examples/**/*.spec.yml", { cwd: ROOT, absolute: true }),
  ];
  expect(files.length).toBeGreaterThan(5);
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    expect(readSpec(file)).not.toEqual([]);
    expect(fitsSchema(parse(text)), JSON.stringify(fitsSchema.errors)).toBe(true);
  }
});

test.each(["007", "no", "1.10", "true", "null", "~", "0x1F", "1e3", ".inf", "12:30", "2026-01-02"])(
  "%s is the text as typed",
  (text) => {
    expect(actionOf(`type: ${text}`).input.text).toBe(text);
    expect(actionOf(`expect: ${text}`).claim.args[0]).toBe(text);
    expect(actionOf(`expect: { not: ${text} }`).claim.args[0]).toBe(text);
    expect(actionOf(`expect: { file: a, equals: ${text} }`).claim.args[1]).toBe(text);
    expect(actionOf(`choose: ${text}`).label).toBe(text);
  },
);

test("a block's last newline is typed, but is not looked for", () => {
  const block = "|\n            a\n            b";
  expect(actionOf(`type: ${block}`).input.text).toBe("a\nb\n");
  expect(actionOf(`expect:\n          not: ${block}`).claim.args[0]).toBe("a\nb");
  expect(actionOf(`expect:\n          regex: ${block}`).claim.args[0]).toEqual(/a\nb/);
  expect(() => actionOf(`run: ${block}`)).toThrow("run takes one line");
});

test.each(["{ file: a, regex: ^$ }", "{ regex: .*, highlighted: true }"])(
  "%s can fail, so it may match the empty text",
  (check) => expect(actionOf(`expect: ${check}`).kind).toBe("expect"),
);

test("variables are replaced in options, and never in steps, stdin or files", () => {
  vi.stubEnv("WORD", "a: [b] ${WORD}");
  vi.stubEnv("ROWS", "007");
  const [{ options, steps, position }] = read(`
command: [echo, "\${WORD}", "\${ROWS}", "$\${WORD}", "\${UNSET:x}", "\${UNSET:-y}", "\${SPEC_DIR}"]
rows: \${ROWS}
env: { A: "<\${ROWS}>", GONE: null }
stdin: \${WORD}
workspace: { files: { "\${WORD}": "\${UNSET}" } }
tests: [{ name: "\${WORD}", steps: [type: "\${UNSET}", expect: "\${WORD}"] }]`);
  expect(options).toStrictEqual({
    command: ["echo", "a: [b] ${WORD}", "007", "${WORD}", "x", "y", dirname(position.file)],
    rows: 7,
    environment: { A: "<007>", GONE: undefined },
    stdin: "${WORD}",
    workspace: { files: { "${WORD}": "${UNSET}" } },
  });
  expect(steps[0].action.input.text).toBe("${UNSET}");
  expect(steps[1].action.claim.args[0]).toBe("${WORD}");
});

test("a test overrides the file's options, and runs at each size in each theme", () => {
  const cases = read(`
command: [a]
env: { A: 1, B: 2 }
sizes: [10x2, { cols: 20, rows: 3 }]
themes: [dark, light]
before: [press: Up]
tests:
  - { name: all, steps: [expect: a] }
  - { name: own, shell: bash, cols: 30, theme: light, env: { B: 3 }, steps: [run: ls] }`);
  expect(
    cases.map(({ name, options }) => [name, options.columns, options.theme.background]),
  ).toEqual([
    ["all [10x2, dark]", 10, undefined],
    ["all [10x2, light]", 10, "#ffffff"],
    ["all [20x3, dark]", 20, undefined],
    ["all [20x3, light]", 20, "#ffffff"],
    ["own", 30, "#ffffff"],
  ]);
  expect(cases[4].options).not.toHaveProperty("command");
  expect(cases[4].options.environment).toEqual({ A: "1", B: "3" });
  expect(cases[4].steps.map(({ action }) => action.kind)).toEqual(["press", "run"]);
});

test.each([
  [withStep("exit: 0"), "6:15: exit belongs inside an expect: { exit: … }"],
  [withStep("text: a"), "text belongs inside an expect"],
  [withStep("expcet: a"), '6:9: unknown step "expcet". Did you mean "expect"?'],
  [withStep("send: a"), 'Did you mean "type"?'],
  [withStep("wait: { text: a }"), '6:17: unknown key "text". Did you mean "content"?'],
  [withStep("wait: { scroll: a }"), 'unknown key "scroll". Use one of content, stable,'],
  [withStep("expect: { txet: a }"), 'Did you mean "text"?'],
  [withStep("expect: { text: Hello, Ada }"), "text with a comma needs quotes"],
  [withStep("expect: [OK]"), "must be text, not a list. To mean text, put it in quotes."],
  [withStep("expect: # OK"), "expect must be text, not nothing"],
  [withStep('expect: ""'), "expect needs some text"],
  [withStep("expect: { text: a, style: {} }"), "style"],
  [withStep("expect: { text: a, style: { blod: true } }"), 'Did you mean "bold"?'],
  [withStep("expect: { exit: 256 }"), "exit must be a whole number from 0 to 255"],
  [withStep("expect: { text: a, highlighted: false }"), "For the opposite, use not"],
  [withStep("expect: a\n        timeout: 5"), "timeout belongs inside a wait or an expect"],
  [withStep("scroll: donw"), 'Did you mean "down"?'],
  [withStep("secret: hunter 2"), /secret takes the name of a variable, as in secret: PASSWORD$/],
  [withOptions("shell: bsah"), '1:8: unknown shell "bsah". Did you mean "bash"?'],
  [withOptions("command: [a]\nwidth: 9"), 'Did you mean "columns"?'],
  ["command: [a]\nsteps: []", 'Did you mean "tests"?'],
  ["command: [a]\ntests: []", "2:8: tests is empty"],
])("%j is refused, by the schema too", (text, message) => {
  expect(() => read(text)).toThrow(message);
  expect(fitsSchema(parse(text))).toBe(false);
});

test.each([
  [
    "command: [a]\nbefore: [expect: a]\ntests: [{ name: b, steps: [type: a] }]",
    '3:9: "b" expects nothing',
  ],
  [TESTS, "2:5: give a command or a shell"],
  [`${withStep("focus")}  - { name: a, steps: [expect: b] }`, '7:5: another test is named "a"'],
  [withOptions("command: [a]\nshell: bash"), "give either command or shell"],
  [withOptions("command: [a]\nrows: 3\nsizes: [9x9]"), "give either sizes or rows"],
  [withOptions("command: [a]\nsizes: [9x9, 9x9]"), '"9x9" is given twice'],
  [withOptions("command: [a]\ntheme: none.conf"), "none.conf"],
  [withOptions('command: ["${GHOSTSPEC_UNSET}"]'), "1:11: GHOSTSPEC_UNSET is not set"],
  [withOptions("command: [${HOME}]"), "1:11: inside [ ] or { }, text with a variable needs quotes"],
  [withStep("expect: Name: Ada"), 'Text with ": " in it needs quotes'],
  [withStep("expect: {}"), "expect needs something to look at"],
  [withStep("expect: { timeout: 5 }"), "expect needs something to look at"],
  [withStep("expect: { not: {} }"), "expect needs something to look at"],
  [withStep("expect: { style: { bold: true } }"), "style needs something to look at"],
  [withStep('expect: " "'), "6:17: The text to find must be more than blanks"],
  [withStep("expect: { regex: Done| }"), "6:17: /Done|/ matches any text"],
  [withStep("expect: { printed: { regex: a* } }"), "matches any text"],
  [withStep("expect: { stderr: { regex: a? } }"), "matches any text"],
  [withStep("expect: { row: 0, equals: { regex: .* } }"), "matches any text"],
  [withStep("expect: { file: a, regex: a* }"), "matches any text"],
  [withStep("run: { command: a, output: { regex: a* } }"), "matches any text"],
  [withStep("expect: { region: { row: 1 } }"), "a region is always there"],
  [withStep("expect: { text: a, exit: 0 }"), "text cannot go with exit"],
  [withStep("expect: { text: a, not: b }"), "text cannot go beside not"],
  [withStep("expect: { text: a, regex: b }"), "give only one of text, regex and link"],
  [withStep("expect: { text: a, mask: b }"), "mask needs a screen"],
  [withStep("expect: { text: a, style: { foreground: gren } }"), "gren"],
  [withStep("expect: { not: /err.*/ }"), "would be taken as it is"],
  [withStep("expect: { not: { screen: a } }"), "screen cannot be used with not"],
  [withStep("expect: { screen: ../a }"), "screen must be a name"],
  [withStep("expect: { stderr: a }"), "give the option stderr: pipe"],
  [withStep("click: { row: 1 }"), "both row and column"],
  [withStep("run: ls"), "6:9: run needs a shell"],
  [withStep("sleep: 1s"), "sleep is for demos"],
  [withStep("&a { run: { command: a, steps: [*a] } }"), 'unknown step "run"'],
])("%j is refused", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  ["expect: Issue #42 created", 'write "Issue #42 created"'],
  ["run: echo a #b; false", 'write "echo a #b; false"'],
  ["exec: ! grep x", 'write "! grep x"'],
  ["expect: &Save Exit", 'write "&Save Exit"'],
  ["expect: { not: “Error” }", 'Write "Error"'],
  ['expect: { not: { regex: "\\bError\\b" } }', "Use single quotes"],
])("%s is refused, since YAML would change the text", (step, advice) => {
  expect(() => read(withStep(step))).toThrow(advice);
});
