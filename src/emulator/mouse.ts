import type { MouseInput } from "../ghostty/index.js";
import { didYouMean, type Position, quote } from "../model/index.js";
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

export function mouseInput({
  action,
  button,
  modifiers = [],
  row,
  column,
}: MouseAction): MouseInput {
  return {
    action: lookUp("action", ACTIONS, action),
    button: button === undefined ? null : lookUp("button", BUTTONS, button),
    modifiers: parseModifiers(modifiers, modifiers.join("+")),
    row,
    column,
  };
}
