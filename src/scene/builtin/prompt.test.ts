import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CompositeScene, pagerScene, promptScene, shellScene } from "../index.js";
import { options, snapshotsOf, traceOf } from "../scene.support.js";

const HIDE = "\x1b[?25l";
const dim = (text) => `\x1b[2m${text}\x1b[22m`;
const YES_NO = ["Yes", "No"];

function read(output, settings) {
  const scene = promptScene();
  const [event = null] = scene.detect(snapshotsOf([output], settings)[0]) ?? [];
  return { event, keys: (index) => scene.encodeInput({ type: "select", index }) };
}

describe("questions on one line", () => {
  test.each([
    ["Do you want to continue? [Y/n] ", "Do you want to continue?", YES_NO, 0, "n"],
    ["50% done. Go on? [y/N] ", "50% done. Go on?", YES_NO, 1, "n"],
    ["Is this ok [y/N]: ", "Is this ok", YES_NO, 1, "n"],
    ["Overwrite (y/n)? ", "Overwrite?", YES_NO, undefined, "n"],
    ["Proceed ([y]/n)? ", "Proceed?", YES_NO, 0, "n"],
    ["Delete it? (yes/no) [no]: ", "Delete it?", YES_NO, 1, "no"],
    ["Keep it? (y/n) [default: y] ", "Keep it?", YES_NO, 0, "n"],
    ["Quit anyway? (y or n) ", "Quit anyway?", YES_NO, undefined, "n"],
    ["overwrite b? (y/n [n]) ", "overwrite b?", YES_NO, 1, "n"],
    ["Ok to proceed? (y) ", "Ok to proceed?", YES_NO, 0, "n"],
    ["Really? y/n: ", "Really?", YES_NO, undefined, "n"],
    ["Go on? [Y|N] ", "Go on?", YES_NO, undefined, "N"],
    ["Connect (yes/no/[fingerprint])? ", "Connect?", YES_NO, undefined, "no"],
    ["Möchten Sie fortfahren? [J/n] ", "Möchten Sie fortfahren?", ["J", "No"], 0, "n"],
    ["cp: overwrite 'b'? ", "cp: overwrite 'b'?", YES_NO, undefined, "n"],
    ["remove notes.txt? ", "remove notes.txt?", YES_NO, undefined, "n"],
    [
      "zsh: correct 'sl' to 'ls' [nyae]? ",
      "zsh: correct 'sl' to 'ls'?",
      ["No", "Yes", "a", "e"],
      undefined,
      "y",
    ],
    ["Stage it [y,n,q,J,/,?]? ", "Stage it?", [...YES_NO, "q", "J", "/", "?"], undefined, "n"],
    ["*** motd (Y/I/N/O) [default=N] ? ", "*** motd?", ["Yes", "I", "No", "O"], 2, "I"],
    [
      "replace a? [y]es, [n]o, [A]ll, [N]one: ",
      "replace a?",
      [...YES_NO, "All", "None"],
      undefined,
      "n",
    ],
    ["Which colour? [red/green] ", "Which colour?", ["red", "green"], undefined, "green"],
    ["Colour \x1b[1;35m[red/blue]\x1b[0m: ", "Colour", ["red", "blue"], undefined, "blue"],
    ["Level \x1b[1m[1/2/3]\x1b[0m: ", "Level", ["1", "2", "3"], undefined, "2"],
    [
      "Size [small/Extra large] (Extra large): ",
      "Size",
      ["small", "Extra large"],
      1,
      "Extra large",
    ],
    [`${HIDE}? Sure? › (y/N)`, "Sure?", YES_NO, 1, "n"],
    [`${HIDE}? Sure? (Y/n) ‣ true`, "Sure?", YES_NO, 0, "n"],
    ["Format the disk?\n[y/N] ", "Format the disk?", YES_NO, 1, "n"],
    [`${"word ".repeat(30)}end? [y/N] `, `${"word ".repeat(30)}end?`, YES_NO, 1, "n"],
  ])("%s", (output, question, labels, selected, second) => {
    const { event, keys } = read(`earlier output\n${output}`);
    expect(event).toEqual({
      type: "question_created",
      question,
      options: options(...labels),
      selected,
    });
    expect(keys(1)).toEqual([second, "\r"]);
    expect(keys(labels.length)).toBeNull();
  });
});

