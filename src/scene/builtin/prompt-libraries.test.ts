import { styleText } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { options, withScenes } from "../scene.support.js";

vi.stubEnv("FORCE_COLOR", "1");
vi.stubEnv("NO_COLOR", undefined);
vi.stubEnv("TERM", "xterm-256color");
const inquirer = await import("@inquirer/prompts");
const clack = await import("@clack/prompts");

const LONG = "Which of these drinks would you like to have with your breakfast tomorrow morning?";
const LABEL = "a very large cup of freshly ground coffee with a little warm milk";
const items = Array.from({ length: 40 }, (_, index) => `item ${index}`);
const values = (labels) => labels.map((value) => ({ value }));
const select = (index) => ({ type: "select", index });
const text = (content) => ({ type: "text", content });

const fromInquirer = (kind, config) => (input, output) =>
  inquirer[kind]({ message: "Drink", ...config }, { input, output });
const fromClack = (kind, config) => (input, output) =>
  clack[kind]({ message: "Drink", ...config, input, output });

/** The library's own result says whether the answer reached the right option. */
function answers(name, prompt, expected, input, result) {
  test(name, () =>
    withScenes({ columns: 50, rows: 16 }, async (scenes, session) => {
      const outcome = session.attach(({ stdin, stdout }) => prompt(stdin, stdout));
      const asked = await scenes.waitFor("question_created");
      expect(asked).toEqual({ type: "question_created", question: "Drink", ...expected });
      await scenes.answer(input);
      expect(await outcome).toEqual(result);
      await session.waitFor(() => scenes.pending === null);
      expect(scenes.events.filter(({ type }) => type === "question_created")).toHaveLength(1);
    }),
  );
}

describe("Inquirer", () => {
  const three = { choices: ["tea", "coffee", "milk"] };
  const shown = { options: options("tea", "coffee", "milk"), selected: 0 };
  answers(
    "a default, moved up from",
    fromInquirer("select", { ...three, default: "milk" }),
    { ...shown, selected: 2 },
    select(0),
    "tea",
  );
  answers(
    "a wrapped question and label",
    fromInquirer("select", { message: LONG, choices: ["tea", LABEL, "milk"] }),
    { question: LONG, options: options("tea", LABEL, "milk"), selected: 0 },
    select(2),
    "milk",
  );
  answers(
    "a description under the list",
    fromInquirer("select", {
      choices: [{ value: "tea", description: "Hot leaves" }, { value: "milk" }],
    }),
    { options: [{ label: "tea", description: "Hot leaves" }, { label: "milk" }], selected: 0 },
    select(1),
    "milk",
  );
  answers(
    "descriptions under each option",
    fromInquirer("select", {
      choices: ["tea", "milk"].map((value) => ({ value, name: `${value}\n    some ${value}` })),
    }),
    {
      options: ["tea", "milk"].map((label) => ({ label, description: `some ${label}` })),
      selected: 0,
    },
    select(1),
    "milk",
  );
  answers(
    "separators and a disabled option",
    fromInquirer("select", {
      choices: [
        new inquirer.Separator("Hot"),
        "tea",
        new inquirer.Separator(),
        { value: "beer", disabled: true },
        new inquirer.Separator("-- Cold --"),
        "milk",
      ],
    }),
    { options: options("tea", "beer (disabled)", "milk"), selected: 0 },
    select(2),
    "milk",
  );
  const paged = { options: options(...items.slice(0, 7)), selected: 0 };
  answers(
    "a page that moves while it is answered",
    fromInquirer("select", { choices: items }),
    paged,
    select(6),
    "item 6",
  );
  answers(
    "a label on a later page",
    fromInquirer("select", { choices: items }),
    paged,
    text("item 15"),
    "item 15",
  );
  answers(
    "equal labels",
    fromInquirer("select", { choices: [1, 2, 3].map((value) => ({ name: "tea", value })) }),
    { options: options("tea", "tea", "tea"), selected: 0 },
    select(2),
    3,
  );
  answers(
    "labels that read like help or questions",
    fromInquirer("select", { choices: ["Why?", "Enter to continue", "-1", "> 5"], default: "-1" }),
    { options: options("Why?", "Enter to continue", "-1", "> 5"), selected: 2 },
    select(3),
    "> 5",
  );
  for (const [name, theme] of Object.entries({
    "an ASCII pointer and no help": {
      icon: { cursor: ">" },
      style: { keysHelpTip: () => undefined },
    },
    "a wide pointer and another prefix": { prefix: "🍵", icon: { cursor: "=>" } },
    "an emoji pointer and no prefix": { prefix: "", icon: { cursor: "👉" } },
    "no colour": { prefix: "?", style: { highlight: String, message: String } },
    "numbers and a loud highlight": {
      indexMode: "number",
      style: { highlight: (line) => styleText("inverse", line) },
    },
  })) {
    answers(
      `a theme with ${name}`,
      fromInquirer("select", { ...three, theme }),
      shown,
      select(1),
      "coffee",
    );
  }
  answers(
    "wide characters",
    fromInquirer("select", { message: "飲み物は？", choices: ["お茶", "牛乳 🥛"] }),
    { question: "飲み物は？", options: options("お茶", "牛乳 🥛"), selected: 0 },
    select(1),
    "牛乳 🥛",
  );
  answers(
    "a menu taller than the screen",
    fromInquirer("select", { choices: items.slice(0, 20), pageSize: 20 }),
    { options: options(...items.slice(0, 20)), selected: 0 },
    select(3),
    "item 3",
  );
  const long = items.map((item) => `${item} ${LABEL}`);
  answers(
    "a page that begins in the middle of a label",
    fromInquirer("select", { choices: long, default: long[12] }),
    { options: options(...long.slice(10, 13)), selected: 2 },
    select(0),
    long[10],
  );
  answers(
    "a disabled option without colour",
    fromInquirer("select", {
      choices: ["tea", { value: "beer", disabled: "later" }, "milk"],
      theme: { style: { disabled: String } },
    }),
    { options: options("tea", "beer later", "milk"), selected: 0 },
    select(2),
    "milk",
  );
  for (const mask of [true, false])
    answers(
      `password with mask ${mask}`,
      fromInquirer("password", { mask }),
      { options: [], secret: true },
      text("secret"),
      "secret",
    );
  answers("checkbox", fromInquirer("checkbox", three), shown, select(1), ["coffee"]);
  answers("rawlist", fromInquirer("rawlist", three), { options: shown.options }, select(2), "milk");
  answers(
    "search",
    fromInquirer("search", { source: () => three.choices }),
    shown,
    select(1),
    "coffee",
  );
  answers(
    "expand",
    fromInquirer("expand", {
      choices: [
        { key: "t", value: "tea" },
        { key: "m", value: "milk" },
      ],
    }),
    { options: options("t", "m", "H"), selected: 2 },
    select(1),
    "milk",
  );
  answers(
    "input",
    fromInquirer("input", { default: "tea" }),
    { options: [] },
    text("hot\x1b water"),
    "hot water",
  );
  // Every length from within one row to past it, so that the break falls on each part of the hint.
  for (let length = 40; length <= 50; length++) {
    const question = `${"x".repeat(length - 4)} ok?`;
    answers(
      `a confirm of ${length} characters`,
      fromInquirer("confirm", { message: question, default: false }),
      { question, options: options("Yes", "No"), selected: 1 },
      select(0),
      true,
    );
  }

  test("a label that no page has is refused, and nothing is chosen", () =>
    withScenes({}, async (scenes, session) => {
      session.attach(
        ({ stdin, stdout }) => void fromInquirer("select", three)(stdin, stdout).catch(() => {}),
      );
      await scenes.waitFor("question_created");
      await expect(scenes.answer(text("beer"))).rejects.toThrow("did not offer");
      await expect(scenes.answer(select(3))).rejects.toThrow('0 "tea", 1 "coffee", 2 "milk"');
      expect(scenes.pending).toMatchObject({ question: "Drink" });
    }));
});

