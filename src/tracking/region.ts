import type { NativeTerminal } from "../emulator/index.js";

/** The margins within which lines scroll, all four included. */
export interface Region {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
  /** It has a left or right margin, so a scroll moves only a part of each row. */
  readonly narrow: boolean;
}

export const SIDE_MARGINS_MODE = 69;

// Ghostty has no getter for the margins, but it answers DECRQSS.
const TOP_AND_BOTTOM = Buffer.from("\x1bP$qr\x1b\\");
const LEFT_AND_RIGHT = Buffer.from("\x1bP$qs\x1b\\");

export function wholeScreen({ columns, rows }: NativeTerminal): Region {
  return { top: 0, bottom: rows - 1, left: 0, right: columns - 1, narrow: false };
}

/** Only between two sequences. */
export function readRegion(native: NativeTerminal): Region {
  const last = native.columns - 1;
  const [top, bottom] = margins(native, TOP_AND_BOTTOM);
  const [left, right] = native.mode(SIDE_MARGINS_MODE)
    ? margins(native, LEFT_AND_RIGHT)
    : [0, last];
  return { top, bottom, left, right, narrow: left > 0 || right < last };
}

function margins(native: NativeTerminal, query: Buffer): [number, number] {
  const match = /1\$r(\d+);(\d+)/.exec(native.ask(query));
  if (!match)
    throw new Error("This Ghostty build does not report its margins, which tracking needs");
  return [Number(match[1]) - 1, Number(match[2]) - 1];
}
