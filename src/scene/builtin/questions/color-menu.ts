import { isHeading, menuIn, ownSpans, Rows, screenPlace } from "../../../model/index.js";
import { listQuestion, movedQuestion, onlyHighlighted } from "./choices.js";
import { QUESTION_MARK, type Question } from "./question.js";
import type { View } from "./view.js";

/** A question with no frame, over a list or a row of buttons whose selection shows by colour alone. */
export function colorMenu(view: View): Question | null {
  const { cursor, alternate } = view.snapshot;
  if (cursor.visible && (!alternate || view.cursor > view.last)) return null;
  const { grid } = view;
  if (!grid.texts.some((text) => isHeading(text.trimStart()))) return null;
  const screen = screenPlace(grid);
  const menu = menuIn(Rows.of(grid), ownSpans(grid, screen));
  if (!menu) return null;
  const { heading, options: labels, across } = menu;
  // An editor or a pager that shows such text keeps its cursor elsewhere, often on the last row.
  const onList = labels.some(({ row }) => row === grid.cursor.row && row < grid.rows - 1);
  if (cursor.visible && !onList) return null;
  const selected = onlyHighlighted(grid, screen, labels, across ? "text" : "line");
  if (selected < 0) return null;
  const question = heading.text.replace(QUESTION_MARK, "");
  const found = { question, row: heading.row, labels, selected };
  if (!across) return listQuestion(view, found);
  return movedQuestion(view, found, { keys: ["Left", "Right"], otherKeys: ["Shift+Tab", "Tab"] });
}
