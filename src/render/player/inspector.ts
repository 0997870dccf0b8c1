import { type Cell, cellsOf } from "../../model/cell.js";
import { escapeControls } from "../../model/escape.js";
import { attributesOf } from "../layout/cell-attributes.js";
import { frameGrid } from "../timeline.js";
import { html } from "./dom.js";
import type { Playback } from "./playback.js";

const GAP = 16;

function codePoints(text: string): string {
  const hex = (character: string): string => (character.codePointAt(0) ?? 0).toString(16);
  return Array.from(text, (one) => `U+${hex(one).toUpperCase().padStart(4, "0")}`).join(" ");
}

function swatch(color: string): HTMLElement {
  const element = html("span", { class: "swatch" });
  element.style.background = color;
  return element;
}

function describe(cell: Cell): HTMLElement {
  const facts = {
    text: cell.blank ? "blank" : `${cell.text}  ${codePoints(cell.text)}`,
    ...(cell.width === 2 && { width: "2" }),
    foreground: "default",
    background: "default",
    ...attributesOf(cell),
  };
  const entries = Object.entries(facts).flatMap(([name, value]) => [
    html("dt", {}, name),
    html("dd", {}, /^#[0-9a-f]{6}$/.test(value) && swatch(value), escapeControls(value) || "yes"),
  ]);
  return html("dl", {}, ...entries);
}

/** A tooltip with the attributes of the cell under the pointer. */
export function createInspector(playback: Playback, area: HTMLElement): HTMLElement {
  const tooltip = html("div", { class: "inspector", role: "tooltip", hidden: "" });
  let pointer: PointerEvent | null = null;
  const draw = (): void => {
    tooltip.hidden = true;
    // With a button down, text is being selected.
    if (pointer?.buttons !== 0) return;
    const { clientX: x, clientY: y } = pointer;
    const grid = frameGrid(playback.timeline, playback.frame);
    const box = area.getBoundingClientRect();
    const row = Math.floor(((y - box.top) / box.height) * grid.rows);
    let column = Math.floor(((x - box.left) / box.width) * grid.columns);
    const cells = cellsOf(grid.line(row), grid.columns, grid.colors);
    if (cells[column]?.width === 0) column--;
    const cell = cells[column];
    if (!cell || row < 0 || row >= grid.rows) return;
    tooltip.replaceChildren(html("strong", {}, `row ${row}, column ${column}`), describe(cell));
    tooltip.hidden = false;
    const beside = (at: number, size: number, limit: number): string =>
      `${at + GAP + size <= limit ? at + GAP : Math.max(0, at - GAP - size)}px`;
    tooltip.style.left = beside(x, tooltip.offsetWidth, innerWidth);
    tooltip.style.top = beside(y, tooltip.offsetHeight, innerHeight);
  };
  for (const type of ["pointermove", "pointerdown", "pointerleave"] as const) {
    area.addEventListener(type, (event) => {
      pointer = type === "pointerleave" ? null : event;
      draw();
    });
  }
  playback.onChange(draw);
  return tooltip;
}
