import type { Line } from "../../model/line.js";
import {
  CELL_HEIGHT,
  CELL_WIDTH,
  FONT_FAMILY,
  FONT_SIZE,
  PADDING,
  pictureSize,
} from "../layout/metrics.js";
import { backgroundOf, layoutRow } from "../layout/row.js";
import { type Frame, frameGrid, largestSize, type Stage } from "../timeline.js";
import { html, svg } from "./dom.js";
import { changesPath, matchesPath } from "./highlights.js";
import type { Playback } from "./playback.js";
import { markElements, textElements } from "./row-view.js";

const [MIN_SCALE, MAX_SCALE] = [4 / CELL_WIDTH, 13 / CELL_WIDTH];
const FONT = `${FONT_SIZE}px/${CELL_HEIGHT}px ${FONT_FAMILY}`;

interface RowView {
  /** What it shows. A row is left alone while this holds, so a selection in it survives. */
  key: string;
  shapes: SVGElement;
  text: HTMLElement;
}

/** What the viewer's font lacks to fill a cell. */
function letterSpacing(): number {
  const context = html("canvas").getContext("2d");
  if (!context) return 0;
  context.font = FONT;
  context.textRendering = "geometricPrecision";
  return CELL_WIDTH - context.measureText("0".repeat(100)).width / 100;
}

/** The terminal: shapes underneath, then highlights, then text. */
export class ScreenView {
  /** Fills the space that it is given, and scales the terminal to fit. */
  readonly element: HTMLElement;
  /** Exactly the cells. */
  readonly grid = html("div", { class: "grid", role: "region", "aria-label": "Terminal" });
  readonly #playback: Playback;
  readonly #largest: { width: number; height: number };
  readonly #window = html("div", { class: "window" });
  readonly #shapes = svg("g");
  readonly #changes = svg("path", { class: "changes" });
  readonly #matches = svg("path", { class: "matches" });
  readonly #text = html("div", { class: "text" });
  readonly #rows: RowView[] = [];
  #stage: Stage | undefined;
  #look = "";
  #drawn: unknown[] = [];

  constructor(playback: Playback) {
    this.#playback = playback;
    const { columns, rows } = largestSize(playback.timeline);
    this.#largest = pictureSize(columns, rows);
    this.#text.style.font = FONT;
    this.#text.style.letterSpacing = `${letterSpacing()}px`;
    const art = svg("svg", { "aria-hidden": "true" }, this.#shapes, this.#changes, this.#matches);
    this.grid.append(art, this.#text);
    this.#window.append(this.grid);
    this.element = html("div", { class: "stage" }, this.#window);
    new ResizeObserver(() => this.#fit()).observe(this.element, { box: "border-box" });
    playback.onChange(() => this.#draw());
  }

  #draw(): void {
    const { frame, timeline, pattern, showChanges } = this.#playback;
    const baseline = showChanges ? this.#playback.baseline : undefined;
    const inputs = [frame, baseline, pattern];
    if (inputs.every((input, index) => input === this.#drawn[index])) return;
    this.#drawn = inputs;
    if (frame.stage !== this.#stage) this.#setStage(frame.stage);
    for (const [row, view] of this.#rows.entries()) this.#drawRow(frame, row, view);
    const grid = frameGrid(timeline, frame);
    const changes = baseline ? changesPath(frameGrid(timeline, baseline), grid) : "";
    this.#changes.setAttribute("d", changes);
    this.#matches.setAttribute("d", pattern ? matchesPath(grid, pattern) : "");
  }

  #drawRow(frame: Frame, row: number, view: RowView): void {
    const id = frame.rows[row] ?? 0;
    const cursor = frame.cursor?.row === row ? frame.cursor.column : null;
    const key = `${id} ${cursor} ${this.#look}`;
    if (key === view.key) return;
    view.key = key;
    const { columns, colors } = frame.stage;
    const layout = layoutRow(this.#playback.timeline.lines[id] as Line, {
      columns,
      colors,
      cursor,
    });
    view.shapes.replaceChildren(
      ...markElements(layout.backgrounds),
      svg("g", { class: "front" }, ...markElements(layout.marks)),
    );
    view.text.replaceChildren(...textElements(layout.runs));
  }

  #setStage(stage: Stage): void {
    this.#stage = stage;
    this.#look = JSON.stringify([stage.columns, stage.colors]);
    for (const { shapes, text } of this.#rows.splice(stage.rows)) {
      shapes.remove();
      text.remove();
    }
    while (this.#rows.length < stage.rows) {
      const shapes = svg("g", { transform: `translate(0 ${this.#rows.length * CELL_HEIGHT})` });
      const text = html("div");
      text.style.height = `${CELL_HEIGHT}px`;
      this.#shapes.append(shapes);
      this.#text.append(text);
      this.#rows.push({ key: "", shapes, text });
    }
    this.grid.style.width = `${stage.columns * CELL_WIDTH}px`;
    this.#window.style.background = backgroundOf(stage.colors);
    this.#fit();
  }

  // One scale for the whole recording, so that a resize looks like a resize.
  #fit(): void {
    if (!this.#stage) return;
    const margin = 2 * Number.parseFloat(getComputedStyle(this.element).paddingTop);
    const room = Math.min(
      (this.element.offsetWidth - margin) / this.#largest.width,
      (this.element.offsetHeight - margin) / this.#largest.height,
    );
    // In steps that keep a cell a whole number of pixels.
    const steps = Math.floor(Math.min(room, MAX_SCALE) * CELL_WIDTH) / CELL_WIDTH;
    const scale = Math.max(MIN_SCALE, steps);
    const { width, height } = pictureSize(this.#stage.columns, this.#stage.rows);
    const inset = Math.round(PADDING * scale);
    this.#window.style.width = `${Math.round(width * scale)}px`;
    this.#window.style.height = `${Math.round(height * scale)}px`;
    this.grid.style.transform = `translate(${inset}px, ${inset}px) scale(${scale})`;
    this.grid.classList.toggle("smooth", Number.isInteger(devicePixelRatio) || scale < 1);
  }
}