describe("menus", () => {
  test.each([
    ["Pick a shell:\n  1. bash\n  2. zsh\n\nEnter a number [2]: ", "Pick a shell:", 1, ["2", "\r"]],
    ["[1] bash\n[2] zsh\nYour choice? ", "Your choice?", undefined, ["2", "\r"]],
    ["0) bash\n1) zsh\nShell: ", "Shell:", undefined, ["1", "\r"]],
    ["$ ./pick\n1) bash\n2) zsh\n#? 7", "#?", undefined, ["\x7f", "2", "\r"]],
    [`${HIDE}Which shell?\n❯ bash\n  zsh\n`, "Which shell?", 0, ["\x1b[B", "\r"]],
    [`${HIDE}? Shell (Use arrow keys)\n❯ bash\n  zsh`, "Shell", 0, ["\x1b[B", "\r"]],
    [`${HIDE}? Shell  [Use arrows to move, type to filter]\n  bash\n> zsh\n`, "Shell", 1, ["\r"]],
    [
      `${HIDE}? Shell › - Use arrow-keys. Return to submit.\n❯   bash\n    zsh`,
      "Shell",
      0,
      ["\x1b[B", "\r"],
    ],
    [`${HIDE}  Select a shell:\n❯ bash\n  zsh\n`, "Select a shell:", 0, ["\x1b[B", "\r"]],
    [
      `${HIDE}\x1b[?1049hShells\n\n  ▸ bash\n    zsh\n\n  ↑/↓ move, enter select`,
      "Shells",
      0,
      ["\x1b[B", "\r"],
    ],
  ])("%j", (output, question, selected, second) => {
    const { event, keys } = read(output);
    expect(event).toEqual({
      type: "question_created",
      question,
      options: options("bash", "zsh"),
      selected,
    });
    expect(keys(1)).toEqual(second);
  });

  test.each([
    `${HIDE}Which?\n❯ 1. bash\n     common\n  2. zsh\n     fancy\n\nEnter to select · Esc to cancel`,
    `${HIDE}Which?\n❯ 1. bash\n  common\n\n  2. zsh\n  fancy\n`,
    `${HIDE}Which?\n❯ bash\n  ${dim("common")}\n  zsh\n  ${dim("fancy")}\n`,
    `${HIDE}Which?\n❯ bash    common\n  zsh     fancy\n`,
    "1) bash\n   common\n2) zsh\n   fancy\n#? ",
  ])("descriptions: %j", (output) => {
    expect(read(output).event?.options).toEqual([
      { label: "bash", description: "common" },
      { label: "zsh", description: "fancy" },
    ]);
  });
});

test("a label that Ink wrapped between words is one option", () => {
  const start = "the one that all of our customers use every single day of";
  const { event } = read(`${HIDE}Which?\n❯ dev\n  ${start}\n  the week\n  test\n`);
  expect(event.options).toEqual(options("dev", `${start} the week`, "test"));
});

describe("permission prompts", () => {
  const boxed = (...lines) =>
    [
      `╭${"─".repeat(50)}╮`,
      ...lines.map((line) => `│ ${line.padEnd(49)}│`),
      `╰${"─".repeat(50)}╯`,
    ].join("\n");
  test.each([
    "Allow `npm test`? [y/N] ",
    'Run "npm test" now? (y/n) ',
    "Execute command: npm test? [y/n] ",
    "The agent wants to run:\n\n  npm test\n\nAllow? [y/N] ",
    "Command: npm test\nApprove? [y/N] ",
    "< npm test > ? ",
    "npm test ?...",
    `${HIDE}? Allow Bash(npm test)?\n❯ Allow once\n  Deny`,
    `${HIDE}  Would you like to run the following command?\n\n  $ npm test\n\n› 1. Yes, proceed\n  2. No\n\n  Press enter to confirm or esc to cancel`,
    HIDE +
      boxed(
        "Bash command",
        "",
        "  npm test",
        "  Run the tests",
        "",
        "Do you want to proceed?",
        "❯ 1. Yes",
        "  2. No (esc)",
      ),
  ])("%j", (output) => {
    expect(read(output).event).toMatchObject({ type: "permission_required", command: "npm test" });
  });

  test("a command of several lines is given whole", () => {
    const { event } = read("About to run:\n  make clean\n  rm -r build\nProceed? [y/n] ");
    expect(event.command).toBe("make clean\nrm -r build");
  });

  test.each([
    "$ apt install jq\nDo you want to proceed? [Y/n] ",
    "Delete `notes.txt`? [y/n] ",
    "Command: ls\nAllow? [y/n] y\nSave the log? [y/n] ",
    "Command: ls\n$ rm -i a\nrm: remove regular file 'a'? ",
  ])("names no command: %j", (output) => {
    expect(read(output).event?.type).toBe("question_created");
  });
});

