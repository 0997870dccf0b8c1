interface Flag {
  /** What follows it, if anything does. */
  value?: string;
  multiple?: boolean;
  about: string;
}

export const FLAGS: Record<string, Flag> = {
  name: { value: "<name>", about: "which session (default: that of the working directory)" },
  json: { about: "print the reply as one line of JSON" },
  timeout: { value: "<time>", about: "how long a wait may take, such as 30s (default: 5s)" },
  size: { value: "<size>", about: "columns and rows (default: 80x24)" },
  shell: { value: "<name>", about: "bash, zsh or fish, in place of a command" },
  cwd: { value: "<directory>", about: "where the program starts" },
  workspace: {
    value: "<directory>",
    about: "start in a temporary copy of this, with an empty home",
  },
  env: { value: "<NAME=value>", multiple: true, about: "a variable that a saved spec sets too" },
  "no-redact": { about: "leave secrets in replies and saved files" },
  "idle-timeout": {
    value: "<time>",
    about: "close it this long after the exit and the last call (default: 1h)",
  },
  secret: { value: "<variable>", about: "type the value of this variable, and never store it" },
  literal: { about: "take backslashes as they are" },
  regex: { about: "the text is a regular expression" },
  pane: { value: "<title>", about: "only inside the frame with this title" },
  highlighted: { about: "only what is drawn as selected" },
  nth: { value: "<n>", about: "one of several matches, from 0. The last is -1" },
  at: { value: "<row,column>", about: "a cell, counted from 0, in place of text" },
  count: { value: "<n>", about: "this many clicks, notches or matches" },
  button: { value: "<name>", about: "left, middle or right" },
  modifier: { value: "<name>", multiple: true, about: "Ctrl, Alt, Shift or Super" },
  not: { about: "it must not be there" },
  printed: { about: "look in all that was printed, even if it has scrolled away" },
  exit: { value: "<status>", about: "the program ends with this code or signal, or with any" },
  transcript: { about: "all that was printed, as plain text" },
  png: { value: "<file>", about: "write a picture of the screen" },
  title: { value: "<text>", about: "the name of the test (default: that of the file)" },
  all: { about: "every session" },
};

export const COMMON = ["name", "json"];
const LOCATOR = ["regex", "pane", "highlighted", "nth", "timeout"];
const CHECK = [...LOCATOR, "count", "not", "printed", "exit"];
const POINTER = [...LOCATOR, "at", "count", "modifier"];
const OPEN = ["size", "shell", "cwd", "workspace", "env", "timeout", "no-redact", "idle-timeout"];

const verb = (usage: string, least: number, most: number, about: string, flags: string[] = []) => ({
  usage,
  words: [least, most] as const,
  about,
  flags,
});

export const VERBS = {
  open: verb("[-- command...]", 0, Infinity, "Start a program, or else a shell", OPEN),
  type: verb("<text>", 1, 1, "Type text, where \\n is Enter, \\t Tab and \\e Escape", [
    "secret",
    "literal",
  ]),
  press: verb("<key...>", 1, Infinity, "Press keys, such as Down Enter Ctrl+c"),
  paste: verb("<text>", 1, 1, "Paste text"),
  click: verb("[text]", 0, 1, "Click some text, or a cell", [...POINTER, "button"]),
  scroll: verb("<direction> [text]", 1, 2, "Turn the wheel up, down, left or right", POINTER),
  resize: verb("<size>", 1, 2, "Resize the terminal, as in 100x30"),
  choose: verb("<label>", 1, 1, "Answer the question with one of its options", ["timeout"]),
  run: verb("<line>", 1, 1, "Run a line in the shell, and give its output and code", ["timeout"]),
  wait: verb("[text]", 0, 1, "Wait for text, or until the program is not busy", CHECK),
  expect: verb("[text]", 0, 1, "Check the screen or the exit, and fail if it is not so", CHECK),
  show: verb("", 0, 0, "Print the screen, with its cursor, panes and selection", [
    "transcript",
    "png",
  ]),
  save: verb("<file>", 1, 1, "Write a .spec.yml, a .test.ts, a recording or a picture", ["title"]),
  attach: verb("", 0, 0, "Watch and type in this terminal, until Ctrl+\\"),
  list: verb("", 0, 0, "List the sessions"),
  close: verb("", 0, 0, "End the program and forget the session", ["all"]),
};

export type Verb = keyof typeof VERBS;

const table = (rows: [string, string][]): string =>
  rows.map(([left, right]) => `  ${left.padEnd(27)}${right}\n`).join("");

const flagTable = (names: string[]): string =>
  table(names.map((name) => [`--${name} ${FLAGS[name]?.value ?? ""}`, FLAGS[name]?.about ?? ""]));

export function helpFor(name?: Verb): string {
  if (name) {
    const { usage, about, flags } = VERBS[name];
    const options = flagTable([...flags, ...COMMON]);
    return `Usage: ghostspec session ${name} [options] ${usage}\n\n${about}.\n\nOptions:\n${options}`;
  }
  const verbs = table(
    Object.entries(VERBS).map(([key, { usage, about }]) => [`${key} ${usage}`, about]),
  );
  return (
    "Usage: ghostspec session <command> [options]\n\n" +
    "Drive a terminal program step by step, and keep what you did as a test.\n\n" +
    `Commands:\n${verbs}\nOptions:\n${flagTable(COMMON)}` +
    table([["-h, --help", "after a command, its own options"]])
  );
}
