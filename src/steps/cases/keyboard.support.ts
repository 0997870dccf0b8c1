// The expected bytes are those of the Kitty keyboard protocol, as `cat -v` shows them.
const listening = (flags) => String.raw`stty -icanon -echo; printf '\e[>${flags}uready\n'; cat -v`;

export default [
  {
    name: "a held key repeats, and comes up",
    right: listening(11),
    wrong: listening(9),
    steps: [
      { expect: "ready" },
      { keyDown: "w" },
      { keyDown: "w" },
      { keyUp: "w" },
      { expect: { text: "^[[119u^[[119;1:2u^[[119;1:3u" } },
    ],
  },
  {
    name: "a shortcut on a Russian keyboard with Num Lock",
    options: { keyboard: { layout: "ru", numLock: true } },
    right: listening(5),
    wrong: listening(1),
    steps: [{ expect: "ready" }, { press: "Ctrl+c" }, { expect: { text: "^[[1089::99;133u" } }],
  },
];
