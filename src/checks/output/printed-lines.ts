import {
  type CellSpan,
  currentGrid,
  findMatches,
  positionsOf,
  type Screen,
} from "../../model/index.js";
import type { Follower } from "./replay.js";
import { plainCommand } from "./splitter.js";

/** A longer line is heard in parts, so that no pattern meets one without end. */
const MAX_LINE = 1000;

/**
 * Gives each line of text that the program prints, also one that it paints over at once. A line
 * ends where the cursor is sent elsewhere, and `heard` is called just before that.
 */
export function printedLines(heard: (line: string) => void): Required<Omit<Follower, "reshaped">> {
  let line = "";
  const end = (): void => {
    if (line) heard(line);
    line = "";
  };
  const add = (text: string): void => {
    for (line += text; line.length > MAX_LINE; line = line.slice(MAX_LINE))
      heard(line.slice(0, MAX_LINE));
  };
  return {
    text(text) {
      if (text === "\n" || text === "\r" || text === "\b") end();
      else if (text === "\t") add(" ");
      else if (text >= " ") add(text);
    },
    sequence(sequence) {
      const command = plainCommand(sequence);
      if (command === "C") add(" ");
      else if (sequence.kind === "csi" ? command !== "m" : /^[78DEMc]$/.test(sequence.body)) end();
    },
    pause() {
      if (line) heard(line);
    },
  };
}

/** The cells that show this text. */
export function spansOf(screen: Screen, text: string): CellSpan[] {
  const grid = currentGrid(screen);
  return [...findMatches(grid, text)]
    .flatMap((match) => positionsOf(grid, match))
    .map(({ row, column }) => ({ row, from: column, to: column + 1 }));
}
