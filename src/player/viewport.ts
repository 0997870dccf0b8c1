import { CELL_HEIGHT, CELL_WIDTH, PADDING, pictureSize } from "../render/layout/metrics.js";
import type { MarkedCells } from "../trace/stored-step.js";
import { html, iconButton } from "./dom.js";

export interface Size {
  columns: number;
  rows: number;
}

/** The widths of a cell, in pixels, that zooming steps through. Whole, so that lines stay even. */
const STEPS = [3, 4, 5, 6, 7, 8, 9, 11, 13, 15, 18, 22, 27];
/** Unless asked, a screen scrolls sooner than its text shrinks below about 12 px. */
const LEGIBLE = 7;
const LARGEST_FIT = 13;

/** Scales a grid to the space that it is given, and scrolls what does not fit. */
export class Viewport {
  readonly element: HTMLElement;
  /** The grid with its margin. */
  readonly window: HTMLElement;
  readonly zoomButtons: HTMLElement;
  readonly #grid: HTMLElement;
  readonly #fitButton = iconButton("fit", "Fit the screen", undefined, () => this.toggleFit());
  readonly #onScale: () => void;
  #sizes: { current: Size; largest: Size } | undefined;
  #zoom: number | "fit" | "legible" = "legible";
  #cellWidth = CELL_WIDTH;
  #followed = 0;
  #following = true;

  constructor(grid: HTMLElement, onScale: () => void) {
    this.#grid = grid;
    this.#onScale = onScale;
    this.window = html("div", { class: "window" }, grid);
    this.element = html("div", { class: "stage" }, this.window);
    this.zoomButtons = html(
      "div",
      { class: "zoom", role: "group", "aria-label": "Zoom" },
      iconButton("minus", "Zoom out", undefined, () => this.zoom(-1)),
      this.#fitButton,
      iconButton("plus", "Zoom in", undefined, () => this.zoom(1)),
    );
    this.element.addEventListener("scroll", () => this.#noteScroll());
    new ResizeObserver(() => this.#scale()).observe(this.element, { box: "border-box" });
  }

  /** The scale follows `largest`, so that within a recording a resize looks like a resize. */
  setSize(current: Size, largest: Size): void {
    this.#sizes = { current, largest };
    this.#grid.style.width = `${current.columns * CELL_WIDTH}px`;
    this.#scale();
  }

  zoom(direction: 1 | -1): void {
    const now = this.#cellWidth;
    const next =
      direction > 0 ? STEPS.find((step) => step > now) : STEPS.findLast((step) => step < now);
    this.#zoom = next ?? now;
    this.#scale();
  }

  /** Shows the whole screen, however small that makes it, or goes back to a legible size. */
  toggleFit(): void {
    this.#zoom = this.#zoom === "fit" ? "legible" : "fit";
    this.#scale();
  }

  /** Where cells are in the browser's window. */
  boxOf({ row, column, columns }: MarkedCells): DOMRect {
    const { left, top } = this.#grid.getBoundingClientRect();
    const width = this.#cellWidth;
    const height = (width * CELL_HEIGHT) / CELL_WIDTH;
    return new DOMRect(left + column * width, top + row * height, columns * width, height);
  }

  /** Keeps a row in view, unless the reader has scrolled away from the one before. */
  follow(row: number): void {
    this.#followed = row;
    this.#keepFollowing();
  }

  // Not scrollIntoView, which would also scroll a page that embeds this one.
  reveal(cells: MarkedCells): void {
    this.element.scrollBy(this.#distanceTo(cells, 2 * this.#cellWidth));
    this.#noteScroll();
  }

  /** Shows as much from the top as these cells allow, and keeps them in view in place of the cursor. */
  lookAt(cells: MarkedCells): void {
    this.#followed = cells.row;
    this.element.scrollTo(0, 0);
    this.reveal(cells);
  }

  #distanceToFollowed(margin: number): number {
    return this.#distanceTo({ row: this.#followed, column: 0, columns: 1 }, margin).top;
  }

  #noteScroll(): void {
    this.#following = Math.abs(this.#distanceToFollowed(0)) < 1;
  }

  #keepFollowing(): void {
    if (this.#following) this.element.scrollTop += this.#distanceToFollowed(PADDING);
  }

  /** The least scrolling that shows the cells, or as many of the first of them as fit. */
  #distanceTo(cells: MarkedCells, margin: number): { left: number; top: number } {
    const box = this.boxOf(cells);
    const { left, top } = this.element.getBoundingClientRect();
    const least = (from: number, to: number, room: number): number =>
      Math.min(from - margin, Math.max(0, to + margin - room));
    return {
      left: least(box.left - left, box.right - left, this.element.clientWidth),
      top: least(box.top - top, box.bottom - top, this.element.clientHeight),
    };
  }

  #fittingCellWidth({ columns, rows }: Size): number {
    const { width, height } = pictureSize(columns, rows);
    const margin = 2 * Number.parseFloat(getComputedStyle(this.element).paddingTop);
    const scale = Math.min(
      (this.element.offsetWidth - margin) / width,
      (this.element.offsetHeight - margin) / height,
    );
    return Math.min(LARGEST_FIT, scale * CELL_WIDTH);
  }

  #scale(): void {
    if (!this.#sizes) return;
    const { element } = this;
    const fitting = this.#fittingCellWidth(this.#sizes.largest);
    const legible = Math.max(LEGIBLE, Math.floor(fitting));
    // Below the legible size, every part of a pixel counts.
    const presets = { legible, fit: Math.max(0.1, Math.min(fitting, legible)) };
    const cellWidth = typeof this.#zoom === "number" ? this.#zoom : presets[this.#zoom];
    const growth = cellWidth / this.#cellWidth;
    const corner = { left: element.scrollLeft * growth, top: element.scrollTop * growth };
    this.#cellWidth = cellWidth;

    const scale = cellWidth / CELL_WIDTH;
    const { width, height } = pictureSize(this.#sizes.current.columns, this.#sizes.current.rows);
    const inset = Math.round(PADDING * scale);
    this.window.style.width = `${Math.floor(width * scale)}px`;
    this.window.style.height = `${Math.floor(height * scale)}px`;
    this.#grid.style.transform = `translate(${inset}px, ${inset}px) scale(${scale})`;
    this.#grid.classList.toggle("smooth", Number.isInteger(devicePixelRatio) || scale < 1);
    this.#fitButton.setAttribute("aria-pressed", `${this.#zoom === "fit"}`);
    if (growth !== 1) element.scrollTo(corner);
    this.#keepFollowing();
    this.#onScale();
  }
}
