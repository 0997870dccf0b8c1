// A check reads the screen as a person does, and `shown` reads every frame.
const painting = (text) => `printf '${text}'; read`;
const paneTitled = (title) => `┌─${title}─┐\\n│Done       │\\n└───────────┘`;
const ADD = "$TODO add 'buy milk'";
const todo = (TODO) => ({ shell: "bash", env: { TODO } });
const ECHO = "only the echo";

const afterEnter = (then) => `stty -echo; echo Ready; read; printf '${then}'; read`;
const flash = (name, right, wrong) => ({
  name: `an error that ${name} is caught`,
  right: afterEnter(`${right}Done`),
  wrong: afterEnter(`${wrong}Done`),
  steps: [
    { expect: "Ready" },
    { press: "Enter" },
    { expect: "Done" },
    { expect: { not: { shown: "Error" } } },
  ],
  message: 'It showed after press("Enter")',
});

export default [
  ...[{ text: "buy milk" }, { printed: "buy milk" }, { shown: "buy milk" }].map((check) => ({
    name: `${JSON.stringify(check)} is not met by a shell's echo`,
    right: todo("echo"),
    wrong: todo("nosuchtool"),
    steps: [{ expect: "$" }, { type: `${ADD}\n` }, { expect: check }],
    message: ECHO,
  })),
  {
    name: "text is not met by the terminal's echo",
    right: ["cat"],
    wrong: ["sleep", "100"],
    steps: [{ type: `${ADD}\n` }, { expect: "buy milk" }],
    message: ECHO,
  },
  {
    name: "a line that is not yet entered counts",
    right: "echo Ready; read",
    wrong: "stty -echo; echo Ready; read",
    steps: [{ expect: "Ready" }, { type: "buy milk" }, { expect: "buy milk" }],
  },
  {
    name: "text that an app paints in its own field counts",
    right: String.raw`stty -echo; printf 'Item: '; while IFS= read -rn1 key; do v+=$key; printf '\rItem: %s' "$v"; done`,
    wrong: "printf 'Item: '; read; read",
    steps: [{ expect: "Item:" }, { type: "buy milk\n" }, { expect: "buy milk" }],
    message: ECHO,
  },
  {
    name: "a check for absence sees an echo",
    right: "echo Ready; read -n6; printf '\\r\\e[K'; read; echo Done; read",
    wrong: "echo Ready; read; echo Done; read",
    steps: [
      { expect: "Ready" },
      { type: "turnip\n" },
      { expect: "Done" },
      { expect: { not: "turnip" } },
    ],
  },
  ...[
    ["concealed", "\\e[8m"],
    ["cannot be read", "\\e[97;107m"],
  ].flatMap(([message, pen]) => [
    {
      name: `text that is hidden (${message}) is not visible`,
      right: painting("\\e[7mSaved"),
      wrong: painting(`${pen}Saved`),
      steps: [{ expect: { text: "Saved", nth: 0 } }],
      message,
    },
    {
      name: `a check for absence sees text that is hidden (${message})`,
      right: painting("Done"),
      wrong: painting(`${pen}Error\\e[m Done`),
      steps: [{ expect: "Done" }, { expect: { not: "Error" } }],
    },
  ]),
  ...[
    ["0 failed", "10 failed"],
    ["1/10", "11/100"],
  ].map(([text, longer]) => ({
    name: `${text} is not in ${longer}`,
    right: painting(text),
    wrong: painting(longer),
    steps: [{ expect: text }],
    message: "longer number",
  })),
  ...[
    ["10 failed", "longer number"],
    ["\\e[8m0 failed\\e[m─", "concealed"],
  ].map(([title, message]) => ({
    name: `a pane is not found by a title that does not count (${message})`,
    right: painting(paneTitled("0 failed─")),
    wrong: painting(paneTitled(title)),
    steps: [{ expect: { pane: "0 failed", text: "Done" } }],
    message,
  })),
  {
    name: "a row that holds 10 failed does not hold 0 failed",
    right: painting("unit: 0 failed"),
    wrong: painting("unit: 10 failed"),
    steps: [
      { expect: "failed" },
      { expect: { not: { text: "unit", line: true, hasNotText: "0 failed" } } },
    ],
  },
  ...["text", "printed", "shown"].map((key) => ({
    name: `a tab in ${key} matches the blanks that a tab leaves`,
    right: painting("ok\\t1\\nDone"),
    wrong: painting("ok\\t1\\nFAIL\\t2\\nDone"),
    steps: [
      { expect: "Done" },
      { expect: { [key]: "ok\t1" } },
      { expect: { not: { [key]: "FAIL\t2" } } },
    ],
  })),
  {
    name: "concealed text is not in the output of a run",
    right: { shell: "bash", env: { PEN: "1" } },
    wrong: { shell: "bash", env: { PEN: "8" } },
    steps: [{ run: { command: 'printf "\\e[%sm%s\\e[m" $PEN Saved', output: "Saved" } }],
    message: "Saved",
    only: ["yaml", "javascript"],
  },
  {
    name: "a check that nothing was printed reads the alternate screen",
    right: afterEnter("\\e[?1049hBusy\\e[?1049lDone"),
    wrong: afterEnter("\\e[?1049hError\\e[?1049lDone"),
    steps: [
      { expect: "Ready" },
      { press: "Enter" },
      { expect: "Done" },
      { expect: { not: { printed: "Error" } } },
    ],
    message: "on the alternate screen",
  },
  {
    name: "a check that nothing was printed reads a piped stderr",
    options: { stderr: "pipe" },
    right: "echo fine >&2; echo Done",
    wrong: "echo ERROR >&2; echo Done",
    steps: [{ expect: { exit: 0 } }, { expect: { not: { printed: "ERROR" } } }],
    message: "of standard error: ERROR",
  },
  flash("shows on the alternate screen", "\\e[?1049hBusy\\e[?1049l", "\\e[?1049hError\\e[?1049l"),
  flash("is painted over", "\\e[?2026hError\\r     \\e[?2026l", "Error\\r     "),
  flash("is cleared", "Busy\\e[H\\e[2J", "Error\\e[H\\e[2J"),
];
