// A menu that marks its selection only by the colour of its text, or by a symbol of its own choice.
// Output has such rows too, so they count only under a question that still waits.
import type { CellSpan, Grid } from "../grid.js";
import { blockAround, buttonsOn, type Label, linesIn } from "./labels.js";
import { type Look, lookOf, standsOut } from "./looks.js";
import type { Rows } from "./rows.js";

export const HELP_LINE =
  /[↑↓⏎↵]|\barrow keys\b|\b(?:enter|return|esc(?:ape)?)\b:? (?:to |key )?(?:select|confirm|submit|cancel|choose|continue|exit|go back)|reveal more choices|\bmove up and down\b/i;
/** Any symbols may be a theme's pointer. */
export const ANY_POINTER = /[^\p{L}\p{N}\s?\-─↑↓]{1,3}|->/u;
const POINTED = new RegExp(`^(${ANY_POINTER.source}) +(?=\\S)`, "u");

export const asks = (text: string): boolean =>
  /[?？]$/.test(text) || /^(?:choose|select|pick)\b/i.test(text);

/** Whether a line could introduce a list of options. */
export const isHeading = (text: string): boolean => asks(text) || text.endsWith(":");

const isHelp = (text: string): boolean => HELP_LINE.test(text) || /^(?:←\/?→|↑\/?↓) /.test(text);

/** A question over a list, or over a row of buttons, with at most a line of help after it. */
export interface Menu {
  heading: Label;
  options: Label[];
  across: boolean;
  /** Its words leave no doubt that it is one. */
  certain: boolean;
}

export function menuIn(rows: Rows, spans: readonly CellSpan[]): Menu | undefined {
  const lines = linesIn(rows, spans);
  const helped = isHelp(lines.at(-1)?.text ?? "");
  if (helped) lines.pop();
  const block = blockAround(lines, lines.length - 1);
  const labels = block.slice(block.slice(0, -1).findIndex(({ text }) => isHeading(text)) + 1);
  const heading = lines.at(-labels.length - 1);
  const [first] = labels;
  if (!heading || !first || !isHeading(heading.text) || first.row - heading.row > 2) return;
  if (!labels.every(({ text }) => /[\p{L}\p{N}]/u.test(text))) return;
  const buttons = labels.length === 1 ? buttonsOn(rows, first)?.labels : undefined;
  const options = buttons ?? labels;
  if (options.length < 2 || (!buttons && labels.some(({ from }) => from !== first.from))) return;
  return { heading, options, across: !!buttons, certain: helped || asks(heading.text) };
}

function inOwnColor(rows: Rows, spans: readonly CellSpan[]): CellSpan[] {
  const menu = rows.grid.cursorVisible ? undefined : menuIn(rows, spans);
  if (!menu?.certain) return [];
  const looks = menu.options.map(({ row, from, to }): Look | undefined => {
    const [first, last] = [from, to - 1].map((column) => lookOf(rows, rows.cell(row, column)));
    // A row in several colours has a mark of its state, as a list of tasks does.
    return first?.key === last?.key ? first : undefined;
  });
  const chosen = menu.options[standsOut(looks)];
  return chosen ? [chosen] : [];
}

/** With a visible cursor below it, a menu is only what an earlier program left behind. */
const waits = ({ cursor, cursorVisible }: Grid, row: number): boolean =>
  !cursorVisible || cursor.row < row;

function afterOwnSymbol(rows: Rows, spans: readonly CellSpan[]): CellSpan[] {
  const lines = linesIn(rows, spans);
  const marks = lines.map(({ text }) => POINTED.exec(text)?.[1]);
  const found = lines.findLast((line, index) => {
    if (!marks[index] || !waits(rows.grid, line.row)) return false;
    const block = blockAround(lines, index);
    const at = block.indexOf(line);
    // The other options are indented, and have no such symbol.
    const isOption = (other?: Label): boolean =>
      !!other && other.from > line.from && !POINTED.test(other.text);
    if (!isOption(block[at - 1]) && !isOption(block[at + 1])) return false;
    if (block.some((other) => other !== line && marks[lines.indexOf(other)] === marks[index]))
      return false;
    const start = lines.indexOf(block[0] as Label);
    const above = lines.slice(Math.max(0, start - 1), index).map(({ text }) => text);
    const below = lines.slice(index + 1, start + block.length + 2).map(({ text }) => text);
    const isLast = lines.length - (start + block.length) <= 4;
    const asked = above.some((text) => text.startsWith("? ") || asks(text) || isHelp(text));
    return isLast && (asked || (above.length > 0 && below.some(isHelp)));
  });
  return found ? [found] : [];
}

/** The selected option of such a menu among the rows of a container. */
export function chosenInMenu(rows: Rows, spans: readonly CellSpan[]): CellSpan[] {
  const pointed = afterOwnSymbol(rows, spans);
  return pointed.length > 0 ? pointed : inOwnColor(rows, spans);
}
