import { Rows } from "../../../model/index.js";
import { screenStart } from "../rows.js";
import { hintOf } from "./choice-hint.js";
import { answersOf } from "./line-question.js";
import { option, type Question, SHELL_COMMAND } from "./question.js";
import type { View } from "./view.js";

/** The rows of keys that may stand under it. */
const MAX_LEGEND_ROWS = 2;
/** The words up to the first `?` or `:`, and what is typed, up to whatever else shares the row. */
const PROMPT = /(?:^ ?| {2})([[(']?\p{L}(?:[^ ?:]| (?! ))*[?:])(?: (.*?))?(?: {3}|$)/u;
const LEGEND_ENTRY = /(?<=^ ?| {2})(\^?\p{L}) (\p{L}(?:\S| (?! ))*)/gu;

/** With more words after its colon, a line is a message, and not a field with a default. */
const MAX_DEFAULT_WORDS = 4;

interface Footer {
  row: number;
  question: string;
  typed: string;
  legend: { key: string; label: string }[];
}

/** The keys that answer at once, if the legend has plain letters and not only shortcuts. */
function legendOf(rows: readonly string[]): Footer["legend"] {
  const entries = rows
    .flatMap((row) => [...row.matchAll(LEGEND_ENTRY)])
    .map(([, key = "", label = ""]) => ({ key: key.toLowerCase().replace("^", "Ctrl+"), label }));
  return entries.filter(({ key }) => key.length === 1).length > 1 ? entries : [];
}

/** Whether a cell is painted unlike the one above it. */
function beginsBar({ grid }: View, row: number, column: number): boolean {
  const [own, above] = [row, row - 1].map((at) => Rows.of(grid).cell(at, column));
  return !!own?.inverse || (!!own?.background && own.background.hex !== above?.background?.hex);
}

/** The row that the visible cursor is in, if the text up to it is a prompt. */
function atCursor(view: View, before: Question | null): Footer | null {
  const { texts, cursor } = view.grid;
  const { row, column } = cursor;
  const below = texts.slice(row + 1);
  if (row === 0 || below.length > MAX_LEGEND_ROWS) return null;
  const text = texts[row] ?? "";
  const [, question, typed = ""] = PROMPT.exec(text) ?? [];
  if (!question || SHELL_COMMAND.test(text)) return null;
  const start = text.indexOf(question);
  if (Rows.of(view.grid).text(row, 0, column).length < start + question.length) return null;
  if (before?.question !== question && typed.split(" ").length > MAX_DEFAULT_WORDS) return null;
  // Above the last row, the same words could be a line of the text that is being edited.
  if (below.length > 0 && !beginsBar(view, row, 0)) return null;
  return { row, question, typed, legend: legendOf(below) };
}

/** A program that hides the cursor asks under its status bar, and draws its own field below that. */
function underBar(view: View): Footer | null {
  const { texts, rows, columns } = view.grid;
  const row = [rows - 2, rows - 1].find(
    (at) =>
      at > 1 &&
      /^ ?\p{L}.*[?:]$/u.test(texts[at] ?? "") &&
      [0, columns - 2].every((column) => beginsBar(view, at - 1, column)),
  );
  if (row === undefined) return null;
  const [question = "", typed = ""] = texts.slice(row).map((text) => text.trim());
  return { row, question, typed, legend: [] };
}

/** For an answer of one key, a program may leave the cursor hidden after its question. */
function forOneKey(view: View): Footer | null {
  const { texts, cursor, rows } = view.grid;
  const question = texts[rows - 1]?.trim() ?? "";
  const waits = cursor.row === rows - 1 && view.cursorAtEnd;
  if (!waits || !/\p{L}\?(?: [[(][^[\]()]*[\])])?$/u.test(question)) return null;
  const [words = question, note = ""] = question.split(/(?<=\?) (?=[[(][^?]*$)/);
  const typed = hintOf(question, false, "") ? note : "";
  return { row: rows - 1, question: words, typed, legend: [] };
}

/** A full-screen program's question at the foot of the screen. */
export function statusQuestion(view: View, before: Question | null): Question | null {
  const { cursor, alternate } = view.snapshot;
  const footer =
    alternate && (cursor.visible ? atCursor(view, before) : (underBar(view) ?? forOneKey(view)));
  if (!footer) return null;
  const { row, question, typed, legend } = footer;
  const asked = {
    question,
    row: screenStart(view.snapshot) + row,
    contextEnd: view.positionOfRow(row) + 1,
  };
  const hint = hintOf(`${question} ${typed}`, false, "");
  if (hint) return { ...asked, ...answersOf(hint) };
  if (legend.length === 0)
    return { ...asked, options: [], answer: { type: "typed", keys: [], typed } };
  const options = legend.map(({ label }) => option(label));
  return { ...asked, options, answer: { type: "pressed", keys: legend.map(({ key }) => key) } };
}
