import { Emulator, Screen } from "../../index.js";

/** The screen after these lines were printed, with the cursor hidden unless they show it. */
export function screenOf(lines, settings) {
  using emulator = new Emulator({ columns: 80, rows: lines.length + 1, ...settings });
  emulator.write(`\x1b[?25l${lines.join("\r\n")}`);
  return Screen.from(emulator.snapshot());
}

export const textsOf = (locator) => locator.all().map((match) => match.text().trim());
export const styled = (codes, text) => `\x1b[${codes}m${text}\x1b[0m`;
