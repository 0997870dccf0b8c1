import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../files.support.js";
import { Color, Emulator, Screen } from "../../index.js";
import { Recording } from "../../recording/index.js";
import { checkLocatorData, currentGrid, locatorParts, resolveLocator } from "../index.js";
import { screenOf, styled, textsOf } from "./screens.support.js";

const two = screenOf([
  "┌─ Files ─────┐┌─ Diff ──────┐",
  `│ alpha.txt   ││ ${styled(1, "beta.txt")} is │`,
  `│${styled(7, " beta.txt    ")}││ now 日本語  │`,
  "└─────────────┘└─────────────┘",
]);

describe("text", () => {
  test("is sought in its container alone", () => {
    expect(two.getByText("beta.txt").count()).toBe(2);
    expect(two.pane("Files").getByText("beta.txt").bounds()).toEqual({
      row: 2,
      column: 2,
      rows: 1,
      columns: 8,
    });
    expect(
      two
        .pane("Files")
        .getByText(/alpha.*beta/)
        .count(),
    ).toBe(0);
    expect(two.pane("Files").getByText("Files").count()).toBe(0);
  });

  test("runs on over a line break inside a pane, but never into the neighbour", () => {
    expect(two.getByText("is now 日本").text()).toBe("is\n now 日本");
    expect(two.getByText("is beta.txt").count()).toBe(0);
    expect(two.getByText("alpha.txt beta.txt is").count()).toBe(0);
  });

  test("a space is any run of blanks, but only a newline crosses a blank row", () => {
    const screen = screenOf(["one    two", "", "three"]);
    expect(
      ["one two", "two three", "two\nthree", "onetwo"].map((text) =>
        screen.getByText(text).count(),
      ),
    ).toEqual([1, 0, 1, 0]);
  });

  test("wide characters take two columns", () => {
    expect(two.getByText("本語").bounds()).toEqual({ row: 2, column: 23, rows: 1, columns: 4 });
  });

  test("a row that the terminal wrapped is one line, padding and all", () => {
    const screen = screenOf(["abcd語efgh"], { columns: 5, rows: 4 });
    expect(screen.getByText("d語e").text()).toBe("d語e");
    expect(screen.getByText("h").line().text()).toBe("abcd語efgh");
  });

  test("no sentence runs through what a dialog covers", () => {
    const screen = screenOf([
      "┌─Log─────┐",
      "│do not┌─D──┐",
      "│delete│ x  │",
      "│      └────┘",
      "└─────────┘",
    ]);
    expect(screen.pane("Log").text()).toBe("do not\ndelete");
    expect(screen.pane("Log").getByText("x").count()).toBe(0);
    expect(screen.getByText("not delete").count()).toBe(0);
  });

  test("a hyperlink is found by its address, also where it wraps", () => {
    const link = (url, text) => `\x1b]8;;${url}\x1b\\${text}\x1b]8;;\x1b\\`;
    const screen = screenOf(
      [`see ${link("https://a.test/x", "the manual")} ${link("https://a.test/xy", "or")}`],
      { columns: 10, rows: 3 },
    );
    expect(screen.getByLink("https://a.test/x").text()).toBe("the manual");
    expect(screen.getByLink(/a\.test/).count()).toBe(2);
  });
});

test("filters, lines, regions and positions narrow", () => {
  const files = two.getByText(/\w+\.txt/);
  expect(textsOf(files.filter({ style: { bold: true } }).line())).toEqual(["beta.txt is"]);
  expect(textsOf(two.pane().filter({ hasText: "beta", hasNotText: "now" }).line())).toEqual([
    "alpha.txt",
    "beta.txt",
  ]);
  expect([files.first(), files.nth(1), files.last()].map((one) => one.bounds().column)).toEqual([
    2, 17, 2,
  ]);
  expect(files.nth(3).count()).toBe(0);
  expect(two.pane("Diff").region({ row: -1, column: 1, columns: 3 }).text()).toBe("now");
});

test("a colour has a name, an index and a value", () => {
  const screen = screenOf([`${styled(32, "ok")} ${styled(92, "ok")} ok`]);
  const column = (foreground) =>
    screen.getByText("ok").filter({ style: { foreground } }).bounds().column;
  expect(["green", 2, "brightGreen", Color.parse("#b9ca4a"), null].map(column)).toEqual([
    0, 0, 3, 3, 6,
  ]);
});

