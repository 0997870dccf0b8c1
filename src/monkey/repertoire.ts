// All that the monkey may do on a screen, in groups. A group's weight is shared among its steps.
import type { Modes } from "../emulator/index.js";
import { currentGrid, type Screen, textWidth } from "../model/index.js";
import type { MonkeyStep } from "./inputs.js";
import { offersIn } from "./offers.js";

export interface Group {
  name: "offered" | "moves" | "enter" | "rare" | "texts" | "words" | "sizes" | "clicks";
  weight: number;
  steps: MonkeyStep[];
}

export interface Situation {
  screen: Screen;
  modes: Modes;
  /** The kernel gathers a line, and would echo a special key as rubbish. */
  gathersLines: boolean;
  /** The size that the program started at. */
  firstSize: string;
}

const presses = (keys: Iterable<string>): MonkeyStep[] => Array.from(keys, (press) => ({ press }));

/** The terminal acts on these itself, by ending, suspending or freezing the program. */
const SIGNAL_KEYS = ["Ctrl+c", "Ctrl+s", "Ctrl+z"];
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const MOVES = presses("Down Up Right Left Tab Space End Home Backspace PageDown Escape".split(" "));
const RARE = presses([
  ..."PageUp Delete Insert Shift+Tab Shift+Down Ctrl+Right".split(" "),
  ...`${LETTERS}${LETTERS.toUpperCase()}0123456789/?:+-=<>[].,*!~`,
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
  ...[...LETTERS].map((letter) => `Ctrl+${letter}`).filter((key) => !SIGNAL_KEYS.includes(key)),
]);
const TYPED = [
  ...["a", "hello", "two words", " ", "y", "n", "0", "1", "2", "-1", "1.5", "99999999999999999999"],
  ...[
    "é",
    "e\u0301",
    "日本語",
    "👨‍👩‍👧",
    "שלום",
    "%s%n",
    "{0}",
    "[/b]",
    "(",
    "*",
    "\\",
    `'"`,
    "../x",
  ],
  "x".repeat(130),
];
const PASTED = ["pasted", "one\ntwo", "a\tb", "界".repeat(90), "long ".repeat(200)];
const TEXTS: MonkeyStep[] = [
  ...TYPED.map((type) => ({ type })),
  ...PASTED.map((paste) => ({ paste })),
];
export const SMALLEST = "2x1";
const SIZES = [SMALLEST, "9x4", "20x6", "40x12", "80x2", "6x24", "200x60"];
const MAX_CLICKS = 40;
const MAX_WORDS = 40;

/** Every key that a program could be waiting for. */
export const everyKey = (screen: Screen): MonkeyStep[] => [
  ...offered(screen),
  ...MOVES,
  ...RARE,
  ...presses(["Enter", "Ctrl+c"]),
];

/** With no shell to resume it, a program that stops itself on Ctrl+Z would only seem to hang. */
const offered = ({ lines }: Screen): MonkeyStep[] =>
  presses(new Set(offersIn(lines).flatMap(({ key }) => (key === "Ctrl+z" ? [] : key))));

/** A command prompt names its commands, or does so after `help`. The latest words come first. */
function words({ lines }: Screen): MonkeyStep[] {
  const shown = lines.join(" ").match(/\b[a-z][a-z_-]{1,19}\b/g) ?? [];
  return [...new Set(["help", ...shown.reverse()])].slice(0, MAX_WORDS).map((type) => ({ type }));
}

/** The first cell of each label, and the corners. */
function clicks(screen: Screen): MonkeyStep[] {
  const { columns, rows, lines } = screen;
  const grid = currentGrid(screen);
  const labels = lines.flatMap((line, row) =>
    Array.from(line.matchAll(/[\p{L}\p{N}]\S*(?: \S+)*/gu), ({ index }) => {
      const column = textWidth(line.slice(0, index), grid.line(row).detail);
      return { row, column: Math.min(column, columns - 1) };
    }),
  );
  const every = Math.ceil(labels.length / MAX_CLICKS);
  const cells = [
    ...labels.filter((_, index) => index % every === 0),
    ...[
      { row: 0, column: 0 },
      { row: rows >> 1, column: columns >> 1 },
    ],
    { row: rows - 1, column: columns - 1 },
  ];
  return [...cells.map((click) => ({ click })), { scroll: "down" }, { scroll: "up" }];
}

export function repertoire({ screen, modes, gathersLines, firstSize }: Situation): Group[] {
  const size = `${screen.columns}x${screen.rows}`;
  const resizes = [...new Set([firstSize, ...SIZES])].filter((other) => other !== size);
  const sizes: MonkeyStep[] = [
    ...resizes.map((resize) => ({ resize })),
    { theme: "light" },
    { theme: "dark" },
  ];
  const enter: Group = { name: "enter", weight: 10, steps: presses(["Enter"]) };
  if (gathersLines) {
    const answers = offered(screen).filter((step) => "press" in step && step.press.length === 1);
    return [
      enter,
      { name: "offered", weight: 30, steps: answers },
      { name: "texts", weight: 30, steps: TYPED.map((type) => ({ type })) },
      { name: "words", weight: 20, steps: words(screen) },
      { name: "sizes", weight: 2, steps: sizes },
    ];
  }
  return [
    enter,
    { name: "offered", weight: 35, steps: offered(screen) },
    { name: "moves", weight: 25, steps: MOVES },
    { name: "rare", weight: 14, steps: RARE },
    { name: "texts", weight: 3, steps: TEXTS },
    {
      name: "words",
      weight: 20,
      steps: screen.cursor && !modes.alternateScreen ? words(screen) : [],
    },
    { name: "sizes", weight: 7, steps: sizes },
    { name: "clicks", weight: 15, steps: modes.mouse === "off" ? [] : clicks(screen) },
  ];
}
