import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import "ghostspec/vitest";
import { emulatorWith } from "../emulator/streams.support.js";
import { scratchDirectory } from "../files.support.js";
import { failureOf, rawApp } from "../session/apps.support.js";
import { Session } from "../session/index.js";
import { runMatcher, ScreenFile } from "./index.js";

const panes = (selected = "alpha.txt", time = "9 ms") => {
  const file = (name) =>
    (name === selected ? `\x1b[7m${name}\x1b[m` : name).concat(" ".repeat(12 - name.length));
  return [
    "\x1b[H┌─Files──────┐┌─Diff───────┐",
    `│${file("alpha.txt")}││\x1b[1;32mbeta.txt\x1b[m    │`,
    `│${file("beta.txt")}││${`in ${time}`.padEnd(12)}│`,
    "└────────────┘└────────────┘",
  ].join("\r\n");
};
const screenOf = (...args) => emulatorWith(panes(...args)).screen;

// Each has a locator, a matcher, arguments that hold, arguments that do not, and the failure.
const claims = [
  [(on) => on.pane("Files"), "toShow", ["alpha"], ["9 ms"], "It is elsewhere on the screen"],
  [
    (on) => on.pane("Files").highlighted(),
    "toHaveText",
    ["alpha.txt"],
    ["alpha"],
    'It reads "alpha.txt',
  ],
  [
    (on) => on.pane("Diff"),
    "toHaveText",
    ["beta.txt in 9 ms"],
    [/gamma/],
    "to have the text /gamma/",
  ],
  [(on) => on.getByText("beta.txt"), "toHaveCount", [2], [1], 'pane("Diff").getByText("beta.txt")'],
  [
    (on) => on.pane("Diff").getByText("beta.txt"),
    "toHaveStyle",
    [{ foreground: "green" }],
    [{ foreground: "red" }],
    "row 1, column 15 has foreground #b5bd68",
  ],
  [
    (on) => on.pane("Files"),
    "toHaveStyle",
    ["alpha.txt", { inverse: true }],
    ["beta.txt", { bold: true }],
    "has bold false",
  ],
  [
    (on) => on.pane("Diff"),
    "toHaveStyle",
    [{ row: 0, column: 0 }, { bold: true }],
    [{ row: 1, column: 0 }, { bold: true }],
    "has bold false",
  ],
];

describe.each(claims)("%s %s %j", (locate, matcher, holds, fails, message) => {
  test("answers at once on a screen", () => {
    const locator = locate(screenOf());
    expect(expect(locator)[matcher](...holds)).not.toBeInstanceOf(Promise);
    expect(locator).not[matcher](...fails);
    expect(() => expect(locator)[matcher](...fails)).toThrow(message);
    expect(() => expect(locator).not[matcher](...holds)).toThrow(/not to.*\d>││/s);
  });

  test("retries on a session", async () => {
    const { session, write } = rawApp("");
    const locator = locate(session);
    const waiting = expect(locator)[matcher](...holds);
    await session.step();
    write(panes());
    await waiting;
    await expect(locator).not[matcher](...fails);
    const error = await failureOf(expect(locator)[matcher](...fails, { deadline: 1 }));
    expect(error).toBeInstanceOf(Session.Timeout);
    expect(error.message).toContain(message);
    expect(error.message).toMatch(/\d>││.*\^\^*.*Modes/s);
  });
});

test("toBeVisible follows the screen", async () => {
  const { session, write } = rawApp(panes());
  const beta = session.pane("Files").getByText("beta.txt").highlighted();
  await expect(beta).not.toBeVisible();
  await expect(expect(beta).toBeVisible({ deadline: 1 })).rejects.toThrow(
    "highlighted() found nothing",
  );
  const selected = expect(beta).toBeVisible();
  await session.step();
  write(panes("beta.txt"));
  await selected;
  await expect(session.pane("Log")).not.toBeVisible();
  await expect(session.pane("Log")).toHaveCount(0);
});

test.each([
  (pane) => expect(pane).not.toShow("error"),
  (pane) => expect(pane).not.toHaveText("error"),
  (pane) => expect(pane).not.toHaveStyle({ bold: true }),
  (pane) => expect(pane).not.toHaveStyle("beta", { bold: true }),
  (pane) => expect(pane.getByText("error")).not.toBeVisible(),
  (pane) => expect(pane.getByText("error")).toHaveCount(0),
  (pane) => expect(pane.getByText("error")).not.toHaveCount(1),
  (pane) => expect(pane).toMatchScreen(),
])("a missing pane fails %s, and the failure lists the panes", (check) => {
  expect(() => check(screenOf().pane("Log"))).toThrow(
    /pane\("Log"\) found nothing.*"Files": rows.*"Diff": rows/s,
  );
});

test.each([
  (both) => expect(both).toHaveText("beta.txt"),
  (both) => expect(both).not.toHaveText("other"),
  (both) => expect(both).toShow("beta"),
  (both) => expect(both).toHaveStyle({ bold: true }),
  (both) => expect(screenOf()).toHaveStyle(both, { bold: true }),
  (both) => expect(both).toMatchScreen(),
])("several matches fail %s", (check) => {
  expect(() => check(screenOf().getByText("beta.txt"))).toThrow("has 2 matches");
});

