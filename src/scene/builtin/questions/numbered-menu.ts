import type { QuestionOption } from "../../contract.js";
import { waitsAtEnd } from "./line-question.js";
import { brokenLineStart, extend, option, type Question, SHELL_COMMAND } from "./question.js";
import type { View } from "./view.js";

const ITEM = /(?:^\s*|\s{2,})(?:(\d{1,4})[).:]|\[(\d{1,4})\]|\((\d{1,4})\))\s+(?=\S)/g;
/** The prompt, and the digits typed after it. `?#` is zsh's. */
const PROMPT = /^(.*(?:[?:>\])]|\?#)) ?(\d*)$/;
const SELECT_PROMPT = /^(?:#\?|\?#)$/;
const ASKS_FOR_A_NUMBER =
  /\b(?:choose|choice|pick|select(?:ion)?|option|number|which|what now)\b|\d ?(?:-|\.\.) ?\d/i;
const ASKS_FOR_SOMETHING_ELSE =
  /\b(?:pass(?:word|phrase)|(?:user)?name|e-?mail|login|token)\b|[/~@].*>$|>>>$/i;

interface List {
  numbers: number[];
  options: QuestionOption[];
  /** The position of its first line. */
  top: number;
}

function itemsOf(line: string): [number, string][] {
  const marks = [...line.matchAll(ITEM)];
  if (marks[0]?.index !== 0) return [];
  return marks.map((mark, at) => [
    Number(mark[1] ?? mark[2] ?? mark[3]),
    line.slice(mark.index + mark[0].length, marks[at + 1]?.index).trim(),
  ]);
}

/** The list that ends at `bottom`, in one column or several, if no number is missing from it. */
function listEndingAt(view: View, bottom: number): List | null {
  const found = new Map<number, QuestionOption>();
  let description = "";
  let top = bottom + 1;
  for (let position = bottom; position >= 0 && top - position <= 4; position--) {
    const line = view.text(position);
    const items = itemsOf(line);
    if (items.length === 0) {
      if (found.has(1) || !/^\s+\S/.test(line)) break;
      description = extend(line.trim(), description).trim();
      continue;
    }
    if (items.some(([number]) => found.has(number))) break;
    for (const [number, label] of items) found.set(number, option(label, description));
    description = "";
    top = position;
  }
  const numbers = [...found.keys()].sort((a, b) => a - b);
  const [first = 2] = numbers;
  if (numbers.length < 2 || first > 1 || numbers.some((number, at) => number !== first + at)) {
    return null;
  }
  return { numbers, options: numbers.map((number) => found.get(number) as QuestionOption), top };
}

function listAbove(view: View, prompt: number): List | null {
  return listEndingAt(view, view.text(prompt - 1) === "" ? prompt - 2 : prompt - 1);
}

/** A list that is answered with a number, as the shell's `select` shows. */
export function numberedMenu(view: View): Question | null {
  const match = waitsAtEnd(view) ? PROMPT.exec(view.text(view.cursor)) : null;
  const [, prompt = "", typed = ""] = match ?? [];
  const bare = SELECT_PROMPT.test(prompt);
  const asks = bare || ASKS_FOR_A_NUMBER.test(prompt);
  if (prompt === "" || prompt === ":" || (!asks && ASKS_FOR_SOMETHING_ELSE.test(prompt)))
    return null;

  // After an answer, `select` asks again without repeating the list.
  let list = listAbove(view, view.cursor);
  for (let above = view.cursor - 1; !list && above > 0; above--) {
    if (SHELL_COMMAND.test(view.text(above))) return null;
    if (view.text(above).startsWith(prompt)) list = listAbove(view, above);
  }
  // Any PS3 is possible, but other lists need a prompt that asks for one of them.
  if (!list || !(asks || (/^\s*\d+\)/.test(view.text(list.top)) && /[?:>]$/.test(prompt))))
    return null;

  const heading = view.text(list.top - 1) || view.text(list.top - 2);
  const titled = heading !== "" && !SHELL_COMMAND.test(heading) && !heading.startsWith(prompt);
  const wordless = !/\p{L}/u.test(prompt);
  const preset = /[[(](?:default[:=]? ?)?(\d+)[\])][?:>]?$/.exec(prompt)?.[1];
  const question = titled && (wordless || /[?:]$/.test(heading)) ? heading.trim() : prompt;
  const selected = list.numbers.indexOf(Number(typed || preset));
  return menuOf(list, { question, row: view.line(view.cursor).index, typed, selected });
}

/** Inquirer's rawlist, whose cursor waits on the question above the list. */
export function listBelowQuestion(view: View): Question | null {
  const { cursor, alternate } = view.snapshot;
  if (!cursor.visible || alternate || view.cursor >= view.last) return null;
  const first = brokenLineStart(view, view.cursor);
  const line = view.joined(first, view.cursor + 1);
  if (!line.startsWith("? ")) return null;
  let bottom = view.cursor;
  for (let at = bottom + 1; at <= view.last; at++)
    if (itemsOf(view.text(at)).length > 0) bottom = at;
  const list = listEndingAt(view, bottom);
  if (!list || list.top <= view.cursor) return null;
  const digits = / (\d+)$/.exec(line)?.[1] ?? "";
  const partOfQuestion = view.styleAt(view.cursor, view.text(view.cursor).length - 1)?.b;
  const typed = partOfQuestion ? "" : digits;
  const question = line.slice(2, line.length - typed.length).trim();
  const selected = typed ? list.numbers.indexOf(Number(typed)) : -1;
  return menuOf(list, { question, row: view.line(first).index, typed, selected });
}

function menuOf(
  { numbers, options, top }: List,
  found: { question: string; row: number; typed: string; selected: number },
): Question {
  const { question, row, typed, selected } = found;
  return {
    question,
    options,
    ...(selected >= 0 && { selected }),
    row,
    contextEnd: top,
    answer: { type: "typed", keys: numbers.map(String), typed },
  };
}
