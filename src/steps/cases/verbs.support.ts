// The expected bytes are those of xterm's control sequences, as `cat -v` shows them.
const MODES = String.raw`\e[?1003h\e[?1006h\e[?1004h\e[?2004h\e[?2031h`;
const LINK = String.raw`\e]8;;https://a.test\e\\third\e]8;;\e\\`;
const START = String.raw`stty -icanon -echo; printf '${MODES}first second ${LINK}\n'`;

/** A step that reaches the program as these bytes. The wrong program drops them. */
const sends = (step, bytes, ...before) => ({
  name: `${JSON.stringify(step)} sends its bytes`,
  right: `${START}; cat -v`,
  wrong: `${START}; cat >/dev/null`,
  steps: [{ expect: "first" }, ...before, step, { expect: { text: bytes } }],
});

const YES_OR_NO = "read -p 'Go on? [y/n] ' answer";

export default [
  sends({ type: "007" }, "007"),
  sends({ press: ["Up", "Ctrl+a"] }, "^[[A^A"),
  sends({ press: { key: "Left", count: 4 } }, "^[[D^[[D^[[D^[[D"),
  sends({ paste: "a b" }, "^[[200~a b^[[201~"),
  sends({ input: "\x1b[Z" }, "^[[Z"),
  sends({ click: "second" }, "^[[<0;7;1M^[[<0;7;1m"),
  sends({ click: { row: 4, column: 9, button: "right", modifiers: ["Ctrl"] } }, "^[[<18;10;5M"),
  sends({ click: { link: "https://a.test", count: 2 } }, ";1m^[[<0;"),
  sends({ click: { text: "s", region: { row: 0, column: 5 } } }, "^[[<0;7;1M"),
  sends({ hover: { row: 2, column: 3 } }, "^[[<35;4;3M"),
  sends({ drag: { from: { row: 3, column: 0 }, to: { row: 3, column: 1 } } }, "^[[<32;2;4M"),
  sends({ scroll: { direction: "down", at: { row: 4, column: 9 } } }, "^[[<65;10;5M"),
  sends("blur", "^[[O"),
  sends("focus", "^[[O^[[I", "blur"),
  sends({ theme: "light" }, "^[[?997;2n"),
  {
    name: "resize tells the program",
    right: "echo ready; read; stty size; read",
    wrong: "echo ready; read; stty rows 3; stty size; read",
    steps: [{ expect: "ready" }, { resize: "50x12" }, { press: "Enter" }, { expect: "12 50" }],
  },
  {
    name: "kill sends its signal",
    right: "echo ready; exec cat",
    wrong: "trap '' TERM; echo ready; exec cat",
    steps: [{ expect: "ready" }, { kill: "SIGTERM" }, { expect: { exit: "SIGTERM" } }],
  },
  {
    name: "secret types a variable",
    right: "read -sp 'Word: ' w; [[ $w = tul*99 ]] && echo Right; read",
    wrong: "read -sp 'Word: ' w; [[ $w = rose ]] && echo Right; read",
    steps: [
      { expect: "Word:" },
      { secret: "CASE_SECRET" },
      { press: "Enter" },
      { expect: "Right" },
    ],
  },
  ...["y", "Yes"].map((label) => ({
    name: `choose ${label} answers [y/n]`,
    right: `${YES_OR_NO}; echo "got $answer"; read`,
    wrong: `${YES_OR_NO}; echo "got n"; read`,
    steps: [{ choose: label }, { expect: "got y" }],
  })),
  {
    name: "run enters a line",
    right: { shell: "bash", env: { NAME: "made" } },
    wrong: { shell: "bash", env: { NAME: "other" } },
    steps: [{ run: "touch $NAME" }, { expect: { file: "made" } }],
  },
  {
    name: "a file can wait as haruna does, and mark its recording",
    only: ["yaml"],
    right: "echo ready; read",
    wrong: "echo never; read",
    steps: [
      ...["hide", { wait: { content: "^(ready|never)$" } }, "show", { marker: "a" }, "snapshot"],
      { expect: "ready" },
    ],
  },
  {
    name: "only a demo sleeps",
    only: ["yaml"],
    wrong: "cat",
    steps: [{ expect: "a" }, { sleep: "1s" }],
    message: "sleep is for demos",
  },
];
