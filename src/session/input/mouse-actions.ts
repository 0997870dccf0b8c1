import { types } from "node:util";
import { MODE, type Modifier, type MouseAction } from "../../emulator/index.js";
import { checkOptionNames, checkWholeNumber, quote } from "../../model/index.js";
import { targetCondition } from "../conditions.js";
import { describePosition, isPosition } from "../expectations.js";
import { sessionError } from "../report.js";
import type { SessionState } from "../state.js";
import { linksOf, locate, type MouseTarget, type Target } from "../targets.js";
import { waitUntil } from "../wait.js";
import type { Inputs } from "./inputs.js";
import { warnOfShiftClick } from "./shift-capture.js";

export interface HoverOptions {
  modifiers?: readonly Modifier[];
}

export interface DragOptions {
  button?: "left" | "middle" | "right";
  modifiers?: readonly Modifier[];
}

export interface ClickOptions extends DragOptions {
  /** 2 for a double click. */
  count?: number;
}

export interface ScrollOptions {
  /** Notches of the wheel. The default is 1. */
  count?: number;
  /** Where the pointer is. The default is the middle of the screen. */
  at?: MouseTarget;
  modifiers?: readonly Modifier[];
}

export type ScrollDirection = "up" | "down" | "left" | "right";

const MAX_COUNT = 10_000;
const ANY_MOTION = 1003;

export class MouseActions {
  readonly #state: SessionState;
  readonly #inputs: Inputs;

  constructor(state: SessionState, inputs: Inputs) {
    this.#state = state;
    this.#inputs = inputs;
  }

  async click(target: Target, options: ClickOptions): Promise<void> {
    checkOptionNames("click", options, ["button", "modifiers", "count"]);
    const { button = "left", modifiers, count = 1 } = options;
    checkWholeNumber("count", count, 1, MAX_COUNT);
    await this.#prepare("click", target);
    const at = locate(this.#state, "click", target);
    for (let click = 0; click < count; click++) {
      await this.#send({ action: "press", button, modifiers, ...at });
      await this.#send({ action: "release", button, modifiers, ...at });
    }
  }

  async hover(target: Target, options: HoverOptions): Promise<void> {
    checkOptionNames("hover", options, ["modifiers"]);
    await this.#prepare("hover", target, () => true);
    const at = locate(this.#state, "hover over", target);
    if (!this.#state.emulator.mode(ANY_MOTION)) {
      throw this.#refusal("Cannot hover: the program has not asked for mouse movement (mode 1003)");
    }
    await this.#send({ action: "move", modifiers: options.modifiers, ...at });
  }

  async drag(from: Target, to: Target, options: DragOptions): Promise<void> {
    checkOptionNames("drag", options, ["button", "modifiers"]);
    const { button = "left", modifiers } = options;
    await this.#waitFor(to);
    await this.#prepare("drag", from);
    const start = locate(this.#state, "drag from", from);
    const end = locate(this.#state, "drag to", to);
    await this.#send({ action: "press", button, modifiers, ...start });
    const steps = Math.max(Math.abs(end.row - start.row), Math.abs(end.column - start.column));
    for (let step = 1; step <= steps; step++) {
      const row = Math.round(start.row + ((end.row - start.row) * step) / steps);
      const column = Math.round(start.column + ((end.column - start.column) * step) / steps);
      await this.#send({ action: "move", button, modifiers, row, column });
    }
    await this.#send({ action: "release", button, modifiers, ...end });
  }

  async scroll(
    direction: ScrollDirection,
    options: Omit<ScrollOptions, "at"> & { at?: Target },
  ): Promise<void> {
    if (!["up", "down", "left", "right"].includes(direction)) {
      throw new TypeError(
        `Scroll "up", "down", "left" or "right", not ${quote(String(direction))}`,
      );
    }
    checkOptionNames("scroll", options, ["count", "at", "modifiers"]);
    const { emulator } = this.#state;
    const {
      count = 1,
      modifiers,
      at = { row: emulator.rows >> 1, column: emulator.columns >> 1 },
    } = options;
    checkWholeNumber("count", count, 1, MAX_COUNT);
    // On the alternate screen, Ghostty turns the wheel into arrow keys for a program with no mouse.
    const asKeys = (): boolean =>
      emulator.modes.mouse === "off" &&
      emulator.modes.alternateScreen &&
      emulator.mode(MODE.alternateScroll) &&
      (direction === "up" || direction === "down");
    await this.#prepare("scroll", at, asKeys);
    const position = locate(this.#state, "scroll at", at);
    for (let notch = 0; notch < count; notch++) {
      if (asKeys()) await this.#inputs.keys([direction]);
      else
        await this.#send({ action: "press", button: `wheel-${direction}`, modifiers, ...position });
    }
  }

  async #waitFor(target: Target): Promise<void> {
    if (isPosition(target)) return;
    if (typeof target !== "string" && !types.isRegExp(target) && !linksOf(target)) {
      throw new TypeError(
        `A mouse target is text, a RegExp, a locator or { row, column }, not ${JSON.stringify(target)}`,
      );
    }
    const state = this.#state;
    await waitUntil(state, targetCondition(state.emulator.screen, target), state.deadline);
  }

  async #prepare(verb: string, target: Target, worksAnyway = () => false): Promise<void> {
    await this.#waitFor(target);
    await this.#inputs.transport.step();
    if (this.#state.emulator.modes.mouse !== "off" || worksAnyway()) return;
    throw this.#refusal(
      `Cannot ${verb}: the program has not turned mouse reporting on (mode 1000, 1002 or 1003)`,
    );
  }

  #refusal(reason: string): Error {
    return sessionError(this.#state, reason);
  }

  #send(action: MouseAction): Promise<void> {
    const { emulator } = this.#state;
    return this.#inputs.send(() => {
      const bytes = emulator.encodeMouse(action);
      warnOfShiftClick(this.#state, action);
      if (bytes.length > 0 || action.action !== "press" || emulator.modes.mouse === "off")
        return bytes;
      throw this.#refusal(
        `Cannot press at ${describePosition(action)}: the program's mouse format cannot name that cell (mode 1006 can)`,
      );
    });
  }
}
