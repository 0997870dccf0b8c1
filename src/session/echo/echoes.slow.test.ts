import { createInterface } from "node:readline";
import { input } from "@inquirer/prompts";
import { expect, test } from "vitest";
import "ghostspec/vitest";
import { testWith } from "../../programs.support.js";
import { openSession, rawApp, shellChild } from "../apps.support.js";

const now = { deadline: 0 };
const wide = { columns: 60, rows: 12, deadline: 30_000 };

async function expectOnlyEcho(session, text) {
  await expect(session).toShow(text, { echo: true });
  for (const [subject, matcher, ...args] of [
    [session, "toShow", text],
    [session, "toShow", new RegExp(text)],
    [session, "toHavePrinted", text],
    [session, "toHaveShown", text],
    [session.getByText(text).first(), "toBeVisible"],
  ]) {
    await expect(expect(subject)[matcher](...args, now), matcher).rejects.toThrow("only the echo");
    await expect(subject)[matcher](...args, { echo: true });
    await expect(expect(subject).not[matcher](...args, now)).rejects.toThrow();
  }
  expect(() => expect(session.screen.getByText(text)).toBeVisible()).toThrow("only the echo");
}

const WAYS_TO_ENTER = {
  typed: (session) => session.type("nosuchtool add 'buy milk'\n"),
  "in one chunk": (session) => session.bytes("nosuchtool add 'buy milk'\r"),
  pasted: async (session) => {
    await session.paste("nosuchtool add 'buy milk'");
    await session.press("Enter");
  },
  edited: async (session) => {
    await session.type("nosuchtool add 'buy mlk'x");
    await session.press("Backspace", "Left", "Left", "Left", "i", "Enter");
  },
  wrapped: (session) => session.type(`nosuchtool 'buy milk' ${"long ".repeat(14)}\n`),
};

for (const shell of ["bash", "zsh", "fish"]) {
  for (const [way, enter] of Object.entries(WAYS_TO_ENTER)) {
    testWith(shell, `a line that was ${way} at ${shell} is an echo`, async () => {
      const session = openSession({ shell, workspace: {}, ...wide });
      await session.run("seq 20");
      await enter(session);
      await expect(session).toShow(/not found|Unknown command/);
      await expectOnlyEcho(session, "buy milk");
    });
  }
}

testWith("bash", "output counts beside its echo, and so does a line not yet entered", async () => {
  const session = openSession({ shell: "bash", ...wide });
  await session.run("true");
  await session.type("echo buy milk");
  await expect(session).toShow("buy milk");
  await session.press("Enter");
  await expect(session.getByText("buy milk").line()).toHaveText("buy milk");
  await expect(session).toHavePrinted("buy milk");
  await expect(session).toShow("$ echo buy milk");
});

testWith("bash", "so is a line that was run, recalled, typed ahead or reflowed", async () => {
  const session = openSession({ shell: "bash", workspace: {}, ...wide });
  await session.run(": buy milk");
  await session.press("Up", "Enter");
  await session.type("until test -e go; do sleep 0.01; done; echo gone\n: buy milk\n");
  await session.resize(30, 12);
  (await import("node:fs")).writeFileSync(`${session.workspace}/go`, "");
  await expect(session).toShow(/^gone\n\$ : buy milk\n\$$/);
  await expectOnlyEcho(session, "buy milk");
});

test.each(["", "\\033[?25l", "\\033[?1049h"])("the kernel's echo, after %j", async (modes) => {
  const session = shellChild(`printf '${modes}Item: '; exec sleep 100`);
  await expect(session).toShow("Item:");
  await session.type("buy milk\n");
  await expect(session).toShow("buy milk", { echo: true });
  await expect(expect(session).toShow("buy milk", now)).rejects.toThrow("only the echo");
  await expect(session).toShow("Item: buy milk");
});

test("each line of a paste is an echo", async () => {
  const session = shellChild("exec sleep 100");
  await session.paste("tea\nbuy milk\n");
  await expectOnlyEcho(session, "buy milk");
  await expect(expect(session).toShowLine(0, "tea", now)).rejects.toThrow("only the echo");
});

test.each([
  ["after the echo", "exec cat"],
  ["where a password was typed", 'stty -echo; echo Ready; read x; stty echo; echo "$x"'],
  ["where the echo was cleared", `read x; printf '\\033[H\\033[2J%s' "$x"`],
])("the same text counts when it is printed %s", async (_, script) => {
  const session = shellChild(script);
  if (script.includes("Ready")) await expect(session).toShow("Ready");
  await session.type("buy milk\n");
  await expect(session.getByText("buy milk")).toHaveCount(1);
});

test("in memory, the echo of cooked input and of readline does not count", async () => {
  const cooked = openSession();
  cooked.attach(({ stdin }) => void stdin.resume());
  const edited = openSession();
  edited.attach(({ stdin, stdout }) => createInterface({ input: stdin, output: stdout }).prompt());
  for (const session of [cooked, edited]) {
    await session.type("日本 buy milk\n");
    await expectOnlyEcho(session, "buy milk");
  }
});

test("text that an app draws in its own field counts", async () => {
  const { session, chunks, write } = rawApp("Item: ");
  session.terminal.stdin.on("data", (key) =>
    write(String(key) === "\r" ? "\r\n" : `\r\x1b[KItem: ${chunks.join("")}`),
  );
  const prompt = openSession();
  prompt.attach(({ stdin, stdout }) =>
    input({ message: "Item" }, { input: stdin, output: stdout }),
  );
  for (const app of [session, prompt]) {
    await app.type("buy milk\n");
    await expect(app).toShow("buy milk");
  }
});

for (const command of [["nano"], ["vim", "--clean", "+startinsert"]]) {
  testWith(command[0], `a line typed in ${command[0]} counts`, async () => {
    const session = openSession({ command, workspace: {}, ...wide });
    await expect(session).toShow(/nano|INSERT/);
    await session.type("buy milk\ntea\n");
    await expect(session).toShow("tea");
    await expect(session).toShow("buy milk");
  });
}
