import type { CursorStyle, Emulator } from "../emulator/index.js";
import {
  checkOptionNames,
  describeGiven,
  isRegExp,
  type Pattern,
  quote,
  wrongArgument,
} from "../model/index.js";
import type { Condition } from "../session/index.js";
import { to } from "./claims.js";

/** What a terminal keeps besides its cells. A text must be the whole value. */
export interface TerminalState {
  title?: Pattern;
  /** How many times the bell has rung since the start. */
  bells?: number;
  /** What the program last copied (OSC 52). It is empty at the start. */
  clipboard?: Pattern;
  cursorShape?: CursorStyle["shape"];
  alternateScreen?: boolean;
}

type Value = string | number | boolean;

interface Part {
  read(emulator: Emulator): Value;
  /** Completes "It must be …". */
  takes: string;
  accepts(given: unknown): boolean;
}

const TEXT = {
  takes: "text or a RegExp",
  accepts: (given: unknown) => typeof given === "string" || isRegExp(given),
};

const PARTS: Record<keyof TerminalState, Part> = {
  title: { ...TEXT, read: ({ title }) => title },
  bells: {
    read: ({ bells }) => bells,
    takes: "a whole number, 0 or more",
    accepts: (given) => Number.isInteger(given) && (given as number) >= 0,
  },
  clipboard: {
    ...TEXT,
    read: ({ clipboardWrites }) =>
      clipboardWrites.findLast(({ location }) => location === "clipboard")?.text ?? "",
  },
  cursorShape: {
    read: ({ cursorStyle }) => cursorStyle.shape,
    takes: '"block", "underline" or "bar"',
    accepts: (given) => ["block", "underline", "bar"].includes(given as string),
  },
  alternateScreen: {
    read: ({ modes }) => modes.alternateScreen,
    takes: "true or false",
    accepts: (given) => typeof given === "boolean",
  },
};

const describePart = (name: string, value: unknown): string =>
  `${name} ${typeof value === "string" ? quote(value) : describeGiven(value)}`;

/** Negated, it holds when no part does: one wrong part must not excuse the others. */
export function stateCondition(
  emulator: Emulator,
  state: TerminalState,
  negated: boolean,
): Condition {
  checkOptionNames("toHaveState", state, Object.keys(PARTS));
  const wanted = Object.entries(state) as [keyof TerminalState, Value | RegExp][];
  if (wanted.length === 0) throw new TypeError('Give a state to look for, such as { title: "vi" }');
  for (const [name, value] of wanted) {
    if (!PARTS[name].accepts(value)) throw wrongArgument(name, PARTS[name].takes, value);
  }
  const wrong = () =>
    wanted.flatMap(([name, value]) => {
      const actual = PARTS[name].read(emulator);
      const holds = isRegExp(value) ? String(actual).search(value) >= 0 : actual === value;
      return holds === negated ? describePart(name, actual) : [];
    });
  const parts = wanted.map(([name, value]) => describePart(name, value));
  return {
    expected: `the terminal ${to(negated)} have ${parts.join(negated ? " or " : " and ")}`,
    holds: () => wrong().length === 0,
    found: () => `It has ${wrong().join(" and ")}`,
  };
}
