// What Ghostty has no getter for is read from the sequences with which its formatter would set it:
// modes, tab stops, one cell, margins, and after a last reset of the pen, the pen and character sets.
import type { NativeTerminal } from "../ghostty/index.js";

/** How later output would be drawn. */
export interface DrawingState {
  /** The modes that are not as the library starts, such as `?7l` and `4h`. */
  changedModes: string[];
  margins: boolean;
  usualTabStops: boolean;
  /** The parameters of each SGR attribute that is on, such as `1` and `38;5;2`. */
  pen: string[];
  openLink: boolean;
  protectedCells: boolean;
  /** The final byte that selects the character set in use: `B` is ASCII, and `0` draws lines. */
  characterSet: string;
}

const RESET_PEN = "\x1b[0m";
const TAB_WIDTH = 8;
/** Each locking shift, with the byte that designates the set which it puts to use. */
const SHIFTS = { "\x0e": ")", "\x1bn": "*", "\x1bo": "+" };

const captures = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, captured = ""]) => captured);

export function readDrawingState(native: NativeTerminal): DrawingState {
  const text = native.reader.points.formatState();
  const tail = text.slice(text.lastIndexOf(RESET_PEN) + RESET_PEN.length);
  const stops = captures(text, /\x1b\[(\d+)G\x1bH/g).map((column) => Number(column) - 1);
  const slot = Object.entries(SHIFTS).find(([shift]) => tail.includes(shift))?.[1] ?? "(";
  return {
    changedModes: captures(text, /\x1b\[(\??\d+[hl])/g),
    margins: /\x1b\[\d+;\d+[rs]/.test(text),
    usualTabStops:
      stops.every((column) => column % TAB_WIDTH === 0) &&
      // Ghostty puts none in the last column.
      stops.filter(Boolean).length >= Math.floor((native.columns - 2) / TAB_WIDTH),
    pen: captures(tail, /\x1b\[([\d;:]+)m/g),
    openLink: tail.includes("\x1b]8;"),
    protectedCells: tail.includes('\x1b[1"q'),
    characterSet: tail.split(`\x1b${slot}`)[1]?.[0] ?? "B",
  };
}
