import { defined } from "../files/unless.js";
import { type Grid, type Place, placeText, resolveLocator } from "../model/index.js";
import { linksOfWhere, type Target, type Where, type WrittenStep } from "./steps.js";

const WORD = "[^\\s\\u2500-\\u259f]+";

/**
 * A locator for the text at a cell, so that a spec still works when that text moves. It finds a
 * word, since in a longer phrase the click could land on another button. A blank cell stays a cell.
 */
export function locatorAt(grid: Grid, target: Target): Target {
  const { row, column } = target;
  if (row === undefined || column === undefined) return target;
  const holdsCell = ({ spans }: Place): boolean =>
    spans.some((span) => span.row === row && span.from <= column && column < span.to);
  const find = (where: Where): Place[] => resolveLocator(grid, linksOfWhere(where)).places;
  const word = find({ regex: WORD }).find(holdsCell);
  const text = word && placeText(grid, word);
  if (!text || !/[\p{L}\p{N}]/u.test(text)) return target;
  const matches = find({ text });
  if (matches.length === 1) return { text };
  const pane = resolveLocator(grid, [{ type: "pane" }]).places.findLast(holdsCell)?.title;
  const inPane = pane ? find({ pane, text }) : [];
  if (inPane.length === 1 && inPane.every(holdsCell)) return { pane, text };
  const nth = matches.findIndex(holdsCell);
  return nth < 0 ? target : { text, nth };
}

/** The same step of the mouse, aimed at a word if it can be. A drag keeps its cells, which may part one. */
export function aimed(grid: Grid, step: WrittenStep): WrittenStep {
  const onWord = ({ row, column, ...rest }: Target): Target => ({
    ...defined(locatorAt(grid, { row, column })),
    ...rest,
  });
  const { click, hover, scroll } = step;
  if (click) return { click: onWord(click) };
  if (hover) return { hover: onWord(hover) };
  return scroll?.at ? { scroll: { ...scroll, at: onWord(scroll.at) } } : step;
}
