import { currentGrid, runsOf, runText, type Screen, styleOf } from "../model/index.js";

/** What changes by itself, or only with the size: numbers, spinners, bars, borders and gaps. */
const VOLATILE = /[\d\s.,:%|/\\─-▟⠀-⣿◐-◓-]+/gu;

function hash(text: string, start = 0): number {
  let sum = start;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum;
}

/** What tells a screen from others, as numbers, so that a long run keeps little. */
export interface View {
  /** Its text, and which of it has a background, since that is how a selection shows. */
  id: number;
  /** Each of its lines, but for the one that is being typed on. */
  lines: number[];
}

export function viewOf(screen: Screen): View {
  const grid = currentGrid(screen);
  const typedRow = screen.cursor?.row;
  const lines: number[] = [];
  let id = 1;
  for (const [row, text] of grid.texts.entries()) {
    const steady = text.replace(VOLATILE, "");
    if (!steady) continue;
    const line = hash(steady);
    if (row !== typedRow) lines.push(line);
    id = Math.imul(id, 31) ^ line;
    for (const run of runsOf(grid.line(row).content)) {
      const style = styleOf(run);
      if (style?.bg === undefined && !style?.v) continue;
      const words = runText(run).replace(VOLATILE, "");
      if (words) id = hash(`${words}${style.bg}${style.v}`, id);
    }
  }
  return { id, lines };
}
