import { type Cell, cellsOf } from "../model/cell.js";
import { attributesOf } from "../model/cell-attributes.js";
import { escapeControls } from "../model/escape.js";
import type { Position } from "../model/index.js";
import { html } from "./dom.js";
import type { ScreenView } from "./screen-view.js";

const GAP = 16;
const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const within = (value: number, count: number): number => Math.max(0, Math.min(value, count - 1));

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

/** A tooltip with the attributes of a cell: the one under the mouse, tapped, or walked to. */
export class Inspector {
  readonly element = html("div", { class: "inspector", role: "tooltip", hidden: "" });
  readonly #screen: ScreenView;
  #mouse: PointerEvent | null = null;
  /** The cell that a tap or the keys chose. It stays until it is dismissed. */
  #chosen: Position | null = null;

  constructor(screen: ScreenView) {
    this.#screen = screen;
    this.element.setAttribute("aria-live", "polite");
    const { grid } = screen;
    grid.tabIndex = 0;
    for (const type of ["pointermove", "pointerdown", "pointerleave"] as const) {
      grid.addEventListener(type, (event) => {
        if (event.pointerType === "touch") return;
        this.#mouse = type === "pointerleave" ? null : event;
        this.#choose(type === "pointerdown" ? null : this.#chosen);
      });
    }
    // A finger that scrolls or selects ends in a pointercancel instead.
    addEventListener("pointerup", (event) => event.pointerType === "touch" && this.#tap(event));
    grid.addEventListener("keydown", (event) => this.#walk(event));
    grid.addEventListener("keyup", ({ key, target }) => {
      if (key === "Tab" && target === grid) this.start();
    });
    grid.addEventListener("blur", () => this.#choose(null));
    addEventListener("scroll", () => this.#draw(), { capture: true });
    screen.onDraw(() => this.#draw());
  }

  /** Gives the arrow keys to the inspector, starting at the cursor. */
  start(): void {
    this.#screen.grid.focus({ preventScroll: true });
    this.#goTo(this.#chosen ?? this.#screen.shown?.cursor ?? { row: 0, column: 0 });
  }

  #tap(event: PointerEvent): void {
    const onScreen = this.#screen.grid.contains(event.target as Node);
    const place = onScreen ? this.#placeOf(event) : null;
    const again = place?.row === this.#chosen?.row && place?.column === this.#chosen?.column;
    this.#choose(again ? null : place);
  }

  #walk(event: KeyboardEvent): void {
    const from = this.#chosen && this.#cellAt(this.#chosen);
    const move = MOVES[event.key];
    if (!from || event.altKey || event.metaKey || !(move || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!move) {
      this.#choose(null);
      return;
    }
    const [rows, columns] = move;
    const column = from.column + columns * (columns > 0 ? from.columns : 1);
    this.#goTo({ row: from.row + rows, column });
  }

  #goTo(place: Position): void {
    const found = this.#cellAt(place);
    if (!found) return;
    this.#screen.viewport.reveal(found);
    this.#choose(found);
  }

  #choose(place: Position | null): void {
    this.#chosen = place;
    this.#draw();
  }

  #placeOf({ clientX, clientY }: PointerEvent): Position | null {
    const { grid, shown } = this.#screen;
    const box = grid.getBoundingClientRect();
    const down = (clientY - box.top) / box.height;
    const across = (clientX - box.left) / box.width;
    if (!shown || Math.min(down, across) < 0 || Math.max(down, across) >= 1) return null;
    return { row: Math.floor(down * shown.rows), column: Math.floor(across * shown.columns) };
  }

  /** The nearest cell of the screen, and for a wide character its first half. */
  #cellAt(place: Position): (Position & { columns: number; cell: Cell }) | null {
    const { shown } = this.#screen;
    if (!shown || this.#screen.composite) return null;
    const row = within(place.row, shown.rows);
    const cells = cellsOf(shown.line(row), shown.columns, shown.colors);
    let column = within(place.column, shown.columns);
    if (cells[column]?.width === 0 && column > 0) column--;
    const cell = cells[column];
    return cell ? { row, column, columns: Math.max(1, cell.width), cell } : null;
  }

  #draw(): void {
    const tooltip = this.element;
    // With a button down, text is being selected.
    const hovered = this.#mouse?.buttons === 0 ? this.#placeOf(this.#mouse) : null;
    const place = this.#chosen ?? hovered;
    const found = place && this.#cellAt(place);
    this.#screen.highlight("inspected", found && this.#chosen ? [found] : []);
    tooltip.hidden = !found;
    if (!found) return;
    const heading = html("strong", {}, `row ${found.row}, column ${found.column}`);
    const facts = describe(found.cell);
    // A screen reader would repeat the same words at every frame.
    if (tooltip.textContent !== heading.textContent + facts.textContent) {
      tooltip.replaceChildren(heading, facts);
    }
    const box = this.#screen.viewport.boxOf(found);
    const beside = (from: number, to: number, size: number, limit: number): string => {
      const start = to + GAP + size <= limit ? to + GAP : from - GAP - size;
      return `${Math.max(0, Math.min(start, limit - size))}px`;
    };
    tooltip.style.left = beside(box.left, box.right, tooltip.offsetWidth, innerWidth);
    tooltip.style.top = beside(box.top, box.bottom, tooltip.offsetHeight, innerHeight);
  }
}
