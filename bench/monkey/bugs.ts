import { join } from "node:path";

const python = process.env.PYTHON ?? "python3";
const here = (file: string): string => join(import.meta.dirname, file);

/** Each bug by its name, with the check that shows it and the number of steps in its shortest form. */
export type Bugs = Record<string, [check: string, shortest: number]>;

export const APPS: Record<string, { command: string[]; bugs: Bugs }> = {
  curses: {
    command: [python, here("tasks.py")],
    bugs: {
      "empty-title": ["crash", 2], // a Enter
      "ascii-title": ["crash", 3], // a é Enter
      "cut-bytes": ["garbage", 3], // a 日本語 Enter
      "tiny-stats": ["crash", 2], // i 9x4
      "deep-menu": ["crash", 5], // o s r f y
      "delete-empty": ["crash", 8], // d y, four times
      "stale-index": ["crash", 5], // Down Down d y t
      "quit-dirty": ["restore", 2], // t q
      "busy-export": ["unread", 3], // o x, and any key
      deadlock: ["unread", 3], // ? b, and any key
    },
  },
  ink: {
    command: [process.execPath, here("shop.mjs")],
    bugs: {
      "long-text": ["crash", 2], // / and 61 characters
      negative: ["crash", 3], // n -1 Enter
      "tiny-cart": ["crash", 2], // c 9x4
      checkout: ["crash", 5], // Enter c p g y
      regex: ["crash", 3], // / ( Enter
      "past-end": ["crash", 4], // Down Down Down Enter
      "mouse-left": ["restore", 1], // q
    },
  },
  textual: {
    command: [python, here("notes.py")],
    bugs: {
      "tiny-chart": ["crash", 2], // c 9x4
      "restore-empty": ["crash", 2], // t r
      "not-a-number": ["crash", 3], // g a Enter
      markup: ["crash", 3], // a [/b] Enter
      "sort-restored": ["crash", 4], // d t r s
    },
  },
};
