import { option, type Question } from "./question.js";
import type { View } from "./view.js";

const CONFIRM = /^\? (.+?) (?:[›»] \((y\/N|Y\/n)\)|\((y\/N|Y\/n)\) [›»‣] (?:true|false))$/;

/** The confirm of the prompts and Enquirer libraries, which hide the cursor and take a single key. */
export function keyConfirm(view: View): Question | null {
  const { cursor, alternate } = view.snapshot;
  if (cursor.visible || alternate || view.cursor !== view.last) return null;
  const [, question, before, after] = CONFIRM.exec(view.text(view.last)) ?? [];
  if (!question) return null;
  return {
    question,
    options: [option("Yes"), option("No")],
    selected: (before ?? after) === "Y/n" ? 0 : 1,
    row: view.line(view.last).index,
    contextEnd: view.last + 1,
    answer: { type: "typed", keys: ["y", "n"], typed: "" },
  };
}
