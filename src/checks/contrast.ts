import { contrastRatio, drawnColors } from "../model/contrast.js";
import {
  abbreviate,
  type Cell,
  Color,
  cellsOf,
  currentGrid,
  type Grid,
  type Line,
  quote,
} from "../model/index.js";
import type { Check, Finding } from "./check.js";

/** Borders and faint text need this part of the ratio's distance from 1. */
const GENTLE_SHARE = 0.2;
const WORD = /[\p{L}\p{N}]/u;
/** Blocks, braille, icons and emoji are pictures, whose colours may rightly be alike. */
const PICTURE = /[\s▀-▟■▬⠀-⣿\p{Co}\p{Emoji_Presentation}\u{1fb00}-\u{1fbff}]/u;

interface Stretch {
  ink: Color;
  paper: Color;
  faint: boolean;
  from: number;
  to: number;
  text: string;
}

/** The text of a row, in stretches of one pair of colours. */
function stretchesOf(grid: Grid, row: number): Stretch[] {
  const stretches: Stretch[] = [];
  let last: Cell | undefined;
  for (const [column, cell] of cellsOf(grid.line(row), grid.columns, grid.colors).entries()) {
    if (cell.invisible || PICTURE.test(cell.text)) continue;
    // A program that gives a bracket the same colour twice is using it as padding.
    const isPadding = cell.background && cell.foreground?.hex === cell.background.hex;
    if (isPadding && !WORD.test(cell.text)) continue;
    const open = stretches.at(-1);
    const alike = (["foreground", "background", "inverse", "faint"] as const).every(
      (key) => cell[key] === last?.[key],
    );
    last = cell;
    if (open && alike) {
      open.text += (column > open.to ? " " : "") + cell.text;
      open.to = column + cell.width;
      continue;
    }
    const { text: color, background: paper } = drawnColors(cell, grid.colors);
    const half = (key: "r" | "g" | "b"): number => (color[key] + paper[key]) >> 1;
    const ink = cell.faint ? new Color(half("r"), half("g"), half("b")) : color;
    const { faint, text, width } = cell;
    stretches.push({ ink, paper, faint, text, from: column, to: column + width });
  }
  return stretches;
}

export const contrast: Check<"ratio"> = {
  failsWhen: "text that stays on the screen has too little contrast with its background",
  onByDefault: false,
  settings: {
    // Every colour of Ghostty's palette but white and yellow just has this on a white background.
    ratio: { description: "The least contrast that text may have", default: 1.75, min: 1, max: 21 },
  },
  start({ live, lastInput, report }, { ratio }) {
    const reported = new Set<string>();
    /** Rows that have not changed are the same objects, and are not judged twice. */
    let judged = { colors: "", lines: new WeakSet<Line>() };
    let input: string | null = null;

    const judge = (): void => {
      const grid = currentGrid(live.emulator.screen);
      const colors = JSON.stringify(grid.colors ?? {});
      if (colors !== judged.colors) judged = { colors, lines: new WeakSet() };
      const found = new Map<string, Finding & { marks: Finding["marks"] & unknown[] }>();
      for (const [row, text] of grid.texts.entries()) {
        if (!text || judged.lines.has(grid.line(row))) continue;
        judged.lines.add(grid.line(row));
        for (const { ink, paper, faint, from, to, text } of stretchesOf(grid, row)) {
          const gentle = faint || !WORD.test(text);
          const needed = gentle ? 1 + GENTLE_SHARE * (ratio - 1) : ratio;
          const actual = contrastRatio(ink, paper);
          const pair = `${ink} on ${paper}`;
          if (actual >= needed || reported.has(pair)) continue;
          const figure = Math.floor(actual * 100) / 100;
          const finding = found.get(pair) ?? {
            message: `${quote(abbreviate(text, 40))} is ${pair}, a contrast of ${figure} where ${Number(needed.toFixed(2))} is needed`,
            advice:
              "Use the terminal's default colours, set a background with each colour, or ask for the theme (OSC 11).",
            marks: [],
            input,
          };
          finding.marks.push({ row, from, to });
          found.set(pair, finding);
        }
      }
      for (const [pair, finding] of found) {
        reported.add(pair);
        report(finding);
      }
    };

    // What a program shows when it is given its next input, or at the end, is what stayed.
    return {
      beforeInput() {
        if (live.paintingFor === 0) judge();
        input = lastInput();
      },
      findings() {
        judge();
        return [];
      },
    };
  },
};
