import type { Grid } from "../../../model/index.js";
import { type Label, labelsIn } from "./screen-lines.js";

const BRACKETED = /[<[(]+ *[^ <>[\]()][^<>[\]()]*[>\])]+/g;
const SPACED = /[^ \u2500-\u259f]+(?: [^ \u2500-\u259f]+)*/g;
const INNER = /[^ <>[\]()](?:[^<>[\]()]*[^ <>[\]()])?/g;
const MAX_LABEL_LENGTH = 24;

export interface Buttons {
  labels: Label[];
  bracketed: boolean;
}

/** The buttons that fill a line: labels in brackets, or several short ones set far apart. */
export function buttonsOn(grid: Grid, line: Label): Buttons | null {
  const bracketed = line.text.replace(BRACKETED, "").trim() === "";
  const labels = bracketed
    ? labelsIn(grid, line, BRACKETED).flatMap((button) => labelsIn(grid, button, INNER))
    : labelsIn(grid, line, SPACED);
  const named = labels.every(({ text }) => /\p{L}/u.test(text) && text.length <= MAX_LABEL_LENGTH);
  return named && labels.length > (bracketed ? 0 : 1) ? { labels, bracketed } : null;
}
