import {
  type CellSpan,
  contentSpans,
  type Grid,
  isHighlighted,
  type Place,
  placeOf,
  Rows,
} from "../../../model/index.js";
import { screenStart } from "../rows.js";
import { type Moved, option, type Question } from "./question.js";
import type { View } from "./view.js";

/** Text on one row of a pane or of the screen, without the blanks and drawing around it. */
export interface Label extends CellSpan {
  text: string;
}

const DRAWING = " \\u2500-\\u259f";
const CONTENT = new RegExp(`[^${DRAWING}](?:.*[^${DRAWING}])?`, "g");
const ASCII_RULE = /^[-=+]{4,}$/;
const SCROLL_MARK = / +[↑↓▮]$/;
const CHECKBOX = /^[[(]([ *xX])[\])] +/;

/** Each match of a pattern in a span. */
export function labelsIn(grid: Grid, span: CellSpan, pattern: RegExp): Label[] {
  const { row, from } = span;
  const rows = Rows.of(grid);
  return Array.from(rows.shapesIn(span).matchAll(pattern), ({ 0: match, index }) => {
    const [start, end] = [from + index, from + index + match.replace(SCROLL_MARK, "").length];
    return { row, from: start, to: end, text: rows.text(row, start, end) };
  });
}

/** The rows of a container that have text, from the top. Panes inside it are left out. */
export function linesIn(grid: Grid, container: Place): Label[] {
  return contentSpans(grid, container)
    .flatMap((span) => labelsIn(grid, span, CONTENT))
    .filter(({ text }) => !ASCII_RULE.test(text));
}

/** The index of the one label that is drawn as selected, or -1 if none is, or several are. */
export function onlyHighlighted(
  grid: Grid,
  container: Place,
  labels: readonly Label[],
  kind: "text" | "line",
): number {
  const marked = labels.map((label) => isHighlighted(grid, placeOf(kind, [label], container)));
  return marked.indexOf(true) === marked.lastIndexOf(true) ? marked.indexOf(true) : -1;
}

/** The labels on the rows next to the one at `index`, up to a row without any. */
export function blockAround(labels: readonly Label[], index: number): Label[] {
  const follows = (at: number): boolean => labels[at]?.row === (labels[at - 1]?.row ?? -2) + 1;
  let [first, last] = [index, index];
  while (follows(first)) first--;
  while (follows(last + 1)) last++;
  return labels.slice(first, last + 1);
}

export const sentenceOf = (labels: readonly Label[]): string =>
  labels.map(({ text }) => text).join(" ");

export const asks = (text: string): boolean =>
  /[?？]$/.test(text) || /^(?:choose|select|pick)\b/i.test(text);

/** Whether a line could introduce a list of options. */
export const isHeading = (text: string): boolean => asks(text) || text.endsWith(":");

interface Choices {
  question: string;
  /** The row of the screen that stays the question's own while the highlight moves. */
  row: number;
  labels: readonly Label[];
  selected: number;
}

export function movedQuestion(
  view: View,
  choices: Choices,
  answer: Pick<Moved, "keys" | "otherKeys" | "ticked">,
): Question {
  const { question, row, labels, selected } = choices;
  return {
    question,
    options: labels.map(({ text }) => option(text)),
    selected,
    row: screenStart(view.snapshot) + row,
    contextEnd: view.positionOfRow(labels[0]?.row ?? row),
    answer: { type: "moved", disabled: labels.map(() => false), ...answer },
  };
}

/** A list whose rows may have a checkbox, a key of one character, and a second column. */
export function listQuestion(view: View, choices: Choices): Question {
  const boxes = choices.labels.map(({ text }) => CHECKBOX.exec(text));
  const ticked = boxes.every(Boolean) ? boxes.map((box) => box?.[1] !== " ") : undefined;
  const texts = choices.labels.map(({ text }) => (ticked ? text.replace(CHECKBOX, "") : text));
  const keys = new Set(texts.map((text) => /^(\S) +\S/.exec(text)?.[1]).filter(Boolean));
  const keyed = keys.size > 1 && 2 * keys.size > texts.length;
  const options = texts.map((text) => {
    const [label = "", ...rest] = (keyed ? text.replace(/^\S +/, "") : text).split(/ {2,}/);
    return option(label, rest.join(" "));
  });
  return { ...movedQuestion(view, choices, { keys: ["Up", "Down"], ticked }), options };
}
