import { abbreviate, quote } from "../model/index.js";
import type { InputAction } from "../session/index.js";

/** One thing that the monkey does, in the shape of the YAML step that does it. */
export type MonkeyStep =
  | { press: string }
  | { type: string }
  | { paste: string }
  | { resize: string }
  | { click: { row: number; column: number } }
  | { scroll: "up" | "down" }
  | { theme: "dark" | "light" };

export function sizeOf(size: string): { columns: number; rows: number } {
  const [columns = 0, rows = 0] = size.split("x").map(Number);
  return { columns, rows };
}

/** The text that it types or pastes. */
export const textOf = (step: MonkeyStep): string | undefined =>
  "type" in step ? step.type : "paste" in step ? step.paste : undefined;

export const isKey = (step: MonkeyStep | undefined, ...keys: string[]): boolean =>
  !!step && "press" in step && keys.includes(step.press);

/** Whether the program gets it as something to read, whatever modes it has set. */
export const sendsBytes = (step: MonkeyStep): boolean => !("resize" in step || "theme" in step);

/** @internal */
export function actionOf(step: MonkeyStep): InputAction {
  if ("press" in step) return { type: "press", keys: [step.press] };
  if ("type" in step) return { type: "type", text: step.type };
  if ("paste" in step) return { type: "paste", text: step.paste };
  if ("resize" in step) return { type: "resize", ...sizeOf(step.resize) };
  if ("click" in step) return { type: "click", target: step.click };
  if ("scroll" in step) return { type: "scroll", direction: step.scroll };
  return { type: "setTheme", theme: step.theme };
}

export function describeStep(step: MonkeyStep): string {
  const [[verb, value] = []] = Object.entries(step);
  if ("click" in step) return `click row ${step.click.row} column ${step.click.column}`;
  const text = textOf(step);
  if (text === undefined) return `${verb} ${value}`;
  const shown = abbreviate(text, 20);
  return `${verb} ${quote(shown)}${shown === text ? "" : ` (${[...text].length} characters)`}`;
}
