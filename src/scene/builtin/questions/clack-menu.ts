import type { QuestionOption } from "../../contract.js";
import { extend, option, type Question } from "./question.js";
import { isFaint, type View } from "./view.js";

/** ▲ replaces ◆ while an answer is refused. */
const HEADER = /^[◆▲] {2}(?=\S)/;
const GUIDE = /^│ {0,2}/;
const ITEM = /^([●○◻◼]) (?=\S)/;
const CONFIRM = /^([●○]) (.+?) \/ ([●○]) (.+)$/;
const KEYED = /^ (\S) {2}(\S.*)/;
const HELP = /^↑\/↓ /;

interface Item {
  mark: string;
  text: string;
  /** The dim text at its end. */
  hint: string;
  faint: boolean;
  disabled: boolean;
}

/** clack's select, multiselect, confirm and text prompts. */
export function clackPrompt(view: View): Question | null {
  if (view.snapshot.cursor.visible || view.cursor > view.last + 2) return null;
  const guided = view.text(view.last).startsWith("└");
  let header = view.last;
  while (header >= 0 && !HEADER.test(view.text(header))) {
    const line = view.text(header);
    // The help is the one line that wraps without the guide.
    const help = HELP.test(view.text(header - 1).replace(GUIDE, ""));
    if (header < view.last && !help && (guided ? !GUIDE.test(line) : /^[◇■└│]/.test(line)))
      return null;
    if (--header < view.last - view.snapshot.rows * 2) return null;
  }
  if (header < 0) return null;

  const lines: string[] = [];
  const end = guided ? view.last : view.last + 1;
  for (let at = header + 1; at < end; at++) lines.push(view.text(at).replace(GUIDE, ""));
  const listed = lines.findIndex((line) => ITEM.test(line) || KEYED.test(line) || line === "...");
  if (listed < 0 && (!guided || lines.length === 0)) return null;
  const firstAnswer = listed < 0 ? lines.length - 1 : listed;
  const question = [view.text(header).replace(HEADER, ""), ...lines.slice(0, firstAnswer)]
    .filter((line) => line !== "" && !line.startsWith("Search:"))
    .map((line) => line.trim())
    .join(" ")
    .trim();
  const place = { question, row: view.line(header).index, contextEnd: header + 1 + firstAnswer };
  if (listed < 0) {
    const isPlaceholder = view.styleAt(end - 1, 3)?.v && isFaint(view.styleAt(end - 1, 4));
    const typed = isPlaceholder ? "" : (lines.at(-1) ?? "").replace(/[█_]$/, "");
    return { ...place, options: [], answer: { type: "typed", keys: [], typed } };
  }

  const keyed = lines
    .slice(listed)
    .map((line) => KEYED.exec(line))
    .filter((match) => !!match);
  if (keyed.length > 1) {
    const keys = keyed.map(([, key = ""]) => key);
    const options = keyed.map(([, , label = ""]) => option(label));
    return { ...place, options, answer: { type: "typed", keys, typed: "" } };
  }

  const [, firstMark, yes, secondMark, no] = CONFIRM.exec(lines[listed] ?? "") ?? [];
  if (yes && no && firstMark !== secondMark) {
    return {
      ...place,
      options: [option(yes), option(no)],
      selected: firstMark === "●" ? 0 : 1,
      answer: { type: "moved", keys: ["Left", "Right"], disabled: [] },
    };
  }

  const items = itemsBetween(view, place.contextEnd, end);
  const boxes = items.some(({ mark }) => "◻◼".includes(mark));
  const highlighted = items.filter((item) => (boxes ? !item.faint : item.mark === "●"));
  if (highlighted.length !== 1) return null;
  return {
    ...place,
    options: items.map(optionOf),
    selected: items.indexOf(highlighted[0] as Item),
    answer: {
      type: "moved",
      keys: ["Up", "Down"],
      disabled: items.map((item) => item.disabled),
      ...(boxes && { ticked: items.map(({ mark }) => mark === "◼") }),
    },
  };
}

function itemsBetween(view: View, from: number, to: number): Item[] {
  const items: Item[] = [];
  for (let position = from; position < to; position++) {
    const line = view.text(position).replace(GUIDE, "");
    if (HELP.test(line)) break;
    if (line === "..." || line === "") continue;
    const mark = ITEM.exec(line)?.[1];
    const style = view.styleAt(position, view.text(position).length - line.length + 2);
    if (mark) {
      const disabled = style?.fg === 8 || !!style?.s;
      items.push({ mark, text: "", hint: "", faint: isFaint(style), disabled });
    }
    const item = items.at(-1);
    if (!item) continue;
    const text = (mark ? line.slice(2) : line).trim();
    item.text = extend(item.text, text);
    const last = view.line(position).runs.findLast((run) => run !== "");
    const dim = typeof last === "object" && last.d ? last.t.trim() : "";
    item.hint = dim === text && !mark && item.hint ? extend(item.hint, dim) : dim;
  }
  return items;
}

/** A hint is dim and in brackets, after a label that is styled otherwise. */
function optionOf({ text, hint }: Item): QuestionOption {
  const isHint = /^\(.*\)$/.test(hint) && text.length > hint.length && text.endsWith(hint);
  return isHint ? option(text.slice(0, -hint.length).trim(), hint.slice(1, -1)) : option(text);
}
