import { boxDrawing } from "./box-drawing.js";
import { CELL_HEIGHT as H, CELL_WIDTH as W } from "./metrics.js";
import { rectangle, type Shape, solid } from "./shape.js";

/** U+2596 to U+259F. The bits are the quadrants in reading order. */
const QUADRANTS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];
/** The column and row of each Braille dot, in bit order. */
const BRAILLE_DOTS = ["00", "01", "02", "10", "11", "12", "03", "13"];

/** A part of the cell, with its edges given as fractions. */
function part(x: number, left: number, top: number, right: number, bottom: number): string {
  const [x0, y0] = [Math.round(left * W), Math.round(top * H)];
  return rectangle(x + x0, y0, Math.round(right * W) - x0, Math.round(bottom * H) - y0);
}

/** The cell as two columns of tiles, of which `bits` picks some. */
function mosaic(x: number, bits: number, rows: number): Shape {
  let path = "";
  for (let tile = 0; tile < rows * 2; tile++) {
    const [column, row] = [tile & 1, tile >> 1];
    if (!(bits & (1 << tile))) continue;
    path += part(x, column / 2, row / rows, (column + 1) / 2, (row + 1) / rows);
  }
  return solid(path);
}

function block(code: number, x: number): Shape {
  if (code === 0x2580) return solid(part(x, 0, 0, 1, 1 / 2));
  if (code <= 0x2588) return solid(part(x, 0, (0x2588 - code) / 8, 1, 1));
  if (code <= 0x258f) return solid(part(x, 0, 0, (0x2590 - code) / 8, 1));
  if (code === 0x2590) return solid(part(x, 1 / 2, 0, 1, 1));
  if (code <= 0x2593) return { ...solid(part(x, 0, 0, 1, 1)), shade: (code - 0x2590) / 4 };
  if (code === 0x2594) return solid(part(x, 0, 0, 1, 1 / 8));
  if (code === 0x2595) return solid(part(x, 7 / 8, 0, 1, 1));
  return mosaic(x, QUADRANTS[code - 0x2596] ?? 0, 2);
}

function sextant(code: number, x: number): Shape {
  // Unicode leaves out the two patterns that are half blocks.
  let bits = code - 0x1fb00 + 1;
  if (bits >= 0b010101) bits++;
  if (bits >= 0b101010) bits++;
  return mosaic(x, bits, 3);
}

function braille(code: number, x: number): Shape {
  const dots = BRAILLE_DOTS.filter((_, bit) => code & (1 << bit)).map(([column, row]) =>
    rectangle(x + 1 + 5 * Number(column), 1 + Math.round(4.5 * Number(row)), 2, 2),
  );
  return solid(dots.join(""));
}

/** U+E0B0 to U+E0B7: arrows and then half circles, pointing right and left, filled and hollow. */
function powerline(code: number, x: number): Shape {
  const [hollow, left, round] = [code & 1, code & 2, code & 4];
  const [start, reach] = left ? [x + W, -W] : [x, W];
  const outline = round
    ? `a${W} ${H / 2} 0 0 ${left ? 0 : 1} 0 ${H}`
    : `l${reach} ${H / 2}l${-reach} ${H / 2}`;
  return { ink: hollow ? "line" : "smooth", path: `M${start} 0${outline}` };
}

/** Characters that must meet their neighbours are drawn, since no font fits every cell. */
export function cellShape(text: string, x: number): Shape | null {
  const code = text.codePointAt(0) ?? 0;
  if (code < 0x2500 || text.length !== (code > 0xffff ? 2 : 1)) return null;
  if (code <= 0x257f) return boxDrawing(text, x);
  if (code <= 0x259f) return block(code, x);
  if (code >= 0x2800 && code <= 0x28ff) return braille(code, x);
  if (code >= 0xe0b0 && code <= 0xe0b7) return powerline(code, x);
  if (code >= 0x1fb00 && code <= 0x1fb3b) return sextant(code, x);
  return null;
}
