// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the variables of a spec look like that
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { flatSteps } from "../steps/step.js";
import { readSpec } from "./parse-spec.js";

function read(text: string, others = {}) {
  const directory = scratchDirectory({ "a.spec.yml": text, ...others });
  return { directory, tests: readSpec(join(directory, "a.spec.yml")) };
}

const actionsOf = (text: string) =>
  read(text).tests.map(({ name, steps, options: { cwd: _, ...options } }) => ({
    name,
    options,
    actions: flatSteps(steps).map(({ action }) => (action.kind === "run" ? "run" : action)),
  }));

test("cases and definitions read as the tests that they stand for, written out", () => {
  const short = `
command: [sh]
define:
  move: [{ press: "\${case.keys}" }, { use: look }]
  look: [{ expect: "row \${case.id}: $\${case.id}" }]
before: [{ type: "\${case.id}" }]
tests:
  - name: goes to \${case.id}
    shell: bash
    env: { ID: "\${case.id}" }
    rows: \${case.rows}
    cases:
      - { id: 007, keys: Up, rows: 5 }
      - { id: "a: $& \${case.rows}", keys: [Up, Down], rows: 6 }
    steps:
      - run: { command: less, steps: [{ use: move }] }`;
  const long = (id: string, keys: string, rows: number) => `
  - name: "goes to ${id}"
    shell: bash
    env: { ID: "${id}" }
    rows: ${rows}
    steps:
      - type: "${id}"
      - run: { command: less, steps: [{ press: ${keys} }, { expect: "row ${id}: $\${case.id}" }] }`;
  const written = long("007", "Up", 5) + long("a: $& $${case.rows}", "[Up, Down]", 6);
  expect(actionsOf(short)).toEqual(actionsOf(`tests:${written}`));
});

test("a name that has no value of the case gets them all", () => {
  const text = `{ command: [sh], tests: [{ name: t, cases: [{ a: 1 }, { a: [x] }], steps: [{ press: "\${case.a}" }, { expect: a }] }] }`;
  expect(read(text).tests.map(({ name }) => name)).toEqual(["t [1]", "t [[x]]"]);
});

test("a shared file comes first, and its paths and places are its own", () => {
  const { directory, tests } = read(
    `extends: shared/near.yml
env: { B: spec }
before: [{ type: "2" }]
define: { last: [{ expect: spec }] }
tests: [{ name: t, setup: three, steps: [{ use: first }, { use: last }] }]`,
    {
      "shared/near.yml":
        "extends: ../far.yml\ncommand: [./app]\nworkspace: { from: data }\nsetup: two",
      "far.yml": `shell: bash
env: { A: far, B: far }
setup: [one]
before: [{ type: "1" }]
define:
  first: [{ type: "3" }]
  last: [{ expect: far }]`,
    },
  );
  const place = ({ file, line }) => `${file.replace(`${directory}/`, "")}:${line}`;
  const [{ options, steps, setupAt, commandFile }] = tests;
  expect(options).toEqual({
    command: ["./app"],
    environment: { A: "far", B: "spec" },
    setup: ["one", "two", "three"],
    workspace: { from: join(directory, "shared/data") },
  });
  expect(commandFile).toBe(join(directory, "shared/near.yml"));
  expect(setupAt.map(place)).toEqual(["far.yml:3", "shared/near.yml:4", "a.spec.yml:5"]);
  expect(steps.map(({ position }) => place(position))).toEqual([
    "far.yml:4",
    "a.spec.yml:3",
    "far.yml:6",
    "a.spec.yml:4",
  ]);
});

const spec = (test: string, top = "") => `command: [sh]\ntests:\n  - { name: t, ${test} }\n${top}`;
const USES = "steps: [{ use: a }, { expect: x }]";
const tower = (height: number, width: number) =>
  Array.from({ length: height }, (_, level) => {
    const step = level + 1 < height ? `{ use: a${level + 1} }` : "{ press: Up }";
    return `\n  a${level || ""}: [${Array(width).fill(step)}]`;
  }).join("");
const ROWS = Array.from({ length: 600 }, (_, a) => `{ a: ${a} }`);
const SIZES = Array.from({ length: 20 }, (_, rows) => `9x${rows + 1}`);

test.each([
  [spec(USES), /:3:\d+: "a" is not defined/],
  [spec("steps: [{ use: sace }]", "define: { save: [{ expect: x }] }"), 'Did you mean "save"'],
  [spec(USES, "define:\n  a: [{ use: b }]\n  b: [{ use: a }]"), /:6:14: .*circle: a → b → a/],
  [spec("steps: [{ expect: x }]", "define: { a: [{ use: a }] }"), "circle: a → a"],
  [spec("steps: [{ expect: x }]", "define:\n  a: [{ pres: Up }]"), /:5:9: unknown step/],
  [spec(USES, "define:\n  a:\n    - press: Upp"), /:6:14: /],
  [spec(USES, "define: { a: [] }"), '"a" has no steps'],
  [spec("steps: [{ use: a }]", "define: { a: [{ press: Up }] }"), "expects nothing"],
  [spec("steps: [{ use: a, expect: x }]", "define: { a: [focus] }"), "a step does one thing"],
  [spec(USES, `define:${tower(10, 10)}`), "more than 100,000 steps"],
  [spec(USES, `define:${tower(30, 1)}`), "more than 20 deep"],
  [spec(`sizes: [${SIZES}], cases: [${ROWS}], steps: [{ expect: "\${case.a}" }]`), "10,000 tests"],
  [spec('steps: [{ expect: { not: "${case.a}" } }]'), "only stand in a test that has cases"],
  [spec("steps: [{ expect: x }]", 'cwd: "${case.a}"'), "only stand in a test that has cases"],
  [spec('cases: [{ file: 1 }], steps: [{ expect: "${case.fil}" }]'), 'Did you mean "file"'],
  [spec('cases: [{ a: 1 }], steps: [{ expect: { not: "${ case.a }" } }]'), "as ${case.NAME}"],
  [spec('cases: [{ a: 1, b: 2 }], steps: [{ expect: "${case.a}" }]'), "never uses ${case.b}"],
  [spec('cases: [{ a: 1 }, { a: 1 }], steps: [{ expect: "${case.a}" }]'), "another test is named"],
  [spec('cases: [{ a: [1] }], steps: [{ expect: "x${case.a}" }]'), "not a list"],
  [
    spec('cases: [{ a: "" }], steps: [{ expect: "${case.a}" }]'),
    /some text \(in the case at .*:3:24\)/,
  ],
  [spec("cases: [], steps: [{ expect: x }]"), "cases is empty"],
  [spec(USES, "extends: gone.yml"), /a.spec.yml:4:10: .*gone.yml: cannot read it/],
  [spec(USES, "extends: a.spec.yml"), "extend each other in a circle"],
  [spec(USES, "extends: b.yml"), /c.yml:1:10: .*circle: .*b.yml → .*c.yml → .*b.yml/],
  [spec(USES, "extends: tests.yml"), /tests.yml:1:8: .*holds no tests/],
  [spec(USES, "extends: typo.yml"), /typo.yml:2:1: unknown key "colums"/],
])("fault %# names its place and its cause", (text, message) => {
  const others = {
    ...{ "b.yml": "extends: c.yml", "c.yml": "extends: b.yml" },
    ...{ "tests.yml": "tests: []", "typo.yml": "rows: 3\ncolums: 9" },
  };
  expect(() => read(text, others)).toThrow(message);
});
