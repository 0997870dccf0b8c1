import { Rows } from "../../../model/index.js";
import { screenStart } from "../rows.js";
import { option, type Question, SHELL_COMMAND } from "./question.js";
import type { View } from "./view.js";

/** The rows of keys that may stand under it. */
const MAX_LEGEND_ROWS = 2;
/** The words up to the first `?` or `:`, and what is typed, up to whatever else shares the row. */
const PROMPT = /(?:^ ?| {2})(\p{L}(?:[^ ?:]| (?! ))*[?:])(?: (.*?))?(?: {3}|$)/u;
const LEGEND_ENTRY = /(?<=^ ?| {2})(\^?\p{L}) (\p{L}(?:\S| (?! ))*)/gu;

/** The keys that answer at once, if the legend has plain letters and not only shortcuts. */
function legendOf(rows: readonly string[]): { key: string; label: string }[] {
  const entries = rows
    .flatMap((row) => [...row.matchAll(LEGEND_ENTRY)])
    .map(([, key = "", label = ""]) => ({ key: key.toLowerCase().replace("^", "Ctrl+"), label }));
  return entries.filter(({ key }) => key.length === 1).length > 1 ? entries : [];
}

/** A full-screen program's question at the foot of the screen, where it has put the cursor. */
export function statusQuestion(view: View): Question | null {
  const { cursor, alternate } = view.snapshot;
  if (!alternate || !cursor.visible) return null;
  const { grid } = view;
  const { row, column } = grid.cursor;
  const below = grid.texts.slice(row + 1);
  if (row === 0 || below.length > MAX_LEGEND_ROWS) return null;
  const rows = Rows.of(grid);
  const text = grid.texts[row] ?? "";
  const [, question, typed = ""] = PROMPT.exec(text) ?? [];
  if (!question || SHELL_COMMAND.test(text)) return null;
  const start = text.indexOf(question);
  if (rows.text(row, 0, column).length < start + question.length) return null;
  // Above the last row, the same words could be a line of the text that is being edited.
  const isBar = [0, grid.columns - 2].every((at) => {
    const { inverse, background } = rows.cell(row, at);
    return inverse || (background && background.hex !== rows.cell(row - 1, at).background?.hex);
  });
  if (below.length > 0 && !isBar) return null;
  const legend = legendOf(below);
  return {
    question,
    options: legend.map(({ label }) => option(label)),
    row: screenStart(view.snapshot) + row,
    contextEnd: view.cursor + 1,
    answer:
      legend.length > 0
        ? { type: "pressed", keys: legend.map(({ key }) => key) }
        : { type: "typed", keys: [], typed },
  };
}