test("a negative row counts from the bottom", () => {
  const { screen } = emulatorWith("top\x1b[24Hstatus");
  expect(screen).toShowLine(-1, "status");
  expect(screen).toShowLine(-24, "top");
  expect(() => expect(screen).not.toShowLine(-25, "top")).toThrow("Row -25 is off");
});

test.each([
  (screen) => expect(screen).toBeVisible(),
  (screen) => expect(screen).toHaveText("x"),
  (screen) => expect(screen).not.toHavePrinted("x"),
  (screen) => expect(screen).toShow("alpha", "gamma"),
  (screen) => expect(screen).toShow("alpha", { timeout: 5 }),
  (screen) => expect(screen).not.toShow(undefined),
  (screen) => expect(screen).not.toShow(screen.pane("Log")),
  (screen) => expect(screen).not.toShowLine("0", "x"),
  (screen) => expect(screen).not.toShowLine(0),
  (screen) => expect(screen).not.toHaveCursorAt({ row: 0, column: 0 }),
  (screen) => expect(screen).not.toHaveStyle({ bold: true }),
  (screen) => expect(screen).not.toHaveStyle("alpha", { bold: "true" }),
  (screen) => expect(screen).toMatchScreen("name"),
  (screen) => expect(screen).toMatchScreen([/\d/]),
  (screen) => expect(screen).toMatchScreen({ styles: "false" }),
  (screen) => expect(screen).toMatchScreen({ name: 1 }),
  (screen) => expect(screen).toMatchScreen({ mask: "" }),
  (screen) => expect(screen).toMatchScreen({ mask: { column: 1 } }),
  (screen) => expect(screen.pane()).not.toHaveCount("2"),
  (screen) => expect(screen.pane()).not.toHaveCount(-1),
  (screen) => expect(screen.pane("Diff")).not.toHaveText(5),
  (screen) => expect(screen.pane("Diff")).toBeVisible(false),
  (screen) => expect(screen.pane("Diff")).not.toShowLine(0, "x"),
  (screen) => expect(screen.pane("Diff")).not.toContain("x"),
  (screen) => expect(Promise.resolve(screen)).not.toShow("x"),
])("%s is a TypeError", (misuse) => {
  expect(() => misuse(screenOf())).toThrow(TypeError);
});

describe("a stored screen", () => {
  const match = async (path, subject, options = {}, mode = "create") => {
    const file = new ScreenFile(path, mode);
    const context = {
      negated: false,
      site: () => ({}),
      storedScreen: () => file,
    };
    await runMatcher("toMatchScreen", context, subject, [options]);
    file.store();
  };
  const newPath = () => join(scratchDirectory({}), "screen.txt");

  test("of a locator holds only that part, with its masks", async () => {
    const path = newPath();
    const check = (screen) =>
      match(path, screen.pane("Diff"), {
        mask: [screen.getByText(/\d+ ms/), screen.pane("Files"), ".txt"],
      });
    await check(screenOf());
    expect(readFileSync(path, "utf8").split("\n")).toEqual([
      "Screen 12x2",
      "  ┌────────────┐",
      "0 │beta░░░░░░░░│",
      "1 │in ░░░░░░░░░│",
      "  └────────────┘",
      "cursor hidden",
      'row 0, columns 0–3 "beta": foreground #b5bd68, bold',
      "",
    ]);
    await check(screenOf("beta.txt", "1234 ms"));
    await expect(check(screenOf("beta.txt", "a day"))).rejects.toThrow('text "a day"');
  });

  test("of a locator waits for it, and stores nothing if it never comes", async () => {
    const path = newPath();
    const { session, write } = rawApp("starting");
    const files = session.pane("Files");
    await expect(match(path, files, { deadline: 1 })).rejects.toThrow("The screen has no panes");
    const storing = match(path, files);
    await session.step();
    write(panes());
    await storing;
    expect(readFileSync(path, "utf8")).toContain("│alpha.txt   │");
    write("\x1b[2J");
    await expect(match(path, files, { deadline: 1 })).rejects.toThrow(
      'pane("Files") found nothing',
    );
  });

  test("reads as an editor saved it, and is written only as its mode allows", async () => {
    const path = newPath();
    await expect(match(path, screenOf(), {}, "compare")).rejects.toThrow("is missing");
    await match(path, screenOf());
    const text = readFileSync(path, "utf8");
    writeFileSync(path, `\ufeff${text.replaceAll("\n", " \r\n")}\r\n`);
    await match(path, screenOf(), {}, "compare");
    await expect(match(path, screenOf("beta.txt"))).rejects.toThrow("inverse, was not");
    await match(path, screenOf("beta.txt"), {}, "update");
    expect(readFileSync(path, "utf8")).toContain('"beta.txt": inverse');
  });
});