describe("highlights", () => {
  test.each([
    ["inverse", ["a", styled(7, "b"), "c"]],
    ["a background", ["a", styled(44, "b   "), "c"]],
    ["a faint background", ["a", styled("48;5;237", "b   "), "c"]],
    [
      "a gap in inverse",
      [styled(7, "┌─┐"), styled(7, "│a│"), `${styled(7, "│")}b${styled(7, "│")}`, styled(7, "└─┘")],
    ],
    [
      "a strong row among stripes",
      [styled("48;5;237", "a "), styled(44, "b "), "c", styled("48;5;237", "d ")],
    ],
    ["a pointer", ["  a", "❯ b", "  c"]],
    ["an ASCII pointer", ["  a", "> b", "  c"]],
    ["a pointer between buttons", ["  a   › b   c"]],
    ["a menu's own symbol", ["Who?", "  a", "* b", "  c"]],
    ["a menu's own colour", ["Who?", "a", styled(36, "b"), "d"]],
    ["a radio button", ["│  ○ a", "│  ● b", "│  ○ c"]],
  ])("%s", (_, lines) => {
    expect(textsOf(screenOf(lines).getByText(/[a-d]/).highlighted())).toEqual(["b"]);
  });

  test.each([
    ["bold or coloured text", ["a", styled("1;32", "b")]],
    ["a pane that is all one colour", ["┌─┐", "│a│", "│b│", "└─┘"].map((line) => styled(44, line))],
    ["a quotation", ["> a", "> b", "  c"]],
    ["a symbol under no question", ["  a", "* b", "  c"]],
    ["a menu that was left behind", ["Who?", "  a", "* b", "\x1b[?25h$"]],
    ["a dimmed option", ["Who?", "a", styled(90, "b"), "c"]],
    ["bullets", ["● a", "● b"]],
    ["a folded branch", ["▼ a", "  c", "▶ b"]],
    ["a sign in a sentence", ["a > b", "c → d"]],
    ["a prompt", ["\x1b[?25h> a"]],
    ["the face of a button", ["     ", "  a  ", "     "].map((line) => styled(44, line))],
  ])("%s is none", (_, lines) => {
    expect(textsOf(screenOf(lines).getByText(/[a-d]/).highlighted())).toEqual([]);
  });

  test("of a pane, they are its rows", () => {
    expect(two.pane("Files").highlighted().text()).toBe(" beta.txt");
    expect(two.pane("Diff").highlighted().count()).toBe(0);
  });
});

describe("failures", () => {
  test("several matches are listed, each with a locator for it alone", () => {
    expect(() => two.getByText("beta.txt").text()).toThrow(
      [
        'getByText("beta.txt") has 2 matches. Under each is a way to narrow to it:',
        '  "beta.txt" at row 1, column 17, in the pane "Diff"',
        '    pane("Diff").getByText("beta.txt")',
        '  "beta.txt" at row 2, column 2, in the pane "Files"',
        '    pane("Files").getByText("beta.txt")',
      ].join("\n"),
    );
    expect(() => two.getByText("beta.txt").text()).toThrow(/\n2>│.*\n {5}\^{8}\n/);
  });

  test("the link that found nothing is named, with the panes that there are", () => {
    expect(() => two.pane("Log").getByText("a").text()).toThrow(
      'pane("Log") found nothing.\nThe panes are:\n  "Files": rows 1-2, columns 1-13\n  "Diff"',
    );
    expect(() => two.pane("Files").getByText("now").text()).toThrow(
      'getByText("now") found nothing in the 1 match of pane("Files").\nIt is elsewhere',
    );
  });

  test("finding nothing in a container that is missing proves nothing", () => {
    const vacuous = (locator) =>
      resolveLocator(currentGrid(two), locatorParts(locator).links).vacuous;
    const log = two.pane("Log");
    const missing = [
      log.getByText("a"),
      log.first().highlighted(),
      two.getByText("zz").line().getByText("a"),
    ];
    expect(missing.map(vacuous)).toEqual([true, true, true]);
    expect(vacuous(log.filter({ hasText: "a" }))).toBe(true);
    const empty = [
      log,
      two.pane("Files").getByText("zz").highlighted(),
      two.pane("Diff").highlighted(),
    ];
    expect(empty.map(vacuous)).toEqual([false, false, false]);
  });

  test("a screen takes no click", async () => {
    await expect(two.getByText("now").click()).rejects.toThrow("Make the locator on the session");
  });
});

test("a locator looks afresh each time", () => {
  using emulator = new Emulator();
  const word = emulator.screen.getByText("word");
  emulator.write("word");
  expect(word.count()).toBe(1);
  emulator.write(" word");
  expect(word.count()).toBe(2);
});

test("a locator survives JSON, and its code makes it again", () => {
  const locator = two
    .pane(/f\/?iles/i)
    .region({ row: 1 })
    .getByText("beta.txt")
    .filter({ hasNotText: '"\\\n\x1b\u2028`', style: { inverse: true, background: null } })
    .highlighted()
    .line()
    .last();
  const data = JSON.parse(JSON.stringify(locator));
  checkLocatorData(data);
  expect(resolveLocator(currentGrid(two), data).places).toMatchObject([
    { bounds: { row: 2, column: 1 } },
  ]);
  expect(new Function("screen", `return screen.${locator}`)(two).toJSON()).toEqual(data);
});

test.each([
  () => two.getByText(""),
  () => two.getByText("  "),
  () => two.getByText(3),
  () => two.getByText("a", { exact: true }),
  () => two.getByLink(),
  () => two.pane({ title: "Files" }),
  () => two.region(1, 2),
  () => two.region({ x: 1 }),
  () => two.region({ row: "1" }),
  () => two.pane().filter({}),
  () => two.pane().filter("a"),
  () => two.pane().filter({ style: { bold: "yes" } }),
  () => two.pane().filter({ style: { foreground: "grean" } }),
  () => two.pane().nth("0"),
  () => two.pane().line(1),
  () => two.pane("a", { exact: true }),
  () => two.pane().highlighted(false),
  () => two.pane().first(2),
  () => checkLocatorData([{ type: "css" }]),
  () => checkLocatorData([{ type: "text", text: /a/ }]),
])("wrong arguments are refused: %s", (call) => {
  expect(call).toThrow(TypeError);
});

test("a recording's frames take locators", async () => {
  const recording = await Recording.open(join(ROOT, "fixtures/prompt/inquirer.dump"));
  const pointed = [...recording.snapshots()].flatMap((snapshot) =>
    textsOf(Screen.from(snapshot).region({}).highlighted()),
  );
  expect(pointed.length).toBeGreaterThan(0);
  expect(pointed.filter((text) => !text.startsWith("❯"))).toEqual([]);
});
