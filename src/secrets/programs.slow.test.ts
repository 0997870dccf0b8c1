// No spec here says that anything is secret. Each program's own way of asking must tell.
import { Box, Text } from "ink";
import TextInput from "ink-text-input";
import { createElement, useState } from "react";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { attachInk } from "../ink/index.js";
import { testWith } from "../programs.support.js";
import { nodeChild, openSession } from "../session/apps.support.js";
import { expectNoPart, PASSWORD } from "./secrets.support.js";

const SIZE = { columns: 70, rows: 14, deadline: 30_000 };

async function expectHidden(session, prompt) {
  await session.waitFor(prompt);
  await session.type(PASSWORD);
  await session.press("Enter");
  const report = session.report();
  await session.abort();
  expectNoPart(report, PASSWORD);
  expect(session.secrets.values).toContain(PASSWORD);
}

const TEXTUAL = `
from textual.app import App
from textual.widgets import Input, Label
class Form(App):
    def compose(self):
        yield Label("Open sesame")
        yield Input(password=True)
Form().run()`;

for (const [name, command, prompt] of [
  ["ssh-keygen", ["ssh-keygen", "-t", "ed25519", "-f", "key"], "passphrase"],
  ["openssl", ["openssl", "passwd", "-6"], "Password:"],
  ["getpass", ["python3", "-c", "import getpass; getpass.getpass('Word? '); input()"], "Word?"],
  ["zsh", ["zsh", "-fc", "read -s 'a?Word '; read b"], "Word"],
  ["fish", ["fish", "--no-config", "-c", "read -s -P 'Word ' a; read b"], "Word"],
  ["whiptail", ["whiptail", "--passwordbox", "Open sesame", "8", "40"], "sesame"],
  ["dialog", ["dialog", "--passwordbox", "Your password", "8", "40"], "password"],
  [
    "tmux",
    [
      "tmux",
      "-S",
      "socket",
      "-f",
      "/dev/null",
      "new",
      "bash -c 'read -sp Password: a; read b'",
      ";",
      "set",
      "destroy-unattached",
      "on",
    ],
    "Password:",
  ],
]) {
  testWith(command[0], `what is typed at the prompt of ${name} is secret`, () =>
    expectHidden(openSession({ ...SIZE, command, cwd: scratchDirectory() }), prompt),
  );
}

test.skipIf(!process.env.PYTHON)("what is typed in Textual's masked field is secret", () => {
  const command = [process.env.PYTHON, "-c", TEXTUAL];
  return expectHidden(openSession({ ...SIZE, command }), "sesame");
});

test.each([
  ["Inquirer, with marks", 'password({ message: "Sesame", mask: true })', "@inquirer/prompts"],
  ["Inquirer, with none", 'password({ message: "Sesame" })', "@inquirer/prompts"],
  ["Inquirer, by its words", 'password({ message: "Sesame password" })', "@inquirer/prompts"],
  ["clack", 'password({ message: "Sesame" })', "@clack/prompts"],
])("what is typed in the field of %s is secret", (_, call, from) => {
  const source = `import { password } from "${from}"; await ${call}; process.stdin.resume();`;
  return expectHidden(nodeChild(source, SIZE), "Sesame");
});

test.each([
  ["a masked field in memory is secret", "*", false],
  ["a plain field in memory is not", undefined, true],
])("under Ink, %s", async (_, mask, shown) => {
  function Form() {
    const [value, onChange] = useState("");
    const field = createElement(TextInput, { value, onChange, mask });
    return createElement(
      Box,
      { borderStyle: "round" },
      createElement(Text, null, "Sesame "),
      field,
    );
  }
  const session = openSession();
  await attachInk(session, createElement(Form));
  await session.waitFor("Sesame");
  await session.type(`${PASSWORD}\n`);
  expect(session.report()).toContain(shown ? `type("${PASSWORD}` : "type(a secret)");
  expect(session.secrets.values.includes(PASSWORD)).toBe(!shown);
});
