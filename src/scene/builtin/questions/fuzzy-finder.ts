import {
  type CellSpan,
  type Label,
  ownSpans,
  paneAround,
  Rows,
  screenPlace,
  sentenceOf,
} from "../../../model/index.js";
import { movedQuestion, onlyHighlighted } from "./choices.js";
import type { Question } from "./question.js";
import type { View } from "./view.js";

/** How many lines match, of how many: on a row of its own, or after the query. */
const COUNTS = /(?:^[ ⠀-⣿] | < | {2})(\d+)\/\d+(?: [+-]S)?(?: \(\d+(?:\/\d+)?\))?(?: [─-]*)? *$/;
const PROMPT = /^(.*?)[>❯›:?](?: |$)/;
/** The columns before each line: one for the pointer, and one for a mark. */
const GUTTER = 2;

/** fzf: a query, the count of matches beside it, and from there a list with a pointer. */
export function fuzzyFinder(view: View): Question | null {
  const near = [-1, 0, 1].some((step) => /\d\/\d/.test(view.text(view.cursor + step)));
  if (!near || !view.snapshot.cursor.visible) return null;
  const { grid } = view;
  const rows = Rows.of(grid);
  const { cursor } = grid;
  const container = paneAround(grid, cursor.row, cursor.column) ?? screenPlace(grid);
  const spans = ownSpans(grid, container).filter(
    ({ from, to }) => from <= cursor.column && cursor.column < to,
  );
  const own = spans.find(({ row }) => row === cursor.row);
  if (!own) return null;
  const left = own.from + rows.shapes(own.row).slice(own.from).search(/\S|$/);
  const lineAt = (row: number): CellSpan | undefined => spans.find((span) => span.row === row);
  const textAt = (row: number, from = left): string => {
    const line = lineAt(row);
    return line && line.to > from ? rows.text(row, from, line.to) : "";
  };
  const prompt = PROMPT.exec(textAt(cursor.row));
  const countsRow = [0, 1, -1]
    .map((step) => cursor.row + step)
    .find((row) => COUNTS.test(textAt(row)));
  if (!prompt || countsRow === undefined) return null;

  for (const step of countsRow === cursor.row ? [1, -1] : [countsRow - cursor.row]) {
    const lines: Label[] = [];
    for (let row = countsRow + step; /^.[ >┃]/.test(rows.shapes(row).slice(left)); row += step) {
      const text = textAt(row, left + GUTTER).replace(/[ │▐]+$/, "");
      if (text === "") break;
      lines.push({ row, from: left, to: (lineAt(row) as CellSpan).to, text });
    }
    const hasGutter = ({ row }: Label): boolean =>
      rows.shape(row, left) !== " " || rows.cell(row, left).background !== null;
    const matches = Number(COUNTS.exec(textAt(countsRow))?.[1]);
    // A header lies between the count and the list. In colour, only the list has a gutter.
    const inColor = lines.filter(hasGutter);
    const items =
      inColor.length > 1
        ? inColor.slice(0, matches)
        : lines.slice(Math.max(0, lines.length - matches));
    const header = lines.slice(0, lines.indexOf(items[0] as Label));
    if (step < 0) for (const list of [items, header]) list.reverse();
    const pointed = items.filter(({ row }) => rows.shape(row, left) !== " ");
    const selected =
      pointed.length === 1
        ? items.indexOf(pointed[0] as Label)
        : onlyHighlighted(grid, container, items, "line");
    if (selected < 0) continue;
    const question = sentenceOf(header) || prompt[1]?.trim() || prompt[0].trim();
    const choices = { question, row: cursor.row, labels: items, selected };
    return movedQuestion(view, choices, { keys: ["Up", "Down"] });
  }
  return null;
}
