import { describe, expect, test } from "vitest";
import "ghostspec/vitest";
import { emulatorWith } from "../emulator/streams.support.js";
import { Session } from "../index.js";
import { rawApp, shellChild } from "../session/apps.support.js";

const now = { deadline: 0 };
const screenOf = (text, options) => emulatorWith(text, options).screen;

/** Every way to ask for the text of the first row. */
const waysToFind = (screen, text) => [
  () => expect(screen).toShow(text),
  () => expect(screen.getByText(text)).toBeVisible(),
  () => expect(screen.getByText(text)).toHaveCount(1),
  () => expect(screen.getByText(text).line()).toBeVisible(),
  () => expect(screen.region({ rows: 1 })).toShow(text),
  () => expect(screen.region({ rows: 1 }).filter({ hasText: text })).toBeVisible(),
  () => expect(screen).toHaveStyle(text, { italic: false }),
];
const waysToRead = (screen, text) => [
  () => expect(screen).toShowLine(0, text),
  () => expect(screen).toShowLine(0, new RegExp(text)),
  () => expect(screen).toHaveLines([text]),
  () => expect(screen.region({ rows: 1 })).toHaveText(text),
  () => expect(screen.region({ rows: 1 })).toHaveText(new RegExp(text)),
];

describe("hidden text", () => {
  test.each([
    ["\x1b[8mSaved", "concealed"],
    ["Sa\x1b[8mved", "concealed"],
    ["\x1b[37;47mSaved", "#c5c8c6 on #c5c8c6"],
    ["\x1b[7;38;2;9;9;9;48;2;8;8;8mSaved", "#080808 on #090909"],
    ["\x1b[48;2;255;255;255mSaved", "#ffffff on #ffffff"],
    ["\x1b]11;#ffffff\x07Saved", "#ffffff on #ffffff"],
  ])("%j does not count, and a check for absence sees it", (output, reason) => {
    const screen = screenOf(output);
    for (const way of [...waysToFind(screen, "Saved"), ...waysToRead(screen, "Saved")])
      expect(way, String(way)).toThrow(reason);
    expect(() => expect(screen).not.toShow("Saved")).toThrow("It is at row 0");
    expect(() => expect(screen.getByText("Saved")).toHaveCount(0)).toThrow();
    expect(() => expect(screen.getByText("Saved")).not.toBeVisible()).toThrow();
    expect(screen.includes("Saved")).toBe(true);
  });

  test.each(["Saved", "\x1b[2;90mSaved", "\x1b[30;47mSaved", "\x1b[37;42mSaved", "\x1b[7mSaved"])(
    "%j counts",
    (output) => {
      const screen = screenOf(output);
      for (const way of [...waysToFind(screen, "Saved"), ...waysToRead(screen, "Saved")]) way();
    },
  );

  test("takes nothing from text beside it, and a style can ask for it", () => {
    const screen = screenOf("\x1b[8mkey\x1b[m key \x1b[8mpin\x1b[0;31;41mred ██");
    expect(screen.getByText("key")).toHaveText("key");
    expect(screen).toShowLine(0, /key/);
    expect(screen).toShow("██");
    expect(screenOf("\x1b[30mdark")).toHaveStyle("dark", { foreground: "black" });
    expect(() => expect(screen).toHaveStyle("red", { foreground: "red" })).toThrow("be read");
    expect(screen).toHaveStyle("pin", { invisible: true });
    expect(screen.getByText("pin").filter({ style: { invisible: true } })).toBeVisible();
    expect(screen.getByText("red")).toHaveStyle({ foreground: "red", background: "red" });
  });

  test("is no cell of a table", () => {
    const screen = screenOf("NAME   AGE\r\nAda    \x1b[8m36\x1b[m\r\nAlan   41");
    const table = screen.region({}).table();
    expect(() => expect(screen).toHaveTable(table)).toThrow("concealed");
  });
});

