import { ANY_POINTER, HELP_LINE, isHeading, resolveLocator } from "../../../model/index.js";
import { screenStart } from "../rows.js";
import { MenuRows, type Pointer } from "./pointer-items.js";
import {
  brokenLineStart,
  continuesBoldText,
  option,
  QUESTION_MARK,
  type Question,
  SHELL_COMMAND,
} from "./question.js";
import type { View } from "./view.js";

/** Any symbol may be a theme's pointer, but only these are believed without further signs. */
const USUAL_POINTER = /^[❯›▸▶►➤➜→>]$/;
const POINTER = new RegExp(`^(\\s*)(?:([❯›>])(?=[◯◉⬡⬢])|(${ANY_POINTER.source}) +(?=\\S))`, "u");
/** Beneath a live menu there is at most a description and some help. */
const MAX_FOOTER_LINES = 8;
const MAX_QUESTION_LINES = 12;
const MAX_CANDIDATES = 8;

interface Heading {
  text: string;
  position: number;
  /** It begins with a prompt library's `?`. */
  marked: boolean;
}

/** A menu with a pointer that the arrow keys move, as Inquirer and Ink draw it. */
export function pointerMenu(view: View): Question | null {
  const { cursor, alternate, rows } = view.snapshot;
  // With a visible cursor below it, a menu is only what an earlier program left behind.
  if (cursor.visible && (alternate || view.cursor >= view.last)) return null;
  let candidates = 0;
  for (let position = view.last; position >= 0 && position > view.last - 2 * rows; position--) {
    const match = POINTER.exec(view.unboxed(position));
    if (!match) continue;
    const [whole, indent = "", tight, mark = tight ?? ""] = match;
    if (!USUAL_POINTER.test(mark) && (indent.length > 1 || ++candidates > MAX_CANDIDATES)) continue;
    const pointer = { position, indent: indent.length, mark, labelStart: whole.length };
    const menu = menuAround(view, pointer);
    if (menu || (mark === "❯" && ++candidates > MAX_CANDIDATES)) return menu;
  }
  return null;
}

function menuAround(view: View, pointer: Pointer): Question | null {
  const { items, end } = new MenuRows(view, pointer).read();
  const selected = items.findIndex(({ position }) => position === pointer.position);
  const top = items[0]?.position ?? 0;
  const footer: string[] = [];
  if (selected < 0 || view.last - end >= MAX_FOOTER_LINES || view.cursor > view.last + 2)
    return null;
  for (let position = end; position <= view.last; position++) footer.push(view.unboxed(position));
  if (footer.some((line) => SHELL_COMMAND.test(line))) return null;

  const heading = headingAbove(view, top);
  const help = footer.findIndex((line) => HELP_LINE.test(line));
  const helped = help >= 0 || HELP_LINE.test(heading?.text ?? "");
  const below = footer.slice(help + 1).filter((line) => line !== "");
  if (!heading || below.length > (helped || heading.marked ? (help >= 0 ? 1 : 4) : 1)) return null;
  if (view.snapshot.cursor.visible && !(heading.marked && view.cursor < top)) return null;
  const styled = view.styleAt(pointer.position, pointer.indent) !== null;
  const usual = USUAL_POINTER.test(pointer.mark);
  if (!usual && !isHighlightedLine(view, pointer.position)) return null;
  const believable = !usual || pointer.mark !== ">" || styled;
  if (!(helped || heading.marked || (believable && isHeading(heading.text)))) return null;
  if (items.length < 2 && !(usual && believable && helped && heading.marked)) return null;

  const options = items.map(({ label, description }) => option(label, description));
  // Inquirer describes the highlighted item under the list.
  const note =
    heading.marked || help >= 0 ? view.joined(end, help < 0 ? view.last + 1 : end + help) : "";
  const current = options[selected];
  if (note && current) current.description ??= note;
  return {
    question: heading.text.replace(/ [([][^([]*arrow[^([]*[)\]]$| [›»].*$/i, "").trim(),
    options,
    selected,
    row: view.line(heading.position).index,
    contextEnd: top,
    answer: {
      type: "moved",
      keys: ["Up", "Down"],
      disabled: items.map((item) => item.disabled),
      ...(items[0]?.ticked !== undefined && { ticked: items.map((item) => !!item.ticked) }),
    },
  };
}

function isHighlightedLine(view: View, position: number): boolean {
  const row = view.line(position).index - screenStart(view.snapshot);
  const { places } = resolveLocator(view.grid, [{ type: "highlighted" }]);
  return places.some(({ bounds }) => bounds.row === row);
}

function headingAbove(view: View, top: number): Heading | null {
  let last = top - 1;
  const limit = Math.max(0, top - MAX_QUESTION_LINES);
  for (let position = last; position >= limit; position--) {
    const line = view.unboxed(position);
    if (/^[✔✓✖◇] /.test(line) || SHELL_COMMAND.test(view.text(position))) break;
    if (!line.trimStart().startsWith("? ") || continuesBoldText(view, position)) continue;
    last = markedHeadingEnd(view, position, last);
    const text = view.joined(position, last + 1).slice(2);
    return { text: text.trim(), position, marked: true };
  }
  while (last >= limit && (view.unboxed(last) === "" || /^ [─━]+$/.test(view.text(last)))) last--;
  if (last < limit) return null;
  // The question may stand above the command that it is about.
  const asked = (position: number): boolean => /[?:]$/.test(view.unboxed(position));
  if (/^\s+\S/.test(view.unboxed(last)) && !asked(last)) {
    for (let position = last - 1; position >= Math.max(limit, last - 6); position--) {
      if (!view.unboxed(position).endsWith("?")) continue;
      last = position;
      break;
    }
  }
  const first = paragraphStart(view, brokenLineStart(view, last), limit);
  const text = view.joined(first, last + 1).replace(QUESTION_MARK, "");
  return SHELL_COMMAND.test(view.text(first)) ? null : { text, position: first, marked: false };
}

/** A page of a long menu may begin with a separator, or with the end of an item. */
function markedHeadingEnd(view: View, first: number, limit: number): number {
  const bold = view.styleAt(first, view.unboxed(first).indexOf("?") + 2)?.b;
  const goesOn = (position: number): boolean =>
    bold
      ? !!view.styleAt(position, view.unboxed(position).search(/\S/))?.b
      : view.line(position - 1).room <= 1;
  let last = first;
  while (last < limit && goesOn(last + 1)) last++;
  return last;
}

/** Goes up over lines that were wrapped at a space: the next word would not have fitted. */
function paragraphStart(view: View, last: number, limit: number): number {
  let first = last;
  for (; first > limit; first--) {
    const above = view.unboxed(first - 1);
    const word = view.unboxed(first).trimStart().split(" ")[0] ?? "";
    if (above === "" || view.freeCells(first - 1) > word.length || /[.?!]$/.test(above)) break;
  }
  return first;
}
