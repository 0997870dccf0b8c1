import { type Grid, Rows, screenPlace } from "../../../model/index.js";
import { buttonsOn } from "./buttons.js";
import { HELP_LINE } from "./pointer-items.js";
import { QUESTION_MARK, type Question } from "./question.js";
import {
  asks,
  blockAround,
  isHeading,
  type Label,
  linesIn,
  listQuestion,
  movedQuestion,
  onlyHighlighted,
} from "./screen-lines.js";
import type { View } from "./view.js";

/** The index of the one label in another colour or weight than all the others, or -1. */
function oddOneOut(grid: Grid, labels: readonly Label[]): number {
  const looks = labels.map(({ row, from, to }) => {
    const [first, last] = [from, to - 1].map((column) => {
      const { foreground, bold, underline, faint } = Rows.of(grid).cell(row, column);
      if (faint) return "faint";
      return foreground || bold || underline ? `${foreground} ${bold} ${underline}` : "plain";
    });
    // A row in several colours has a mark of its state, as a list of tasks does.
    return first === last ? first : undefined;
  });
  if (looks.includes(undefined) || new Set(looks).size !== 2) return -1;
  const alone = looks.filter(
    (look) => looks.indexOf(look) === looks.lastIndexOf(look) && look !== "faint",
  );
  const odd = alone.length > 1 ? alone.filter((look) => look !== "plain") : alone;
  return odd.length === 1 && (odd[0] !== "plain" || looks.includes("faint"))
    ? looks.indexOf(odd[0])
    : -1;
}

/** A question with no frame, over a list or a row of buttons whose selection shows by colour alone. */
export function colorMenu(view: View): Question | null {
  const { cursor, alternate } = view.snapshot;
  if (cursor.visible && (!alternate || view.cursor > view.last)) return null;
  const { grid } = view;
  if (!grid.texts.some((text) => isHeading(text.trimStart()))) return null;
  const screen = screenPlace(grid);
  const lines = linesIn(grid, screen);
  const bottom = lines.at(-1)?.text ?? "";
  const helped = HELP_LINE.test(bottom) || /^(?:←\/?→|↑\/?↓) /.test(bottom);
  if (helped) lines.pop();
  const block = blockAround(lines, lines.length - 1);
  const inBlock = block.slice(0, -1).findIndex(({ text }) => isHeading(text));
  const labels = block.slice(inBlock + 1);
  const heading = lines.at(-labels.length - 1);
  const [first] = labels;
  if (!heading || !first || !isHeading(heading.text) || first.row - heading.row > 2) return null;
  if (!labels.every(({ text }) => /[\p{L}\p{N}]/u.test(text))) return null;
  // An editor or a pager that shows such text keeps its cursor elsewhere, often on the last row.
  const onList = labels.some(({ row }) => row === grid.cursor.row && row < grid.rows - 1);
  if (cursor.visible && !onList) return null;

  const buttons = labels.length === 1 ? buttonsOn(grid, first)?.labels : undefined;
  const choices = buttons ?? labels;
  if (choices.length < 2 || (!buttons && labels.some(({ from }) => from !== first.from)))
    return null;
  let selected = onlyHighlighted(grid, screen, choices, buttons ? "text" : "line");
  if (selected < 0 && !cursor.visible && (helped || asks(heading.text)))
    selected = oddOneOut(grid, choices);
  if (selected < 0) return null;
  const question = heading.text.replace(QUESTION_MARK, "");
  const found = { question, row: heading.row, labels: choices, selected };
  if (!buttons) return listQuestion(view, found);
  return movedQuestion(view, found, { keys: ["Left", "Right"], otherKeys: ["Shift+Tab", "Tab"] });
}
