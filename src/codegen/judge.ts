// Tries a check on a screen that was kept, as the saved test will on the live one.
import { matchers } from "../assert/index.js";
import { type CellSpan, type Grid, Locator, resolveLocator, Screen } from "../model/index.js";
import { callSite } from "../session/index.js";
import { readStep } from "../steps/calls.js";
import { type Check, linksOfWhere, type Where } from "./steps.js";

export function holds(check: Check, grid: Grid | undefined): boolean {
  const action = readStep({ expect: check });
  if (!grid || action.kind !== "expect" || action.claim.is !== "matcher") return false;
  const { name, where, args, options } = action.claim;
  const subject =
    where.length > 0 ? Locator.on({ grid: () => grid }, where) : Screen.over(() => grid);
  const context = {
    negated: action.negated,
    site: () => callSite(holds),
    storedScreen(): never {
      throw new Error("no golden is inferred");
    },
  };
  const outcome = matchers[name](context, subject, [...args, options ?? {}]);
  return "ok" in outcome && outcome.ok;
}

const placesOf = (grid: Grid, where: Where) => resolveLocator(grid, linksOfWhere(where)).places;

export const count = (grid: Grid | undefined, where: Where): number =>
  grid ? placesOf(grid, where).length : 0;

/** The same check, which says so if its text lies in the echo of an entered line. */
export function allowingEcho(check: Check, grid: Grid, echoes: readonly CellSpan[]): Check {
  const { text, regex } = check;
  if (echoes.length === 0 || check.flags || (text ?? regex) === undefined) return check;
  const isEchoed = (span: CellSpan): boolean =>
    echoes.some(({ row, from, to }) => row === span.row && from <= span.from && span.from < to);
  const isNeeded = placesOf(grid, { text, regex }).some(({ spans }) => spans.some(isEchoed));
  return isNeeded ? { ...check, echo: true } : check;
}
