import type { Rows } from "../rows.js";

/** The directions in which a character's lines leave its cell. */
export const UP = 1;
export const DOWN = 2;
export const LEFT = 4;
export const RIGHT = 8;
export const VERTICAL = UP | DOWN;
export const HORIZONTAL = LEFT | RIGHT;

const FIRST_BOX_CHARACTER = 0x2500;
const ARMS = new Uint8Array(0x80);

// The terminal has already turned DEC line drawing into these.
for (const [characters, arms] of [
  ["─━┄┅┈┉╌╍═╼╾╴╶╸╺", HORIZONTAL],
  ["│┃┆┇┊┋╎╏║╽╿", VERTICAL],
  ["┌┍┎┏╒╓╔╭", DOWN | RIGHT],
  ["┐┑┒┓╕╖╗╮", DOWN | LEFT],
  ["└┕┖┗╘╙╚╰", UP | RIGHT],
  ["┘┙┚┛╛╜╝╯", UP | LEFT],
  ["├┝┞┟┠┡┢┣╞╟╠", VERTICAL | RIGHT],
  ["┤┥┦┧┨┩┪┫╡╢╣", VERTICAL | LEFT],
  ["┬┭┮┯┰┱┲┳╤╥╦", HORIZONTAL | DOWN],
  ["┴┵┶┷┸┹┺┻╧╨╩", HORIZONTAL | UP],
  ["┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬", HORIZONTAL | VERTICAL],
] as const) {
  for (const character of characters) ARMS[character.charCodeAt(0) - FIRST_BOX_CHARACTER] = arms;
}

/** Finds each character that could be a corner. */
export const JOINTS = /[+\u250c-\u254b\u2552-\u2570]/g;

/** What programs draw in place of a side, to show how far its pane has scrolled. */
export const SCROLLBAR = /[\u2580-\u25ff↑↓⬆⬇^v#*:]/;

export function boxArms(shape: string): number {
  return ARMS[shape.charCodeAt(0) - FIRST_BOX_CHARACTER] ?? 0;
}

const isAsciiRule = (shape: string): boolean => shape === "-" || shape === "=";
const isAsciiSide = (shape: string): boolean => shape === "|" || SCROLLBAR.test(shape);

export function armsAt(rows: Rows, row: number, column: number): number {
  const shape = rows.shape(row, column);
  if (shape === "|") return VERTICAL;
  if (isAsciiRule(shape)) return HORIZONTAL;
  if (shape !== "+") return boxArms(shape);
  // A plus sign is every joint at once, so its neighbours tell which one it is.
  const vertical =
    (isAsciiSide(rows.shape(row - 1, column)) ? UP : 0) |
    (isAsciiSide(rows.shape(row + 1, column)) ? DOWN : 0);
  return (
    vertical |
    (leadsToRule(rows.shapes(row), column, -1) ? LEFT : 0) |
    (leadsToRule(rows.shapes(row), column, 1) ? RIGHT : 0)
  );
}

/** Whether a rule starts beside the plus sign, at once or after a title. */
function leadsToRule(shapes: string, column: number, step: number): boolean {
  if (isAsciiRule(shapes[column + step] ?? "")) return true;
  let blanks = 0;
  for (let at = column + step; blanks < 2; at += step) {
    const shape = shapes[at];
    if (shape === undefined || shape === "|" || boxArms(shape) !== 0) return false;
    if (shape === "+") return Math.abs(at - column) > blanks + 1;
    if (isAsciiRule(shape)) return true;
    blanks = shape === " " ? blanks + 1 : 0;
  }
  return false;
}

/** Whether a line joins the cell to the one above (`step` -1) or below (1). */
export function joins(rows: Rows, row: number, column: number, step: number): boolean {
  const [out, back] = step > 0 ? [DOWN, UP] : [UP, DOWN];
  if (!(armsAt(rows, row, column) & out)) return false;
  return (
    !!(armsAt(rows, row + step, column) & back) || SCROLLBAR.test(rows.shape(row + step, column))
  );
}

/** A corner that no other frame shares: one vertical arm and one horizontal. */
export function isCorner(arms: number): boolean {
  const vertical = arms & VERTICAL;
  const horizontal = arms & HORIZONTAL;
  return vertical !== 0 && vertical !== VERTICAL && horizontal !== 0 && horizontal !== HORIZONTAL;
}