describe("a number", () => {
  test.each([
    ["0 failed", "10 failed"],
    ["1/10", "11/100"],
    ["1/10", "1/100"],
    ["Total 5", "Total 5.50"],
    ["5 s", "0.5 s"],
    ["200 files", "1,200 files"],
    ["3 left", "-3 left"],
  ])("%j is not in %j", async (text, shown) => {
    const { session } = rawApp(shown);
    for (const way of waysToFind(session.screen, text))
      expect(way, String(way)).toThrow("longer number");
    await expect(expect(session).toHavePrinted(text, now)).rejects.toThrow("longer number");
    await expect(expect(session).toHaveShown(text, now)).rejects.toThrow("longer number");
    await expect(session).toShow(new RegExp(text));
  });

  test.each([
    ["0 failed", "10 failed, 0 failed"],
    ["Total 5", "Total 5."],
    ["Python 3.11", "Python 3.11.2"],
    ["2", "1,2,3"],
    ["7", "issue-7"],
    ["5 s", "Waiting...5 s"],
    ["v1", "v1beta"],
  ])("%j is in %j", async (text, shown) => {
    const { session } = rawApp(shown);
    for (const way of waysToFind(session.screen, text)) way();
    await expect(session).toHavePrinted(text);
  });

  test("runs on across a wrap, and only digits hide it from a check for absence", () => {
    const wrapped = screenOf("12345678910 failed", { columns: 10 });
    expect(() => expect(wrapped).toShow("0 failed")).toThrow("longer number");
    expect(wrapped).not.toShow("0 failed");
    expect(() => expect(screenOf("error 5.1")).not.toShow("error 5")).toThrow();
  });

  test("is whole in a pane's title too, which may be several labels", () => {
    const screen = screenOf("┌─[2]─10 failed─┐\r\n│               │\r\n└───────────────┘");
    for (const title of ["10 failed", "[2] 10", "2", /0 failed/, /^2$/])
      expect(screen.pane(title)).toBeVisible();
    for (const title of ["0 failed", "[2] 1"]) {
      expect(() => expect(screen.pane(title)).toBeVisible()).toThrow("longer number");
      expect(() => expect(screen.pane(title)).toMatchScreen()).toThrow("longer number");
      expect(screen.pane(title)).not.toBeVisible();
    }
  });

  test("is whole in a file too", async () => {
    const session = shellChild("read x", { workspace: { files: { log: "10 failed\n" } } });
    await expect(session).toHaveFile("log", { contains: "10 failed" });
    await expect(session).not.toHaveFile("log", { contains: "0 failed" });
  });
});

test.each([
  ["stderr", "standard error", "echo ERROR >&2"],
  ["stdout", "standard output", "echo ERROR"],
])("a check that nothing was printed reads a piped %s", async (pipe, name, script) => {
  const session = shellChild(script, { [pipe]: "pipe" });
  await expect(session).toExitWith(0);
  await expect(expect(session).not.toHavePrinted("ERROR")).rejects.toThrow(
    `line 1 of ${name}: ERROR`,
  );
  await expect(expect(session).toHavePrinted("ERROR")).rejects.toThrow("goes to a pipe");
  await expect(session).not.toHavePrinted("WARNING");
});

test("concealed text was not printed, even once it has scrolled away, and is not absent", async () => {
  const program = String.raw`printf 'key \033[8m🔑 hush\033[0m said\n\033[8mtwice\033[0m twice\n'; seq 50`;
  await Session.open({ command: ["sh", "-c", program], deadline: 30_000 }, async (session) => {
    await expect(session).toHavePrinted("50");
    for (const text of ["key", "said", "twice"]) await expect(session).toHavePrinted(text);
    for (const text of ["hush", /key .* said/]) {
      await expect(expect(session).toHavePrinted(text, now)).rejects.toThrow("it is concealed");
      await expect(expect(session).not.toHavePrinted(text, now)).rejects.toThrow("on line 1");
    }
    expect(session.transcript).toMatch(/^key 🔑 hush said\ntwice twice\n1\n/);
  });
});
