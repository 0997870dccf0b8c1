import {
  asks,
  blockAround,
  buttonsOn,
  contentSpans,
  type Grid,
  type Label,
  linesIn,
  type Pane,
  panesIn,
  panesOf,
  Rows,
  sentenceOf,
} from "../../../model/index.js";
import { askedAt, listQuestion, movedQuestion, onlyHighlighted } from "./choices.js";
import type { Question } from "./question.js";
import type { View } from "./view.js";

/** A screen with more is a board or a picture, and would be slow to read at each frame. */
const MAX_PANES = 50;

const linesOf = (grid: Grid, pane: Pane): Label[] =>
  linesIn(Rows.of(grid), contentSpans(grid, pane));

function holdsCursor({ cursor }: Grid, { bounds: { row, column, rows, columns } }: Pane): boolean {
  const [down, right] = [cursor.row - row, cursor.column - column];
  return down >= 0 && down < rows && right >= 0 && right < columns;
}

/** The list with one highlighted row, in the dialog itself or in a frame inside it. */
function listIn(
  grid: Grid,
  dialog: Pane,
  lines: readonly Label[],
): { labels: Label[]; selected: number } | null {
  for (const pane of [dialog, ...panesIn(grid, dialog)]) {
    const own = pane === dialog ? lines : linesOf(grid, pane);
    const index = onlyHighlighted(grid, pane, own, "line");
    const chosen = own[index];
    if (!chosen) continue;
    const block = blockAround(own, index);
    const heading = block.findLastIndex(({ row, text }) => row < chosen.row && /[?:]$/.test(text));
    const labels = block.slice(heading + 1);
    if (labels.length > 1) return { labels, selected: labels.indexOf(chosen) };
  }
  return null;
}

/** The key of each button, if each has one letter of its own underlined. */
function hotkeysOf(grid: Grid, labels: readonly Label[]): string[] | null {
  const keys = labels.map(({ row, from, to }) =>
    Array.from({ length: to - from }, (_, at) => Rows.of(grid).cell(row, from + at))
      .flatMap(({ underline, text }) => (underline ? text.toLowerCase() : []))
      .join(""),
  );
  const valid = keys.every((key) => /^[a-z]$/.test(key)) && new Set(keys).size === keys.length;
  return valid ? keys : null;
}

/** `floats` says that the dialog is drawn over another pane. */
function questionIn(view: View, dialog: Pane, floats: boolean): Question | null {
  const { grid } = view;
  const lines = linesOf(grid, dialog);
  const last = lines.at(-1);
  if (!last) return null;
  const { row } = dialog.bounds;

  const found = buttonsOn(Rows.of(grid), last);
  // Colours are slow to read, and most panes can be ruled out by their words.
  const hasQuestion =
    asks(dialog.title) || lines.some(({ text }) => asks(text) || /[?？]/.test(text));
  if (!floats && !found?.bracketed && !hasQuestion) return null;
  const pressed = found ? onlyHighlighted(grid, dialog, found.labels, "text") : -1;
  const hotkeys = found && pressed < 0 && hasQuestion ? hotkeysOf(grid, found.labels) : null;
  const body = found?.bracketed || pressed >= 0 || hotkeys ? lines.slice(0, -1) : lines;
  if (found && hotkeys && panesIn(grid, dialog).length === 0) {
    const question = sentenceOf(body) || dialog.title;
    return askedAt(
      view,
      { question, row, labels: found.labels },
      { type: "pressed", keys: hotkeys },
    );
  }
  const list = listIn(grid, dialog, body);
  if (list) {
    const heading = sentenceOf(body.filter((line) => line.row < (list.labels[0] as Label).row));
    const question = heading || dialog.title;
    // A list in one of an app's standing panes is not waiting for an answer.
    const waits = found?.bracketed || floats || asks(question);
    return question && waits ? listQuestion(view, { question, row, ...list }) : null;
  }
  const question = sentenceOf(body) || dialog.title;
  if (!found || pressed < 0 || !question) return null;
  if (!found.bracketed && !floats && !/[?？]/.test(question)) return null;
  // A frame inside it is a field or a list, and the buttons are then not all that it asks.
  if (panesIn(grid, dialog).length > 0) return null;
  const choices = { question, row, labels: found.labels, selected: pressed };
  return movedQuestion(view, choices, { keys: ["Shift+Tab", "Tab"], otherKeys: ["Left", "Right"] });
}

/** A frame with buttons or a list, of which one is drawn as selected. */
export function dialogQuestion(view: View): Question | null {
  // A visible cursor under all the text belongs to whatever ran after the dialog.
  if (view.snapshot.cursor.visible && view.cursor >= view.last) return null;
  const { grid } = view;
  const panes = panesOf(grid).filter(({ framed }) => framed);
  if (panes.length > MAX_PANES) return null;
  const floating = panes.filter(({ outline }) =>
    panes.some(({ covers }) => covers.includes(outline)),
  );
  // While something floats, it has the keyboard.
  for (const pane of floating.length > 0 ? floating : panes) {
    const isCovered = pane.covers.length > 0;
    if (isCovered || (grid.cursorVisible && !holdsCursor(grid, pane))) continue;
    const question = questionIn(view, pane, floating.length > 0);
    if (question) return question;
  }
  return null;
}
