import { expect, test } from "vitest";
import "ghostspec/vitest";
import { Session } from "../index.js";

const NOW = { deadline: 1 };

const showing = (text: string, spec: (session: Session) => Promise<void>) =>
  Session.open(
    { workspace: { files: { log: text } }, command: ["cat", "log"] },
    async (session) => {
      await session.waitForExit({ deadline: 30_000 });
      await spec(session);
    },
  );

test.each<[string, string | RegExp]>([
  ["Build failed", "Build\u00a0failed"],
  ["Build\u00a0failed", "Build failed"],
  ["Build\u202ffailed", "Build\u00a0failed"],
  ["Build\u00a0failed", /^Build +failed/],
  ["Build failed", new RegExp(["Build", "failed"].join("\u00a0"))],
  ["E\u0301chec", "\u00c9chec"],
  ["\u00c9chec", "E\u0301chec"],
  ["E\u0301chec", /(?<é>Échec)/],
  ["\u26a0\ufe0f Low", "\u26a0 Low"],
  ["\u26a0 Low", "\u26a0\ufe0f Low"],
])("%j is not absent as %s", (text, sought) =>
  showing(text, async (session) => {
    for (const check of [
      () => expect(session).not.toShow(sought, NOW),
      () => expect(session).not.toShowLine(0, sought, NOW),
      () => expect(session).not.toHaveShown(sought, NOW),
      () => expect(session).not.toHavePrinted(sought, NOW),
      () =>
        expect(session).not.toHaveFile(
          "log",
          typeof sought === "string" ? { contains: sought } : sought,
          NOW,
        ),
      () => expect(session.getByText(sought)).toHaveCount(0, NOW),
    ]) {
      await expect(async () => check(), String(check)).rejects.toThrow(/^Expected/);
    }
  }),
);

test("a pasted zero-width space hides nothing", () =>
  showing("Error", async (session) => {
    expect(() => expect(session.screen).not.toShow("Err\u200bor")).toThrow("It is at");
  }));

test("a space is found as a no-break one, and a check may still ask for that one", () =>
  showing("5\u00a0km to go", async ({ screen }) => {
    expect(screen).toShow("5 km");
    expect(screen).not.toShow("\u202f");
    expect(() => expect(screen).toShow("to\u00a0go")).toThrow("Expected");
    expect(screen.includes("5 km")).toBe(false);
  }));

test("a colour inside the words hides nothing in a pipe or a file", () => {
  const command = ["sh", "-c", String.raw`printf '\033[31mError\033[0m: x' | tee log >&2`];
  return Session.open({ command, workspace: {}, stderr: "pipe" }, async (session) => {
    await session.waitForExit({ deadline: 30_000 });
    await expect(expect(session).not.toHavePrinted("Error: x", NOW)).rejects.toThrow("on line 1");
    await expect(expect(session).not.toHaveFile("log", /Error: x/, NOW)).rejects.toThrow("It is");
  });
});

test.each<[string | RegExp, boolean]>([
  ["a\tb", true],
  ["a \t\tb", true],
  [/^a\t+b$/, true],
  ["a       b", true],
  ["a b", false],
  ["a\tc", false],
  [/a\\tb/, false],
])("where a tab stands between a and b, %o is there: %s", (sought, isThere) =>
  showing("a\tb", async (session) => {
    for (const check of [
      (claim) => claim.toShow(sought, NOW),
      (claim) => claim.toShowLine(0, sought, NOW),
      (claim) => claim.toHaveShown(sought, NOW),
      (claim) => claim.toHavePrinted(sought, NOW),
    ]) {
      const [plain, negated] = [expect(session), expect(session).not];
      await check(isThere ? plain : negated);
      await expect(check(isThere ? negated : plain), String(check)).rejects.toThrow(/^Expected/);
    }
  }),
);

test("in a file, a tab is only a tab", () =>
  showing("a  b", (session) => expect(session).not.toHaveFile("log", { contains: "a\tb" })));
