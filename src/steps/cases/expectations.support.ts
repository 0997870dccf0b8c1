const painting = (text) => `printf '${text}'; read`;

/** A check that holds when a program prints the one text, and fails on the other. */
const tells = (check, right, wrong, more) => ({
  name: `${JSON.stringify(check)} tells right from wrong`,
  right: painting(right),
  wrong: painting(wrong),
  steps: [{ expect: check }],
  ...more,
});

const ending = (check, right, wrong, more) => ({ ...tells(check, "", "", more), right, wrong });

const menu = (at) =>
  ["tea", "coffee", "milk"].map((one, row) => (row === at ? `\\e[7m${one}\\e[m` : one)).join("\\n");

const framed = (title, text) =>
  `┌ ${title.padEnd(7, "─")}┐\\n│${text.padEnd(8)}│\\n└────────┘\\n`.replace(
    `${title}─`,
    `${title} `,
  );

const link = (url) => String.raw`\e]8;;${url}\e\\docs\e]8;;\e\\`;

export default [
  tells("Ready", "Ready", "Busy"),
  tells({ regex: "^\\d+ MS$", flags: "i" }, "12 ms", "no ms"),
  tells({ text: "Ready", timeout: "1m" }, "Ready", "Busy", { wrong: undefined }),
  tells({ text: "b", region: { row: 1, rows: 1 } }, "a\\nb", "b\\na"),
  tells({ link: "https://a.test" }, link("https://a.test"), link("https://b.test")),
  tells({ text: "x", pane: "Log" }, framed("Log", "x"), `${framed("Log", "y")}x`),
  tells(
    { text: "x", focused: true },
    `\\e[32m${framed("A", "x")}\\e[m${framed("B", "y")}${framed("C", "y")}`,
    `${framed("A", "x")}\\e[32m${framed("B", "y")}\\e[m${framed("C", "y")}`,
  ),
  tells({ text: "coffee", highlighted: true }, menu(1), menu(0)),
  tells({ text: "a", line: true, hasText: "b" }, "a b", "a\\nb"),
  tells({ text: "a", count: 2 }, "a a", "a a a"),
  tells({ regex: "\\d+", nth: -1, equals: "007" }, "1 007", "007 1"),
  tells({ text: "ok", style: { bold: true, foreground: 2 } }, "\\e[1;32mok", "\\e[1;31mok"),
  tells({ row: 0, column: 1, style: { underline: true } }, "a\\e[4mb", "\\e[4ma\\e[mb"),
  tells({ row: 1, equals: "two" }, "one\\ntwo", "one\\ntwo more"),
  tells({ cursor: { row: 1, column: 2 } }, "\\nab", "\\nabc"),
  tells({ lines: ["tea", { regex: "^co" }, "milk"] }, menu(), "coffee\\ntea\\nmilk"),
  tells({ lines: ["tea", "coffee", "milk"], selected: 2 }, menu(2), menu(1)),
  tells({ screen: "a  b\n c\n" }, "a  b\\n c", "a  b\\nc"),
  tells(
    {
      table: [
        ["NAME", "AGE"],
        ["Ada", "036"],
      ],
    },
    "NAME  AGE\\nAda   036",
    "NAME  AGE\\nAda   36",
  ),
  tells({ title: "vi" }, "\\e]2;vi\\a", "\\e]2;vim\\a"),
  tells({ bells: 2 }, "\\a\\a", "\\a"),
  tells({ clipboard: "hi" }, "\\e]52;c;aGk=\\a", "\\e]52;c;aG8=\\a"),
  tells({ cursorShape: "bar" }, "\\e[6 q", "\\e[4 q"),
  tells({ alternateScreen: true }, "\\e[?1049h", "a"),
  ending({ printed: "gone" }, "echo gone; seq 50; read", "seq 50; read"),
  ending({ shown: "flash" }, "printf flash; read -t 0.2; clear; read", "clear; read"),
  {
    name: "the echo of an entered line counts only if the check says so",
    right: "echo ready; read; read",
    wrong: "stty -echo; echo ready; read; read",
    steps: [{ expect: "ready" }, { type: "hello\n" }, { expect: { text: "hello", echo: true } }],
  },
  ending({ stderr: "oops" }, "echo oops >&2; read", "echo oops; read", {
    options: { stderr: "pipe" },
    message: "oops",
  }),
  ending({ file: "a", equals: "007" }, "echo 007 >a; read", "echo 7 >a; read"),
  ending({ file: "a", regex: "^b+$" }, "printf 'a\\nbb' >a; read", "echo ab >a; read"),
  ending({ exit: 3 }, "exit 3", "exit 0"),
  ending({ exit: "clean" }, "true", "printf '\\e[?25l'"),
  ending({ not: { exit: true } }, "read", "true", { message: "" }),
  ending({ not: { stderr: "oops" } }, "echo ok; read", "echo oops >&2; read", {
    options: { stderr: "pipe" },
    message: "oops",
  }),
  ending({ exit: true }, "true", "read"),
  {
    name: "a regex that matches any text is refused",
    wrong: painting("Ready"),
    steps: [{ expect: { regex: "nope|" } }],
    javascript: ["await expect(session).toShow(/nope|/)"],
    message: "matches any text",
  },
];
