/** Shows OK, and some seconds after Enter replaces that with `text`. */
const later = (seconds, text, first = ":") =>
  String.raw`stty -echo; printf OK; read; ${first}; sleep ${seconds}; printf '\r${text}'; read`;

const afterEnter = (check) => [{ expect: "OK" }, { press: "Enter" }, { expect: check }];

/** Asks for the background colour. It gives up after some seconds, and then shows what comes. */
const probe = (seconds) =>
  String.raw`stty -echo -icanon; printf 'OK\e]11;?\a'; read -rd $'\a' -t ${seconds} || printf ' gave up '; cat -v`;

export default [
  {
    name: "replyDelay leaves a late answer to a program that has not waited for it",
    options: { replyDelay: 600 },
    right: probe(60),
    wrong: String.raw`stty -echo -icanon; printf 'OK\e]11;?\a'; cat -v`,
    steps: [{ expect: "OK" }, { expect: { not: "rgb:" } }],
  },
  {
    name: "replyDelay: never hangs a probe that does not give up",
    options: { replyDelay: "never" },
    right: probe(0.15),
    wrong: probe(60),
    steps: [{ expect: "OK" }, { expect: "gave up" }],
  },
  {
    name: "hangUp ends the input of a program that ignores SIGHUP",
    right: "trap '' HUP; echo ready; while read; do :; done; exit 7",
    wrong: "trap '' HUP; echo ready; while :; do read; sleep 0.1; done",
    steps: [{ expect: "ready" }, "hangUp", { expect: { exit: 7 } }],
  },
  ...[0.02, 0.2].map((seconds) => ({
    name: `an absence waits for what comes ${seconds} s after the input`,
    right: later(seconds, "Saved"),
    wrong: later(seconds, "Error"),
    steps: afterEnter({ not: "Error" }),
  })),
  {
    name: "a count of 0 waits for the reaction",
    right: later(0.2, "Saved"),
    wrong: later(0.2, "Error"),
    steps: afterEnter({ text: "Error", count: 0 }),
  },
  {
    name: "what was not printed waits for the reaction",
    right: later(0.2, "Saved"),
    wrong: later(0.2, "Error"),
    steps: afterEnter({ not: { printed: "Error" } }),
  },
  {
    name: "a file that is not there waits for the reaction",
    right: later(0.2, "Saved"),
    wrong: "printf OK; read; sleep 0.2; touch core; read",
    steps: afterEnter({ not: { file: "core" } }),
  },
  {
    name: "an absence waits for the program to start",
    right: "sleep 0.1; echo Ready; read",
    wrong: "sleep 0.1; echo Error; read",
    steps: [{ expect: { not: "Error" } }],
  },
  {
    name: "a check that held before the input waits for the reaction",
    right: later(0.03, "OK, saved", "printf ."),
    wrong: later(0.03, "FAILED", "printf ."),
    steps: afterEnter("OK"),
  },
  {
    name: "an absence is judged beside a program that never rests",
    right: "printf OK; while :; do sleep 0.1; done",
    wrong: "printf OK; read; sleep 0.2; printf Error; while :; do sleep 0.1; done",
    options: { checks: { unread: false } },
    steps: afterEnter({ not: "Error" }),
  },
];