describe("clack", () => {
  const three = { options: values(["tea", "coffee", "milk"]) };
  const shown = { options: options("tea", "coffee", "milk"), selected: 0 };
  answers(
    "a default, moved up from",
    fromClack("select", { ...three, initialValue: "milk" }),
    { ...shown, selected: 2 },
    select(0),
    "tea",
  );
  answers(
    "a wrapped question and label, hints and a disabled option",
    fromClack("select", {
      message: LONG,
      options: [
        { value: "tea", hint: "hot" },
        { value: "beer", disabled: true },
        { value: "milk (cold)" },
        { value: LABEL, hint: "strong" },
      ],
    }),
    {
      question: LONG,
      options: [{ label: "tea", description: "hot" }, ...options("beer", "milk (cold)", LABEL)],
      selected: 0,
    },
    select(3),
    LABEL,
  );
  answers(
    "a label on a later page",
    fromClack("select", { options: values(items), maxItems: 6 }),
    { options: options(...items.slice(0, 5)), selected: 0 },
    text("item 12"),
    "item 12",
  );
  answers(
    "no guide",
    fromClack("select", { ...three, withGuide: false }),
    shown,
    select(2),
    "milk",
  );
  answers("autocomplete", fromClack("autocomplete", three), shown, select(2), "milk");
  answers(
    "selectKey",
    fromClack("selectKey", {
      options: [
        { value: "t", label: "tea" },
        { value: "m", label: "milk" },
      ],
    }),
    { options: options("tea", "milk") },
    select(1),
    "m",
  );
  answers("multiselect", fromClack("multiselect", three), shown, select(2), ["milk"]);
  answers(
    "a confirm with its own words",
    fromClack("confirm", { active: "Go on", inactive: "Stop", initialValue: false }),
    { options: options("Go on", "Stop"), selected: 1 },
    select(0),
    true,
  );
  answers(
    "a vertical confirm",
    fromClack("confirm", { vertical: true }),
    { options: options("Yes", "No"), selected: 0 },
    select(1),
    false,
  );
  answers(
    "text over a placeholder",
    fromClack("text", { placeholder: "tea" }),
    { options: [] },
    text("water"),
    "water",
  );
  answers(
    "text over an initial value",
    fromClack("text", { initialValue: "tea" }),
    { options: [] },
    text("water"),
    "water",
  );
});
