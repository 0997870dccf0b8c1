import { join } from "node:path";
import { describe, expect, test } from "vitest";
import "ghostspec/vitest";
import { emulatorWith } from "../emulator/streams.support.js";
import { failureOf, rawApp, shellChild } from "../session/apps.support.js";

const now = { deadline: 0 };
const screenOf = (...rows) => emulatorWith(rows.join("\r\n")).screen;

describe("toHaveLines", () => {
  const menu = screenOf(
    "┌─Menu─────┐┌─Log─┐",
    "│          ││     │",
    "│ tea   1  ││     │",
    "│\x1b[7m coffee 2 \x1b[m││     │",
    "│          ││     │",
    "└──────────┘└─────┘",
  );
  const pane = menu.pane("Menu");

  test.each([
    [["tea 1", "coffee 2"], {}],
    [[/^tea/, /ff/], { selected: 1 }],
    [["", "tea 1", "coffee 2", ""], { selected: [2] }],
    ["\n tea   1\n coffee 2\n", {}],
  ])("holds for %j %j", (lines, options) => {
    expect(pane).toHaveLines(lines, options);
    expect(() => expect(pane).not.toHaveLines(lines, options)).toThrow("It has them");
  });

  test.each([
    [["coffee 2", "tea 1"], {}, 'Line 0 reads " tea   1", not "coffee 2"'],
    [["tea", "coffee"], {}, "Line 0 reads"],
    [["tea 1"], {}, "Line 1 is one too many"],
    [[], {}, "Line 0 is one too many"],
    [["tea 1", "coffee 2", "milk"], {}, "Line 2 is missing"],
    [["tea 1", "coffee 2"], { selected: 0 }, "Line 0 is not selected"],
    [["tea 1", "coffee 2"], { selected: [] }, "Line 1 is selected"],
    ["tea   1\ncoffee 2", {}, "Line 0 reads"],
  ])("fails for %j %j", (lines, options, message) => {
    expect(() => expect(pane).toHaveLines(lines, options)).toThrow(message);
    expect(pane).not.toHaveLines(lines, options);
  });

  test("reads a whole screen, an empty pane, matches of text and a pointer", () => {
    expect(menu.pane("Log")).toHaveLines([]);
    expect(menu.getByText(/tea|coffee/)).toHaveLines(["tea", "coffee"], { selected: 1 });
    const pointed = screenOf("  tea", "❯ coffee", "  milk");
    expect(pointed).toHaveLines(["tea", "coffee", "milk"], { selected: 1 });
    expect(pointed).toHaveLines(["tea", "❯ coffee", "milk"]);
  });

  test("needs its place, negated too, and refuses what is no list of lines", () => {
    expect(() => expect(menu.pane("Gone")).toHaveLines([])).toThrow("found nothing");
    expect(() => expect(menu.pane()).not.toHaveLines(["x"])).toThrow("has 2 matches");
    expect(() => expect(pane).not.toHaveLines([1])).toThrow("Line 0 must be text");
    expect(() => expect(pane).not.toHaveLines(["a"], { selected: 1 })).toThrow("selected must be");
    expect(() => expect(pane).not.toHaveLines(["a"], { select: 0 })).toThrow("no option");
  });
});

test("toHaveTable retries, and needs a table even when negated", async () => {
  const { session, write } = rawApp("loading");
  const table = [
    ["NAME", "AGE"],
    ["Ada", "36"],
    ["Alan", "41"],
  ];
  await expect(expect(session).not.toHaveTable(table, now)).rejects.toThrow("It holds no table");
  const shown = expect(session).toHaveTable(table);
  write("\x1b[H\x1b[2JNAME   AGE\r\nAda    36\r\nAlan   41");
  await shown;
  await expect(session.getByText("NAME")).toHaveTable(table);
  await expect(expect(session).toHaveTable(table.slice(0, 2), now)).rejects.toThrow(
    /Found:.*\["Alan", "41"\]/s,
  );
  expect(() => expect(session).not.toHaveTable([["Ada", 36]])).toThrow("A cell of row 0");
});

test("toHaveFile waits for a file in the program's directory", async () => {
  const session = shellChild("read x; printf 'one\\ntwo\\n' > out.txt; read x", { workspace: {} });
  await expect(session).not.toHaveFile("out.txt");
  await expect(expect(session).not.toHaveFile("out.txt", "x", now)).rejects.toThrow("There is no");
  await session.press("Enter");
  await expect(session).toHaveFile("out.txt", "one\ntwo");
  await expect(session).toHaveFile(join(session.workspace, "out.txt"), /^two$/);
  await expect(session).toHaveFile("out.txt", { contains: "ne\ntw" });
  expect((await failureOf(expect(session).toHaveFile("out.txt", "one", now))).message).toMatch(
    /file "out.txt" to be "one".*It is "one\\ntwo\\n"/s,
  );
  expect(() => expect(session).toHaveFile("out.txt", null)).toThrow(TypeError);
  expect(() => expect(session).toHaveFile("out.txt", "a", { contains: "b" })).toThrow("not both");
});

test("toHaveState reads each part, and its negation refuses each", async () => {
  const { session, write } = rawApp("");
  const state = {
    title: "notes",
    bells: 2,
    clipboard: "tea",
    cursorShape: "bar",
    alternateScreen: true,
  };
  await expect(session).not.toHaveState(state);
  for (const [name, value] of Object.entries(state)) {
    await expect(expect(session).toHaveState({ [name]: value }, now)).rejects.toThrow(
      `It has ${name}`,
    );
  }
  write("\x1b[?1049h\x1b]2;notes\x1b\\\x07\x07\x1b]52;c;dGVh\x1b\\\x1b]52;p;eA==\x1b\\\x1b[6 q");
  await expect(session).toHaveState(state);
  await expect(session).toHaveState({ title: /^not/ });
  await expect(session).not.toHaveState({ title: "not" });
  await expect(expect(session).not.toHaveState({ title: "x", bells: 2 }, now)).rejects.toThrow(
    "It has bells 2",
  );
  for (const wrong of [{}, { titel: "x" }, { title: undefined }, { cursorShape: "beam" }]) {
    expect(() => expect(session).not.toHaveState(wrong)).toThrow(TypeError);
  }
});
