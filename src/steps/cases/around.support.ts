const WRITES = "read word; echo $word >saved; read";

export default [
  {
    name: "exec checks what the program did",
    options: { setup: "echo old >saved" },
    right: WRITES,
    wrong: "read; read",
    steps: [{ type: "tea\n" }, { exec: "cat saved | grep -x tea | cat" }],
    message: "code",
  },
  {
    name: "exec checks its output and its code",
    options: { setup: "echo old >saved" },
    right: WRITES,
    wrong: "read; read",
    steps: [
      { type: "tea\n" },
      { exec: { command: "cat saved; exit 3", code: 3, output: "tea\n" } },
    ],
    message: "old",
    only: ["yaml", "javascript"],
  },
  {
    name: "exec changes what the program reads",
    options: { setup: "echo old >note" },
    right: "read; cat note; read",
    wrong: "note=$(cat note); read; echo $note; read",
    steps: [{ exec: "echo new >note" }, { press: "Enter" }, { expect: "new" }],
  },
  {
    name: "stdout has the text",
    options: { stdout: "pipe" },
    right: "echo green tea; read",
    wrong: "echo green tea >&2; read",
    steps: [{ expect: { stdout: "tea" } }],
    message: "tea",
  },
  {
    name: "stdout is the text, and nothing comes after it",
    options: { stdout: "pipe" },
    right: "echo tea",
    wrong: "echo tea; sleep 0.1; echo ale",
    steps: [{ expect: { stdout: { equals: "tea" } } }],
    message: "ale",
  },
];
