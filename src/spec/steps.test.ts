import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { slowTest, testWith } from "../programs.support.js";
import { outcomes, reportOf, sh, specText } from "./spec.support.js";

const printf = (text) => `printf '${text}'`;
const boxes = (left, right) =>
  printf(`┌─ A ───┐┌─ B ───┐\\n│${left}││${right}│\\n└───────┘└───────┘\\n`);

// Each row: a check, a program that meets it, one that is broken, and what the failure must say.
const CHECKS = {
  text: ["hello", "echo hello", "echo jello", 'to show "hello"'],
  regex: [{ regex: "^A\\d$", flags: "i" }, "echo a1", "echo a12", "to show /^A\\d$/i"],
  not: [{ not: "Error" }, "echo fine", "sleep 0.1; echo Error", 'not to show "Error"'],
  pane: [
    { text: "tea", pane: "A" },
    boxes("tea    ", "       "),
    boxes("       ", "tea    "),
    'pane("A")',
  ],
  "not in a pane": [
    { not: "tea", pane: "A" },
    boxes("       ", "tea    "),
    "echo no pane",
    'pane("A")',
  ],
  region: [{ text: "b", region: { row: 1 } }, printf("a\\nb"), printf("b\\na"), "region("],
  style: [
    { text: "a", style: { foreground: "green" } },
    printf("\\033[32ma"),
    printf("\\033[31ma"),
    "foreground",
  ],
  cell: [
    { row: 0, column: 1, style: { bold: true } },
    printf("a\\033[1mb"),
    printf("\\033[1ma\\033[mb"),
    "row 0, column 1",
  ],
  highlighted: [
    { text: "b", highlighted: true },
    printf("a\\n\\033[7mb\\033[m\\nc"),
    printf("\\033[7ma\\033[m\\nb\\nc"),
    "highlighted()",
  ],
  count: [{ text: "a", count: 2 }, "echo a a", "echo a a a", "2 matches"],
  equals: [{ text: "a", line: true, equals: "a b" }, "echo a b", "echo a b c", 'It reads "a b c"'],
  nth: [{ regex: "\\d", nth: -1, equals: "2" }, "echo 1 2", "echo 2 1", 'It reads "1"'],
  link: [
    { link: "https://a.test" },
    printf("\\033]8;;https://a.test\\007a"),
    printf("\\033]8;;https://b.test\\007a"),
    "getByLink",
  ],
  row: [{ row: 1, equals: "b" }, printf("a\\nb"), printf("a\\nbc"), 'It reads "bc"'],
  table: [
    {
      region: { row: 0, rows: 2 },
      table: [
        ["ID", "NAME"],
        ["1", "Ada"],
      ],
    },
    printf("ID  NAME\\n1   Ada"),
    printf("ID  NAME\\n1   Bob"),
    '["1", "Bob"]',
  ],
  cursor: [{ cursor: { row: 0, column: 2 } }, printf("ab"), printf("abc"), "the cursor"],
  printed: [{ printed: "first" }, "echo first; seq 99", "seq 99", "printed"],
  "not printed": [
    { not: { printed: "first" } },
    "seq 99",
    "echo first; seq 99",
    "not to have printed",
  ],
  stderr: [{ stderr: "oops" }, "echo oops >&2", "echo oops", "standard error"],
  exit: [{ exit: 0 }, "true", "exit 3", "exited with code 3"],
  signal: [{ exit: "SIGTERM" }, "kill $$", "exit 143", "SIGTERM"],
  "any exit": [{ exit: true, timeout: 1500 }, "exit 0", "cat", "the program to exit"],
  "clean exit": [{ exit: "clean" }, "true", printf("\\033[?25l"), "hidden cursor"],
  running: [{ not: { exit: true } }, "echo a; cat", "true", "to be running"],
  file: [{ file: "a" }, ": >a", ": >b", "to exist"],
  "no file": [{ not: { file: "a" } }, ": >b", ": >a", "not to exist"],
  "file equals": [{ file: "a", equals: "x" }, "echo x >a", "echo xx >a", 'It is "xx\\n"'],
  "file regex": [{ file: "a", regex: "^2$" }, "seq 3 >a", "echo 22 >a", "to match"],
  "file lacks": [{ not: { file: "a", contains: "x" } }, "echo y >a", "true", "There is no"],
};

slowTest(
  "each kind of expectation passes on a right program, and fails on a broken one",
  async () => {
    const files = Object.fromEntries(
      ["right", "broken"].map((which, index) => {
        const tests = Object.entries(CHECKS).map(([name, [check, ...programs]]) => [
          name,
          { ...sh(programs[index]), steps: [{ expect: check }] },
        ]);
        return [
          `${which}.spec.yml`,
          specText({ workspace: {}, stderr: "pipe", rows: 5 }, Object.fromEntries(tests)),
        ];
      }),
    );
    const cwd = scratchDirectory(files);
    const each = (outcome) =>
      Object.fromEntries(Object.entries(CHECKS).map(([name, row]) => [name, outcome(row[3])]));
    expect(outcomes(await reportOf(cwd, ["right.spec.yml"]))).toEqual(each(() => "passed"));
    expect(outcomes(await reportOf(cwd, ["broken.spec.yml"]))).toEqual(
      each((text) => expect.stringContaining(text)),
    );
  },
);

