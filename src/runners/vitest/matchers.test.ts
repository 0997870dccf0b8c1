import { describe, expect, test } from "vitest";
import { emulatorWith } from "../../emulator/streams.support.js";
import { Color } from "../../model/index.js";
import { failureOf, rawApp, shellChild } from "../../session/apps.support.js";
import { Session } from "../../session/index.js";
import "./index.js";

const OUTPUT = "plain \x1b[1;31mred\x1b[0m\r\n日本 \x1b[4:3mcurly\x1b[0m";

const claims = [
  ["toShow", ["red"], ["blue"], 'Expected the screen to show "blue"'],
  ["toShow", [/^plain/], [/^red/], "to show /^red/"],
  ["toShowLine", [0, "plain red"], [0, "plain"], 'Expected row 0 to read "plain"'],
  ["toShowLine", [1, /curly$/g], [2, /./], 'It reads ""'],
  ["toHaveCursorAt", [1, 10], [0, 0], "Found the cursor at row 1, column 10"],
  [
    "toHaveStyle",
    ["red", { bold: true, foreground: "#cc6666" }],
    ["n red", { bold: true }],
    "The cell at row 0, column 4 has bold false",
  ],
  [
    "toHaveStyle",
    ["red", { foreground: 1, background: null }],
    ["red", { foreground: new Color(0, 0, 0) }],
    "has foreground #cc6666",
  ],
  [
    "toHaveStyle",
    [{ row: 1, column: 5 }, { underline: true }],
    ["curly", { underline: 1 }],
    "row 1, column 5 has underline 3",
  ],
];

describe.each(claims)("%s %j", (matcher, holds, fails, message) => {
  test("answers at once on a screen", () => {
    const { screen } = emulatorWith(OUTPUT);
    expect(expect(screen)[matcher](...holds)).not.toBeInstanceOf(Promise);
    expect(screen).not[matcher](...fails);
    expect(() => expect(screen)[matcher](...fails)).toThrow(message);
    expect(() => expect(screen).not[matcher](...holds)).toThrow(/not to.*│plain red/s);
  });

  test("retries on a session", async () => {
    const { session, write } = rawApp("\x1b[3;3H");
    const waiting = expect(session)[matcher](...holds);
    await session.step();
    write(`\x1b[H${OUTPUT}`);
    await waiting;
    await expect(session).not[matcher](...fails);
    const error = await failureOf(expect(session)[matcher](...fails, { deadline: 1 }));
    expect(error).toBeInstanceOf(Session.Timeout);
    expect(error.message).toContain(message);
    await expect(expect(session).not[matcher](...holds, { deadline: 1 })).rejects.toThrow(
      /not to.*│plain red.*Modes/s,
    );
  });
});

test("a negated matcher waits for the text to go", async () => {
  const { session, write } = rawApp("Loading");
  const gone = expect(session).not.toShow("Loading");
  await session.step();
  write("\r\x1b[K");
  await gone;
});

test("a claim that could not fail is refused", () => {
  const { screen } = emulatorWith(OUTPUT);
  expect(() => expect(screen).not.toHaveStyle("absent", { bold: true })).toThrow(
    "It is not on the screen",
  );
  expect(() => expect(screen).toHaveStyle("red", {})).toThrow("Give a style");
  expect(() => expect(screen).not.toHaveStyle("red", { blod: true })).toThrow(
    'Did you mean "bold"?',
  );
  expect(() => expect(screen).toHaveStyle("red", { foreground: "rouge" })).toThrow(
    "a palette index",
  );
  expect(() => expect(screen).toHaveStyle("red", { foreground: 2 })).toThrow(
    "has foreground #cc6666 (2 is #b5bd68)",
  );
  expect(() => expect(screen).not.toHaveCursorAt(99, 0)).toThrow("off the 80x24 screen");
  expect(() => expect("text").not.toShow("x")).toThrow("needs a Session or a Screen");
});

test.fails.each(["there", "absent"])(
  "a forgotten await fails the test when the text is %s",
  async (text) => {
    await Session.open({}, async (session) => {
      session.terminal.stdout.write("there");
      expect(session).toShow(text);
      await session.step();
    });
  },
);

test("expect.soft counts as awaited", async () => {
  await expect.soft(rawApp("there").session).toShow("there");
});

describe("toExitCleanly", () => {
  test("passes when modes are restored", async () => {
    await expect(shellChild(String.raw`printf '\033[?1049;1000h\033[?1049;1000l'`)).toExitCleanly();
  });

  test("names the code and what was left on", async () => {
    const session = shellChild(String.raw`printf '\033[?1049;1003;2004h\033[?25l\033[>1u'; exit 2`);
    await expect(session).not.toExitCleanly();
    await expect(expect(session).toExitCleanly()).rejects.toThrow(
      "but it exited with code 2, and it left on: hidden cursor, alternate screen, mouse reporting (move), bracketed paste, Kitty keyboard (flags 1)",
    );
  });
});

describe.each(["toContain", "toContainEqual"])("%s", (name) => {
  test("refuses a screen or a session, where its negation could not fail", async () => {
    await using session = Session.open();
    session.terminal.stdout.write("error");
    expect(() => expect(session.screen).not[name]("error")).toThrow(
      `${name} cannot read a Screen. Use toShow`,
    );
    expect(() => expect(session).not[name]("error")).toThrow("cannot read a Session");
  });

  test("still reads a list, also with resolves and poll", async () => {
    expect(() => expect(["tea"])[name]("coffee")).toThrow(/expected \[ 'tea' \] to/);
    expect(() => expect(["tea"]).not[name]("tea")).toThrow(/expected \[ 'tea' \] to not/);
    await expect(Promise.resolve(["tea"])).resolves[name]("tea");
    await expect.poll(() => ["tea"])[name]("tea");
  });
});
