import { type Command, type Flag, OPTION_FLAGS, STEP_COMMANDS } from "./step-commands.js";

type Flags = Record<string, Flag>;

export const COMMON: Flags = {
  name: { value: "<name>", about: "which session (default: that of the working directory)" },
  json: { about: "print the reply as one line of JSON" },
};

const OPEN: Flags = {
  size: { value: "<size>", about: "columns and rows (default: 80x24)" },
  shell: { value: "<name>", about: "bash, zsh or fish, in place of a command", field: "shell" },
  cwd: { value: "<directory>", about: "where the program starts" },
  workspace: {
    value: "<directory>",
    about: "start in a temporary copy of this, with an empty home",
  },
  env: { value: "<NAME=value>", multiple: true, about: "a variable that a saved spec sets too" },
  timeout: {
    value: "<time>",
    about: "how long a wait may take, such as 30s (default: 5s)",
    field: "timeout",
  },
  "no-redact": { about: "leave secrets in replies and saved files" },
  "idle-timeout": {
    value: "<time>",
    about: "close it this long after the exit and the last call (default: 1h)",
    field: "idleTimeout",
  },
  ...OPTION_FLAGS,
};

const LITERAL = { about: "take backslashes as they are, and not \\n as Enter or \\e as Escape" };

/** Where a command line is better served by another spelling than a field's own. */
function respelled(verb: string, command: Command): Command {
  const { modifiers, ...flags } = command.flags;
  if (flags.regex) flags.regex = { about: "the text is a regular expression" };
  if (modifiers) flags.modifier = modifiers;
  if (flags.column) flags.at = { value: "<row,column>", about: "a cell, counted from 0" };
  if (verb === "type" || verb === "input") flags.literal = LITERAL;
  if (verb === "type")
    flags.secret = { value: "<variable>", about: "type this variable's value, and never store it" };
  return { ...command, flags, ...(verb === "resize" && { words: "<size...>" }) };
}

const STEPS = Object.fromEntries(
  Object.entries(STEP_COMMANDS).map(([verb, command]) => [verb, respelled(verb, command)]),
);

const command = (words: string, about: string, flags: Flags = {}): Command => ({
  words,
  about,
  flags,
});

export const COMMANDS: Record<string, Command> = {
  open: command("[command...]", "Starts the program after --, or else a shell.", OPEN),
  ...STEPS,
  wait: command("[text]", "As expect. Alone, waits until it is not busy.", STEPS.expect?.flags),
  show: command("", "Prints the screen, with its cursor, panes and selection.", {
    transcript: { about: "all that was printed, as plain text" },
    png: { value: "<file>", about: "write a picture of the screen" },
  }),
  save: command("<path>", "Writes a .spec.yml, a .test.ts, a recording or a picture.", {
    title: {
      value: "<text>",
      about: "the name of the test (default: that of the file)",
      field: "title",
    },
  }),
  attach: command("", "Lets you watch and type in this terminal, until Ctrl+\\."),
  list: command("", "Lists the sessions."),
  close: command("", "Ends the program and forgets the session.", {
    all: { about: "every session", field: "all" },
  }),
};

/** The words as a person reads them: `[from]` for `[from.text]`. */
export const usageOf = ({ words }: Command): string => words.replace(/\.\w+/g, "");

const table = (rows: [string, string][]): string =>
  rows.map(([left, right]) => `  ${left.padEnd(27)} ${right}`.trimEnd().concat("\n")).join("");

const flagTable = (flags: Flags): string =>
  table(
    Object.entries(flags).map(([name, { value = "", about }]) => [`--${name} ${value}`, about]),
  );

export function helpFor(name = ""): string {
  const one = COMMANDS[name];
  if (one) {
    const options = flagTable({ ...one.flags, ...COMMON });
    return `Usage: ghostspec session ${name} [options] ${usageOf(one)}\n\n${one.about}\n\nOptions:\n${options}`;
  }
  const verbs = table(
    Object.entries(COMMANDS).map(([key, each]) => [`${key} ${usageOf(each)}`, each.about]),
  );
  return (
    "Usage: ghostspec session <command> [options]\n\n" +
    "Drive a terminal program step by step, and keep what you did as a test.\n\n" +
    `Commands:\n${verbs}\nOptions:\n${flagTable(COMMON)}` +
    table([["-h, --help", "after a command, its own options"]])
  );
}
