// A stored screen beside the one that did not match it, as a trace and the run's page draw them.
import { describeDifference } from "../model/diff/describe.js";
import {
  type Difference,
  differenceOf,
  gridOfSheet,
  type NumberedRow,
  outlinesOf,
  type Sheet,
} from "../model/diff/difference.js";
import type { CellSpan } from "../model/grid.js";
import { glyphsOf, type Line, lineFromGlyphs } from "../model/line.js";
import type { Comparison } from "../render/player-data.js";
import type { MarkedCells } from "../trace/stored-step.js";
import { html } from "./dom.js";
import type { ScreenView } from "./screen-view.js";

export const COMPARISON_VIEWS = ["expected", "actual", "difference"] as const;
export type ComparisonView = (typeof COMPARISON_VIEWS)[number];

export const isComparisonView = (name: string | undefined): name is ComparisonView =>
  COMPARISON_VIEWS.some((view) => view === name);

const LAYERS = ["removed", "added", "restyled", "edited"] as const;
const MARGIN_STYLES = {
  " ": { d: true },
  "-": { fg: 9, b: true },
  "+": { fg: 2, b: true },
} as const;

interface Picture {
  sheet: Sheet;
  outlines: Record<(typeof LAYERS)[number], CellSpan[]>;
}

function oneSide(sheet: Sheet, difference: Difference, side: "before" | "after"): Picture {
  const { rows, text, styles } = outlinesOf(difference, side, sheet.columns);
  const [removed, added] = side === "before" ? [rows, []] : [[], rows];
  return { sheet, outlines: { removed, added, edited: text, restyled: styles } };
}

/** Both screens in one, as a unified diff has them: a row whose text changed is there twice. */
function interleaved({ expected, actual }: Comparison, difference: Difference): Picture {
  const digits = String(Math.max(expected.lines.length, actual.lines.length) - 1).length;
  const margin = digits + 3;
  const columns = margin + Math.max(expected.columns, actual.columns);
  const sides = {
    "-": oneSide(expected, difference, "before").outlines,
    "+": oneSide(actual, difference, "after").outlines,
  };
  const lines: Line[] = [];
  const outlines: Picture["outlines"] = { removed: [], added: [], edited: [], restyled: [] };
  const add = (sign: keyof typeof MARGIN_STYLES, { row, line }: NumberedRow): void => {
    for (const layer of LAYERS) {
      for (const { from, to } of sides[sign === "-" ? "-" : "+"][layer].filter(
        (s) => s.row === row,
      ))
        outlines[layer].push({ row: lines.length, from: margin + from, to: margin + to });
    }
    const style = MARGIN_STYLES[sign];
    const start = Array.from(`${sign} ${String(row).padStart(digits)} `, (text) => {
      return { text, wide: false, style };
    });
    lines.push(lineFromGlyphs([...start, ...glyphsOf(line)]));
  };
  for (const change of difference.rows) {
    if (change.kind === "removed") {
      if (!change.spare) add("-", change.before);
    } else if (change.kind === "added") add(change.spare ? " " : "+", change.after);
    else if (change.kind === "same" || change.text.length === 0) add(" ", change.after);
    else {
      add("-", change.before);
      add("+", change.after);
    }
  }
  return { sheet: { ...actual, columns, lines }, outlines };
}

const asCells = ({ row, from, to }: CellSpan): MarkedCells => {
  return { row, column: from, columns: to - from };
};

export function clearComparison(screen: ScreenView): void {
  screen.composite = false;
  for (const layer of LAYERS) screen.highlight(layer, []);
}

export function showComparison(
  screen: ScreenView,
  comparison: Comparison,
  view: ComparisonView,
): void {
  const { expected, actual } = comparison;
  const difference = differenceOf(expected, actual);
  const whole = interleaved(comparison, difference);
  const { sheet, outlines } =
    view === "difference"
      ? whole
      : oneSide(comparison[view], difference, view === "expected" ? "before" : "after");
  screen.composite = view === "difference";
  // All three at one scale, so that switching between them shows what moved.
  screen.show(gridOfSheet(sheet), gridOfSheet(whole.sheet));
  for (const layer of LAYERS) screen.highlight(layer, outlines[layer].map(asCells));
  // A changed cell is the easiest to overlook, so it comes into view before a whole row does.
  const first = LAYERS.map((layer) => outlines[layer][0]).findLast(Boolean);
  if (first) screen.viewport.lookAt(asCells(first));
}

/** The whole difference in words. A message may have left some of it for this list. */
export function createChangeList({ expected, actual }: Comparison): HTMLElement {
  const list = html("details", { class: "every-change" }, html("summary", {}, "Every change"));
  const fill = (): void => {
    const text = describeDifference(differenceOf(expected, actual)).join("\n");
    list.append(html("pre", {}, text));
  };
  list.addEventListener("toggle", fill, { once: true });
  return list;
}
