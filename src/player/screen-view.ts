import type { Bounds, Grid } from "../model/grid.js";
import { CELL_HEIGHT, CELL_WIDTH, FONT_FAMILY, FONT_SIZE } from "../render/layout/metrics.js";
import { backgroundOf, layoutRow } from "../render/layout/row.js";
import { rectangle } from "../render/layout/shape.js";
import type { MarkedCells } from "../trace/stored-step.js";
import { html, svg } from "./dom.js";
import { markElements, textElements } from "./row-view.js";
import { type Size, Viewport } from "./viewport.js";

const FONT = `${FONT_SIZE}px/${CELL_HEIGHT}px ${FONT_FAMILY}`;

interface RowView {
  /** What it shows. A row is left alone while this holds, so a selection in it survives. */
  key: string;
  shapes: SVGElement;
  text: HTMLElement;
}

/** Each is one outline, from the lowest to the topmost. */
const LAYERS = [
  "changes",
  "removed",
  "added",
  "restyled",
  "edited",
  "matches",
  "marks",
  "inspected",
] as const;
type Layer = (typeof LAYERS)[number];

/** What the viewer's font lacks to fill a cell. */
function letterSpacing(): number {
  const context = html("canvas").getContext("2d");
  if (!context) return 0;
  context.font = FONT;
  context.textRendering = "geometricPrecision";
  return CELL_WIDTH - context.measureText("0".repeat(100)).width / 100;
}

/** Equal stretches in rows that touch are one block, so that no line runs through a pane's text. */
function blocksOf(stretches: readonly MarkedCells[]): Bounds[] {
  const blocks: Bounds[] = [];
  const latest = new Map<string, Bounds>();
  for (const { row, column, columns } of stretches) {
    const key = `${column} ${columns}`;
    const above = latest.get(key);
    if (above && above.row + above.rows === row) above.rows++;
    else {
      const block = { row, column, columns, rows: 1 };
      blocks.push(block);
      latest.set(key, block);
    }
  }
  return blocks;
}

const lastRowOf = (grid: Grid): number => grid.texts.findLastIndex((text) => text.trim() !== "");

/** A terminal, recorded or live: shapes underneath, then highlights, then text. */
export class ScreenView {
  /** Exactly the cells. */
  readonly grid = html("div", { class: "grid", role: "region", "aria-label": "Terminal" });
  readonly viewport = new Viewport(this.grid, () => this.#announce());
  shown: Grid | undefined;
  /** What is shown is put together from two screens, so its rows and columns are those of neither. */
  composite = false;
  readonly #shapes = svg("g");
  readonly #layers = new Map(LAYERS.map((name) => [name, svg("path", { class: name })]));
  readonly #text = html("div", { class: "text" });
  readonly #rows: RowView[] = [];
  readonly #listeners: (() => void)[] = [];
  #look = "";

  constructor() {
    this.#text.style.font = FONT;
    this.#text.style.letterSpacing = `${letterSpacing()}px`;
    const layers = this.#layers.values();
    this.grid.append(svg("svg", { "aria-hidden": "true" }, this.#shapes, ...layers), this.#text);
  }

  /** Is called when the screen or its scale has changed. */
  onDraw(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** `largest` is the size to leave room for. */
  show(grid: Grid, largest: Size = grid): void {
    const before = this.shown;
    this.shown = grid;
    const look = JSON.stringify([grid.columns, grid.colors]);
    if (look !== this.#look || grid.rows !== before?.rows) {
      this.#look = look;
      this.#setRowCount(grid.rows);
      this.viewport.window.style.background = backgroundOf(grid.colors);
      this.viewport.setSize(grid, largest);
    }
    for (const [row, view] of this.#rows.entries()) this.#drawRow(grid, row, view);
    if (grid.cursorVisible) this.viewport.follow(grid.cursor.row);
    // Output that grows with the cursor hidden is followed, but a status line is not jumped to.
    else if (before && lastRowOf(before) !== lastRowOf(grid)) this.viewport.follow(lastRowOf(grid));
    this.#announce();
  }

  highlight(layer: Layer, stretches: readonly MarkedCells[]): void {
    const boxes = blocksOf(stretches).map(({ row, column, columns, rows }) =>
      rectangle(column * CELL_WIDTH, row * CELL_HEIGHT, columns * CELL_WIDTH, rows * CELL_HEIGHT),
    );
    this.#layers.get(layer)?.setAttribute("d", boxes.join(""));
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }

  #drawRow(grid: Grid, row: number, view: RowView): void {
    const line = grid.line(row);
    const cursor = grid.cursorVisible && grid.cursor.row === row ? grid.cursor.column : null;
    const key = JSON.stringify([line, cursor]) + this.#look;
    if (key === view.key) return;
    view.key = key;
    const layout = layoutRow(line, { columns: grid.columns, colors: grid.colors, cursor });
    view.shapes.replaceChildren(
      ...markElements(layout.backgrounds),
      svg("g", { class: "front" }, ...markElements(layout.marks)),
    );
    view.text.replaceChildren(...textElements(layout.runs));
  }

  #setRowCount(count: number): void {
    for (const { shapes, text } of this.#rows.splice(count)) {
      shapes.remove();
      text.remove();
    }
    while (this.#rows.length < count) {
      const shapes = svg("g", { transform: `translate(0 ${this.#rows.length * CELL_HEIGHT})` });
      const text = html("div");
      text.style.height = `${CELL_HEIGHT}px`;
      this.#shapes.append(shapes);
      this.#text.append(text);
      this.#rows.push({ key: "", shapes, text });
    }
  }
}
