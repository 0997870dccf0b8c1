import { gridOfSheet } from "../../model/diff/difference.js";
import { CELL_HEIGHT, CELL_WIDTH } from "../../render/layout/metrics.js";
import type { Comparison } from "../../render/player-data.js";
import type { RunEntry } from "../../render/run-data.js";
import {
  COMPARISON_VIEWS,
  type ComparisonView,
  createChangeList,
  showComparison,
} from "../comparison.js";
import { breakable, button, html } from "../dom.js";
import { createMessage } from "../message-view.js";
import { ScreenView } from "../screen-view.js";

/** The width of a cell in pixels, and the rows' worth of margin, that a screen is given room for. */
const [CELL, MARGIN_ROWS] = [innerWidth > 900 ? 8 : 7, 3];

const headOf = ({ title, status, detail }: RunEntry): HTMLElement[] => [
  html("span", { class: "status" }, status),
  html("span", { class: "title" }, ...(status === "failed" ? breakable(title) : [title])),
  html("time", {}, detail),
];

const warningsOf = ({ warnings = [] }: RunEntry): HTMLElement[] =>
  warnings.map((warning) => html("p", { class: "notice" }, warning));

export function createRow(entry: RunEntry): HTMLElement {
  const head = html("div", { class: "head" }, ...headOf(entry));
  return html("li", { class: entry.status }, head, ...warningsOf(entry));
}

/** `draw` runs once the view is on the page, where it can scroll to what matters. */
function createScreen(draw: (screen: ScreenView) => void) {
  const screen = new ScreenView();
  const { element } = screen.viewport;
  element.tabIndex = 0;
  draw(screen);
  const rows = (screen.shown?.rows ?? 0) + MARGIN_ROWS;
  element.style.height = `${(rows * CELL * CELL_HEIGHT) / CELL_WIDTH}px`;
  const placed = new ResizeObserver(() => {
    placed.disconnect();
    draw(screen);
  });
  placed.observe(element);
  return { screen, element };
}

function createComparison(comparison: Comparison): HTMLElement[] {
  const { screen, element } = createScreen((view) =>
    showComparison(view, comparison, "difference"),
  );
  const press = (chosen: ComparisonView): void => {
    for (const [at, one] of buttons.entries())
      one.setAttribute("aria-pressed", `${COMPARISON_VIEWS[at] === chosen}`);
  };
  const buttons = COMPARISON_VIEWS.map((view) =>
    button(view.charAt(0).toUpperCase() + view.slice(1), () => {
      press(view);
      showComparison(screen, comparison, view);
    }),
  );
  press("difference");
  return [html("div", { class: "sides" }, ...buttons), element];
}

function pictureOf({ comparison, screen: failed }: RunEntry): HTMLElement[] {
  if (comparison) return createComparison(comparison);
  if (!failed) return [];
  const { element } = createScreen((screen) => {
    screen.show(gridOfSheet(failed.sheet));
    screen.highlight("marks", failed.marks);
    if (failed.marks[0]) screen.viewport.lookAt(failed.marks[0]);
  });
  return [element];
}

function bodyOf(entry: RunEntry): HTMLElement {
  const { message = "", trace, comparison } = entry;
  const picture = pictureOf(entry);
  return html(
    "div",
    { class: "body" },
    picture.length > 0 && html("div", { class: "picture" }, ...picture),
    html(
      "div",
      { class: "words" },
      trace && html("a", { class: "trace", href: trace }, "Open the trace"),
      ...warningsOf(entry),
      html(
        "div",
        { class: "scroller", tabindex: "0" },
        createMessage(message),
        comparison && createChangeList(comparison),
      ),
    ),
  );
}

export function createFailure(entry: RunEntry, open: boolean): HTMLElement {
  const details = html("details", {}, html("summary", { class: "head" }, ...headOf(entry)));
  const fill = (): void => details.append(bodyOf(entry));
  details.open = open;
  if (open) fill();
  else details.addEventListener("toggle", fill, { once: true });
  return html("li", { class: entry.status }, details);
}

export const createTile = (entry: RunEntry): HTMLElement =>
  html(
    "li",
    { class: entry.status },
    html("div", { class: "head" }, ...headOf(entry)),
    html("div", { class: "picture" }, ...pictureOf(entry)),
  );
