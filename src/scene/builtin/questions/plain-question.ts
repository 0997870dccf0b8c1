import { type Question, SHELL_COMMAND } from "./question.js";
import type { View } from "./view.js";

/** It may end in a default, as in `name: (demo)`. */
const PROMPT = /\p{L}.*[?:？：](?: ?[[(][^[\]()]*[\])])?$/u;
/** A REPL counts its inputs, as in `In [1]:`. A question has a longer word before its default. */
const COUNTER = /^\p{L}{1,2} ?\[\d+\]:$/u;

/** Whether the cursor's line would be a question if the program were waiting there. */
export function mayAskPlainly(view: View): boolean {
  const text = view.text(view.cursor);
  const { cursor, alternate } = view.snapshot;
  if (!cursor.visible || alternate || !view.cursorAtEnd) return false;
  return PROMPT.test(text) && !COUNTER.test(text) && !SHELL_COMMAND.test(text);
}

/**
 * A question such as `Name: `, which looks like any output. It is one when the program stops there
 * to read, and stays one while its line is being typed on.
 */
export function plainQuestion(view: View, before: Question | null): Question | null {
  const { index, text } = view.line(view.cursor);
  const goesOn =
    before?.plain && before.row === index && text.startsWith(before.question, text.search(/\S/));
  const begins = view.snapshot.lineMode?.awaitsLine && mayAskPlainly(view);
  if (view.snapshot.alternate || !(goesOn || begins)) return null;
  const question = goesOn ? before.question : text.trim();
  return {
    question,
    options: [],
    plain: true,
    row: index,
    contextEnd: view.cursor + 1,
    answer: { type: "typed", keys: [], typed: text.trim().slice(question.length).trim() },
  };
}