test.each([
  "Continue? [y/N]\n",
  "Continue? [y/N] y\n",
  "Answer y/n to each question",
  "Prompts end in [y/N] when the default is no",
  "Prompts end in [y/N] often",
  "Resolving (linux/amd64) ",
  "Sizes [small, large]",
  "Downloading (any)",
  "me@box:~/src$ echo Continue? [y/N] ",
  "[me@box src]$ echo Continue? [y/N] ",
  "$ grep '(y/n)",
  `${HIDE}Continue? [y/N] `,
  "Continue? [y/N] \r",
  "Continue? [y/N] \nnext line\x1b[A\x1b[20G",
  "Steps:\n1. build\n2. test\n",
  "Steps:\n1. build\n2. test\nProject title: ",
  "1) build\n2) test\nPassword: ",
  "1) build\n2) test\n$ ",
  "1) build\n2) test\n>>> ",
  "2) build\n5) test\n#? ",
  "He asked:\n> tea\n  or coffee\n",
  `${HIDE}He asked:\n> tea\n  or coffee\n`,
  "? Pick\n❯ tea\n  coffee\n",
  `${HIDE}? Pick\n❯ tea\n  coffee\nKilled\n$ `,
  `${HIDE} RUN  v4\n\n ❯ a.test.ts 1/3\n   b.test.ts 0/2\n\n Tests 1 passed`,
  `${HIDE}Changes:\n+ added\n  same\n`,
  `${HIDE}◇  Pick\n│  tea\n│\n└  Done`,
  "⠋ Loading\n",
  "- a list item",
  "* note… more",
  "Branch [origin/main]: ",
  "\x1b[1mBranch [origin/main]: \x1b[0m",
  "Date [dd/mm/yyyy] (today): ",
])("is not a question or a spinner: %j", (output) => {
  expect(read(output).event).toBeNull();
});

describe("over time", () => {
  test.each([
    ["answered", "y\n"],
    ["erased", "\r\x1b[K"],
    ["cleared", "\x1b[H\x1b[2J"],
    ["overwritten", "\rTimed out\x1b[K"],
    ["covered by another screen", "\x1b[?1049h"],
  ])("a question that was %s is no longer pending", (_, output) => {
    const scenes = new CompositeScene([promptScene()]);
    const pending = snapshotsOf(["Go on? [y/N] ", output]).map((snapshot) => {
      scenes.process(snapshot);
      return scenes.pending?.question;
    });
    expect(pending).toEqual(["Go on?", undefined]);
    expect(scenes.encodeInput({ type: "select", index: 0 })).toBeNull();
  });

  test("typing and resizing keep a question, and asking it again makes a new one", async () => {
    const trace = await traceOf(promptScene(), [
      `${"x".repeat(50)}\nGo on? [y/N] `,
      "y",
      [20, 20],
      "",
      "\nGo on? [y/N] ",
    ]);
    expect(trace.map(({ events }) => events.length)).toEqual([1, 0, 0, 0, 1]);
  });

  test("a menu that a log line pushed down is the same one, but not one asked again", async () => {
    const menu = "? Pick\n❯ a\n  b";
    const trace = await traceOf(promptScene(), [
      HIDE + menu,
      `\x1b[H\x1b[Jlog\n${menu}`,
      `\x1b[2H\x1b[J✔ Pick a\n${menu}`,
    ]);
    expect(trace.map(({ events }) => events.length)).toEqual([1, 0, 1]);
  });

  test("a plain spinner counts once it turns, and its frames are not events", async () => {
    const trace = await traceOf(promptScene(), ["Working |", "\b/", "\b-", "\rDone\x1b[K\n"]);
    expect(trace.map(({ events }) => events)).toEqual([
      [],
      [{ type: "indicator_changed", active: true, text: "Working" }],
      [],
      [{ type: "indicator_changed", active: false, text: "" }],
    ]);
  });
});

test("no mix of question-like pieces makes a builtin scene throw", () => {
  const piece = fc.constantFrom(
    ...[
      "$ ",
      "> ",
      "? ",
      "❯ ",
      "  ",
      "1) ",
      "2) ",
      "#? ",
      "[y/N] ",
      "◆  ",
      "│  ",
      "● ",
      "○ ",
      "└",
      ":",
      "⠋ ",
      "word",
      "茶",
      "x".repeat(19),
    ],
    ...[
      "\n",
      "\n",
      "\n",
      "\r",
      HIDE,
      "\x1b[?25h",
      "\x1b[A",
      "\x1b[H\x1b[2J",
      "\x1b[3J",
      "\x1b[?1049h",
      "\x1b[?1049l",
      "\x1b[7m",
      "\x1b[0m",
    ],
  );
  const output = fc.array(piece, { maxLength: 25, size: "max" }).map((pieces) => pieces.join(""));
  const size = fc.tuple(fc.integer({ min: 2, max: 30 }), fc.integer({ min: 1, max: 8 }));
  const steps = fc.array(
    fc.oneof({ arbitrary: output, weight: 6 }, { arbitrary: size, weight: 1 }),
  );
  fc.assert(
    fc.property(steps, (script) => {
      const errors = [];
      const scenes = new CompositeScene([shellScene(), promptScene(), pagerScene()], {
        onError: (error) => errors.push(error),
      });
      for (const snapshot of snapshotsOf(script, { columns: 20, rows: 6, scrollback: 3 })) {
        scenes.process(snapshot);
        scenes.encodeInput({ type: "select", index: 1 });
      }
      expect(errors).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
