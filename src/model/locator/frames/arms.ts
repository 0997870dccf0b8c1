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
export const JOINTS = /[+\u250c-\u254b\u2552-\u2570▊▎█▛▜▙▟▗▖▝▘]/g;

/** What programs draw in place of a side, to show how far its pane has scrolled. */
export const SCROLLBAR = /[\u2580-\u25ff↑↓⬆⬇^v#*:]/;

export function boxArms(shape: string): number {
  return ARMS[shape.charCodeAt(0) - FIRST_BOX_CHARACTER] ?? 0;
}

const isAsciiRule = (shape: string): boolean => shape === "-" || shape === "=";

export function armsAt(rows: Rows, row: number, column: number): number {
  const shape = rows.shape(row, column);
  if (shape === "|") return VERTICAL;
  if (isAsciiRule(shape)) return HORIZONTAL;
  if (shape >= "▀" && shape <= "▟") return blockArms(rows, row, column);
  return shape === "+" ? plusArms(rows, row, column) : boxArms(shape);
}

/** A plus sign is every joint at once, so its neighbours tell which one it is. */
function plusArms(rows: Rows, row: number, column: number): number {
  const rulesAt = (y: number): number =>
    (leadsToRule(rows, y, column, -1) ? LEFT : 0) | (leadsToRule(rows, y, column, 1) ? RIGHT : 0);
  const rules = rulesAt(row);
  const isSide = (y: number): boolean => {
    const shape = rows.shape(y, column);
    if (shape !== "+") return shape === "|" || (rules !== 0 && SCROLLBAR.test(shape));
    // Two with rules on the same side are the corners of two frames, one above the other.
    const others = rulesAt(y);
    return rules !== 0 && others !== 0 && !(rules & others);
  };
  return rules | (isSide(row - 1) ? UP : 0) | (isSide(row + 1) ? DOWN : 0);
}

/** The corners of the borders that Textual builds from block elements, each with its rule. */
const BLOCK_CORNERS: readonly (readonly [corner: string, rule: string, arms: number])[] = [
  ...["█▀", "▊▔", "▊█", "▛▀", "▗▄"].map((pair) => [pair, DOWN | RIGHT] as const),
  ...["█▀", "▎▔", "▎█", "▜▀", "▖▄"].map((pair) => [pair, DOWN | LEFT] as const),
  ...["█▄", "▊▁", "▙▄", "▝▀"].map((pair) => [pair, UP | RIGHT] as const),
  ...["█▄", "▎▁", "▟▄", "▘▀"].map((pair) => [pair, UP | LEFT] as const),
].map(([pair, arms]) => [pair.charAt(0), pair.charAt(1), arms]);
const BLOCK_SIDES = "█▊▎▌▐";
/** Letters and charts are made of blocks too, but seldom have a rule this long. */
const MIN_BLOCK_RULE = 4;

function blockArms(rows: Rows, row: number, column: number): number {
  const shapes = rows.shapes(row);
  const shape = shapes[column] as string;
  const isSide = (y: number): boolean => BLOCK_SIDES.includes(rows.shape(y, column));
  for (const [corner, rule, arms] of BLOCK_CORNERS) {
    if (corner !== shape || shapes[column + (arms & RIGHT ? 1 : -1)] !== rule) continue;
    if (isSide(row + (arms & DOWN ? 1 : -1)) && shapes.includes(rule.repeat(MIN_BLOCK_RULE)))
      return arms;
  }
  const inBar = shape === "█" && (shapes[column - 1] === "█" || shapes[column + 1] === "█");
  return isSide(row) && !inBar && (isSide(row - 1) || isSide(row + 1)) ? VERTICAL : 0;
}

/** Whether a rule leaves the plus sign, at once or after a title. */
function leadsToRule(rows: Rows, row: number, column: number, step: number): boolean {
  const shapes = rows.shapes(row);
  const isEnd = (at: number): boolean => {
    const shape = shapes[at];
    if (shape === undefined || shape === "|" || boxArms(shape) !== 0) return true;
    if (shape === " ") return shapes[at + step] === " ";
    return shape === "+" && [row - 1, row + 1].some((y) => /[|+#]/.test(rows.shape(y, at)));
  };
  let end = column + step;
  while (!isEnd(end)) end += step;
  const between = shapes.slice(Math.min(column, end) + 1, Math.max(column, end));
  if (shapes[end] === "+" && /[-=]{3}|[-=] | [-=]/.test(between)) return true;
  // Text beside a frame may have hyphens too, but a rule touches one of its ends.
  const [near, far] = [shapes[column + step] ?? "", shapes[end - step] ?? ""];
  if (between === "" || (!isAsciiRule(near) && !isAsciiRule(far))) return false;
  return (
    isAsciiRule(far) || shapes[end] === "+" || /[-=]{3}|[-=] /.test(between) || between.length < 3
  );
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
