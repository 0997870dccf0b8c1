import { type Grid, isHighlighted, type Label, type Place, placeOf } from "../../../model/index.js";
import { screenStart } from "../rows.js";
import { type Moved, option, type Question } from "./question.js";
import type { View } from "./view.js";

const CHECKBOX = /^[[(]([ *xX])[\])] +/;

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

interface Choices {
  question: string;
  /** The row of the screen that stays the question's own while the highlight moves. */
  row: number;
  labels: readonly Label[];
  selected: number;
}

export function askedAt(
  view: View,
  { question, row, labels }: Omit<Choices, "selected">,
  answer: Question["answer"],
): Question {
  return {
    question,
    options: labels.map(({ text }) => option(text)),
    row: screenStart(view.snapshot) + row,
    contextEnd: view.positionOfRow(labels[0]?.row ?? row),
    answer,
  };
}

export function movedQuestion(
  view: View,
  choices: Choices,
  answer: Pick<Moved, "keys" | "otherKeys" | "ticked">,
): Question {
  const { labels, selected } = choices;
  const disabled = labels.map(() => false);
  return { ...askedAt(view, choices, { type: "moved", disabled, ...answer }), selected };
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