test("each input reaches the program as a terminal sends it", async () => {
  const INPUTS = [
    [{ type: "a" }, "a"],
    [{ press: ["Up", 1] }, "^[[A1"],
    [{ paste: "p" }, "^[[200~p^[[201~"],
    [{ input: "\x01" }, "^A"],
    [{ click: "OK" }, "^[[<0;4;1M^[[<0;4;1m"],
    [{ click: { text: "OK", button: "right", modifiers: "Ctrl" } }, "^[[<18;4;1M"],
    [{ hover: { row: 2, column: 5 } }, "^[[<35;6;3M"],
    [{ drag: { from: "OK", to: { row: 0, column: 4 } } }, "^[[<0;4;1M^[[<32;5;1M^[[<0;5;1m"],
    [{ scroll: { direction: "down", count: 2, at: "OK" } }, "^[[<65;4;1M^[[<65;4;1M"],
    ["blur", "^[[O"],
    [{ theme: "light" }, "^[[?997;2n"],
    [{ resize: "50x9" }, "^[[48;9;50;"],
  ];
  const tests = INPUTS.map(([step, bytes]) => [JSON.stringify(step), [step, { expect: bytes }]]);
  const kill = {
    ...sh("trap 'echo caught' USR1; echo OK; while :; do read a; done"),
    steps: [{ kill: "SIGUSR1" }, { expect: "caught" }],
  };
  const program = sh(
    "stty raw -echo; printf '\\033[?1003;1006;1004;2004;2031;2048h   OK\\r\\n'; exec cat -v",
  );
  const cwd = scratchDirectory({
    "a.spec.yml": specText(
      { ...program, before: [{ expect: "OK" }] },
      { ...Object.fromEntries(tests), kill },
    ),
  });
  const report = await reportOf(cwd);
  expect(Object.values(outcomes(report))).toEqual(Array(INPUTS.length + 1).fill("passed"));
});

testWith("bash", "run checks the code and the output, but not the echo", async () => {
  const asking = {
    command: 'read -p "Name? " a; echo "hi $a"',
    steps: [{ expect: { regex: "^Name\\?" } }, { type: "Ada\n" }],
  };
  const text = specText(
    { shell: "bash" },
    {
      right: [
        { run: { command: "echo a", output: "a" } },
        { run: { command: "(exit 3)", code: 3, output: "" } },
        { run: { command: "false", code: "any" } },
      ],
      answered: [{ run: { ...asking, output: { regex: "^hi Ada$" } } }],
      code: [{ run: "false" }],
      echo: [{ run: { command: ": deployed", output: { contains: "deployed" } } }],
      inner: [{ run: { command: "cat", steps: [{ expect: { text: "never", timeout: 0 } }] } }],
    },
  );
  expect(outcomes(await reportOf(scratchDirectory({ "a.spec.yml": text })))).toEqual({
    right: "passed",
    answered: "passed",
    code: expect.stringContaining('"false" to exit with code 0, but its code is 1'),
    echo: expect.stringContaining('to contain "deployed"\nIts output is ""'),
    inner: expect.stringMatching(/^a\.spec\.yml:\d+:15: step 1\.1 failed: expect:/),
  });
});

test("a program that fails fails its test, unless a step expects that or sent the signal", async () => {
  const ends = (how, ...steps) => ({ ...sh(`echo Ready; read key; ${how}`), steps });
  const [enter, ready] = [{ press: "Enter" }, { expect: "Ready" }];
  const tests = {
    absence: ends("kill -SEGV $$", enter, { expect: { not: "Error" } }),
    "old text": ends("exit 2", enter, ready),
    "last key": ends("exit 1", ready, enter),
    "other signal": {
      ...sh("trap 'kill -ABRT $$' USR1; echo Ready; read key"),
      steps: [{ kill: "SIGUSR1" }, { expect: { not: "Error" } }],
    },
    expected: ends("exit 2", enter, { expect: { exit: 2 } }),
    killed: ends("exit 2", { kill: "SIGKILL" }, { expect: { not: "Error" } }),
    finished: ends("exit 0", enter, ready),
  };
  const cwd = scratchDirectory({ "a.spec.yml": specText({ before: [ready] }, tests) });
  expect(outcomes(await reportOf(cwd))).toEqual({
    absence: expect.stringMatching(/^a.spec.yml:\d+:5: The crash check .*SIGSEGV.*│Ready/s),
    "old text": expect.stringContaining("in YAML expect: { exit: 2 }"),
    "last key": expect.stringContaining("exited with code 1"),
    "other signal": expect.stringContaining("SIGABRT"),
    ...{ expected: "passed", killed: "passed", finished: "passed" },
  });
});
