// The checks at the close, which no step asks for.
const QUITS = "echo Ready; read -r line; echo Bye";
const RAW = "stty raw -echo; echo Ready";
const atClose = (row) => ({ failsAt: "end", ...row });
const shellWith = (script) => ({
  shell: "bash",
  env: { JOB: script },
});

export default [
  atClose({
    name: "crash: a signal after the last text",
    right: "echo Saved",
    wrong: "echo Saved; kill -SEGV $$",
    steps: [{ expect: "Saved" }],
    message: "was ended by SIGSEGV",
  }),
  atClose({
    name: "crash: a traceback 300 ms after the last text",
    right: "echo Saved; sleep 0.3",
    wrong: "echo Saved; sleep 0.3; echo Traceback; exit 1",
    steps: [{ expect: "Saved" }],
    message: "exited with code 1",
  }),
  atClose({
    name: "crash: a bad exit after the last key",
    right: QUITS,
    wrong: `${QUITS}; exit 3`,
    steps: [{ expect: "Ready" }, { type: "q\n" }],
    message: "exited with code 3",
  }),
  atClose({
    name: "crash: waiting for any exit does not read it",
    right: "true",
    wrong: "exit 3",
    steps: [{ expect: { exit: true } }],
    message: "exited with code 3",
  }),
  { name: "crash: a code that a step expects", right: "exit 3", steps: [{ expect: { exit: 3 } }] },
  {
    name: "crash: turned off",
    options: { checks: { crash: false } },
    right: "echo Saved; exit 3",
    steps: [{ expect: "Saved" }],
  },
  atClose({
    name: "crash: a command in a shell",
    right: shellWith("exit 1"),
    wrong: shellWith("kill -SEGV $$"),
    steps: [{ expect: "$" }, { type: 'sh -c "$JOB"\n' }],
    message: "was ended by SIGSEGV",
  }),
  atClose({
    name: "unread: a deadlock on the first key",
    options: { deadline: 6000 },
    right: `${RAW}; exec cat >/dev/null`,
    wrong: `${RAW}; dd bs=1 count=1 >/dev/null 2>&1; exec sleep 100`,
    steps: [{ expect: "Ready" }, { press: ["j", "j"] }, { expect: "Ready" }],
    message: "stopped reading its input",
  }),
  atClose({
    name: "restore: a terminal that no shell could use",
    right:
      "stty raw -echo; printf 'Done\\033[8m\\033[1;2r\\033[?7l\\033[m\\033[r\\033[?7h'; stty sane",
    wrong: "stty raw -echo; printf 'Done\\033[8m\\033[1;2r\\033[?7l'",
    steps: [{ expect: { exit: 0 } }],
    message: "no autowrap, scroll margins, concealed text",
  }),
  atClose({
    name: "restore: a job in a shell",
    right: shellWith("tput civis; tput cnorm"),
    wrong: shellWith("tput civis"),
    steps: [{ run: 'sh -c "$JOB"' }],
    message: "hidden cursor",
  }),
  {
    name: "a clean exit puts back the pen, the cursor's shape and every setting",
    right: "stty -ixon; printf '\\033[31m\\033[6 q\\033[m\\033[0 q'; stty ixon",
    wrong: "stty -ixon; printf '\\033[31m\\033[6 q'",
    steps: [{ expect: { exit: 0 } }, { expect: { exit: "clean" } }],
    message: "bar cursor, stty -ixon",
  },
];
