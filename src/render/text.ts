import { escapeControls } from "../model/index.js";
import { type Still, stillGrid } from "./still.js";

/** The visible rows, each ended by a newline, without the blank rows at the bottom. */
export function renderText(still: Still): string {
  const { texts } = stillGrid("renderText", still);
  const rows = texts.slice(0, texts.findLastIndex((text) => text !== "") + 1);
  return rows.map((text) => `${escapeControls(text)}\n`).join("");
}
