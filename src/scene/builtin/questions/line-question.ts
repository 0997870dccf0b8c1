import { type Hint, hintOf } from "./choice-hint.js";
import {
  brokenLineStart,
  option,
  QUESTION_MARK,
  type Question,
  SHELL_COMMAND,
} from "./question.js";
import { HIDDEN_NOTE } from "./secret.js";
import type { View } from "./view.js";

/** find -ok and xargs -p, which ask before they run a command. */
export const COMMAND_CHECK = /^(?:< (.+) > \?|(.+?) ?\?\.\.\.)$/;

/** What Inquirer puts under a question: an error, the meaning of a key, or a password's help. */
const NOTE = /^(?:>>? |ctrl\+t )/;
const WORDS: Record<string, string> = { y: "Yes", yes: "Yes", n: "No", no: "No" };

/** Output ends with a newline. Only a program that waits leaves the cursor after its last text. */
export function waitsAtEnd(view: View): boolean {
  return (
    view.snapshot.cursor.visible &&
    view.cursor === view.last &&
    view.cursorAtEnd &&
    !SHELL_COMMAND.test(view.text(view.cursor))
  );
}

function lastLineOfQuestion(view: View): number {
  const { cursor, last } = view;
  // Inquirer adds a blank row when the question fills its last one.
  if (view.text(cursor) === "" && view.line(last).room <= 1) return last;
  return cursor === last && NOTE.test(view.text(last)) && !view.snapshot.cursor.visible
    ? last - 1
    : cursor;
}

/** A question on the cursor's line, with its answers in a hint such as `[y/N]`. */
export function lineQuestion(view: View): Question | null {
  const last = lastLineOfQuestion(view);
  const first = brokenLineStart(view, last);
  const line = view.joined(first, last + 1);
  const marked = QUESTION_MARK.test(line);
  const inquirer = line.startsWith("? ") && view.styleAt(first, 2)?.b && !view.snapshot.alternate;
  const { visible } = view.snapshot.cursor;
  const noted = view.last > last && NOTE.test(view.text(last + 1)) && view.cursor <= view.last;
  const wrappedCursor = visible && view.cursor === last + 1 && view.last === last;
  // With the cursor hidden, `>` is a menu's pointer.
  const complains = noted && view.text(last + 1).startsWith(">");
  const hidden = HIDDEN_NOTE.test(line);
  const explained = noted && view.last <= last + 2 && (visible || hidden || !complains);
  if (!waitsAtEnd(view) && !(inquirer && (explained || wrappedCursor))) return null;

  const complaint = complains && !view.text(last + 1).startsWith(">>") && view.text(last + 1);
  const place = {
    row: view.line(first).index,
    contextEnd: last + 1,
    ...(complaint && { complaint }),
  };
  const text = line.replace(QUESTION_MARK, "");
  const checked = text.replace(/(?<=\?(?: |\.\.\.))(?:y|yes|n|no)$/i, "");
  const bold = view.line(last).runs.map((run) => (typeof run === "object" && run.b ? run.t : ""));
  const hint: Hint | null = COMMAND_CHECK.test(checked.trimEnd())
    ? { question: checked.trimEnd(), keys: ["y", "n"], typed: text.slice(checked.length) }
    : hintOf(text, marked, bold.join(""));
  if (!hint) return inquirer ? textQuestion(view, first, last, place) : null;

  const question = /\p{L}/u.test(hint.question) ? hint.question : view.text(first - 1) || text;
  return { ...place, question, ...answersOf(hint) };
}

/** The options of a hint, and what to type for each. */
export function answersOf(hint: Hint): Pick<Question, "options" | "selected" | "answer"> {
  const { keys, labels, selected, typed, literal } = hint;
  const distinct = new Set(keys.map((key) => key.toLowerCase())).size === keys.length;
  const label = (key: string): string => {
    const word = key.toLowerCase();
    return Object.hasOwn(WORDS, word) && (distinct || key === word) ? (WORDS[word] ?? key) : key;
  };
  // A lone capital shows the default, and a script that compares with "y" would refuse it.
  const capitalIsDefault =
    !literal && distinct && keys.filter((key) => key !== key.toLowerCase()).length === 1;
  return {
    options: keys.map((key, index) => option(label(labels?.[index] ?? key))),
    selected,
    answer: {
      type: "typed",
      keys: keys.map((key, at) => (capitalIsDefault && at === selected ? key.toLowerCase() : key)),
      typed,
    },
  };
}

/** Inquirer's text fields: the question is bold, a default is dim, and the answer is plain. */
function textQuestion(
  view: View,
  first: number,
  last: number,
  place: Pick<Question, "row" | "contextEnd">,
): Question {
  let [question, typed] = ["", ""];
  for (let position = first; position <= last; position++) {
    const { runs, room } = view.line(position);
    for (const run of runs) {
      if (typeof run === "string") typed += run;
      else if (run.b) [question, typed] = [question + run.t, ""];
    }
    if (room === 1 && typed === "") question += " ";
  }
  const unseen = HIDDEN_NOTE.test(view.joined(first, last + 1));
  const answer = {
    type: "typed" as const,
    keys: [],
    typed: typed.trim(),
    ...(unseen && { unseen }),
  };
  return { ...place, question: question.trim(), options: [], answer };
}
