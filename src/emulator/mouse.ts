import type { MouseInput } from "../ghostty/index.js";
import { didYouMean, isRecord, type Position, quote, wrongArgument } from "../model/index.js";
import { parseModifiers } from "./keys.js";

const BUTTONS = {
  left: "LEFT",
  middle: "MIDDLE",
  right: "RIGHT",
  "wheel-up": "FOUR",
  "wheel-down": "FIVE",
  "wheel-left": "SIX",
  "wheel-right": "SEVEN",
} as const;

const ACTIONS = { press: "PRESS", release: "RELEASE", move: "MOTION" } as const;

const FIELDS = ["action", "button", "modifiers", "row", "column"];

export type MouseButton = keyof typeof BUTTONS;
export type Modifier = "Ctrl" | "Alt" | "Shift" | "Super";

export interface MouseAction extends Position {
  action: keyof typeof ACTIONS;
  /** Absent for a move with no button held. */
  button?: MouseButton;
  modifiers?: readonly Modifier[];
}

function lookUp<Table extends object>(
  kind: string,
  table: Table,
  name: keyof Table & string,
): Table[keyof Table] {
  if (Object.hasOwn(table, name)) return table[name];
  const names = Object.keys(table);
  const hint = didYouMean(String(name), names) || ` Choose from ${names.join(", ")}.`;
  throw new TypeError(`Unknown mouse ${kind} ${quote(String(name))}.${hint}`);
}

export function mouseInput(given: MouseAction): MouseInput {
  const example = '{ action: "press", button: "left", row: 0, column: 0 }';
  if (!isRecord(given))
    throw wrongArgument("A mouse action", `an object such as ${example}`, given);
  // Other fields may come along from an event or a position, so only a misspelling is refused.
  const absent = ["button", "modifiers"].filter((name) => !(name in given));
  for (const name of Object.keys(given).filter((key) => !FIELDS.includes(key))) {
    const hint = didYouMean(name, absent);
    if (hint) throw new TypeError(`A mouse action has no field ${quote(name)}.${hint}`);
  }
  const { action, button, modifiers = [], row, column } = given;
  if (!Array.isArray(modifiers) || modifiers.some((name) => typeof name !== "string")) {
    throw wrongArgument("modifiers", 'an array such as ["Ctrl"]', modifiers);
  }
  return {
    action: lookUp("action", ACTIONS, action),
    button: button === undefined ? null : lookUp("button", BUTTONS, button),
    modifiers: parseModifiers(modifiers, modifiers.join("+")),
    row,
    column,
  };
}
