import { CELL_HEIGHT, CELL_WIDTH } from "./metrics.js";
import { rectangle, type Shape, solid } from "./shape.js";

const [NONE, HEAVY, DOUBLE] = [0, 2, 3];
const CENTRE_X = CELL_WIDTH >> 1;
const CENTRE_Y = CELL_HEIGHT >> 1;

/** U+2500 to U+257F, by their Unicode names: the arms up, right, down and left. 1 is light. */
const ARMS = `
  0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220
  0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120
  2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212
  0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212
  2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020
  0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130
  3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001
  1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010`
  .trim()
  .split(/\s+/)
  .map((digits) => [...digits].map(Number));

const DASHED = { "╌╍╎╏": 2, "┄┅┆┇": 3, "┈┉┊┋": 4 };

/** A bar to one edge, from `inset` pixels past the centre, `offset` pixels off the centre line. */
function bar(x: number, side: number, inset: number, offset: number, thickness: number): string {
  const vertical = side % 2 === 0;
  const [centre, length] = vertical ? [CENTRE_Y, CELL_HEIGHT] : [CENTRE_X, CELL_WIDTH];
  const [from, to] = side === 1 || side === 2 ? [centre + inset, length] : [0, centre + 1 - inset];
  return vertical
    ? rectangle(x + CENTRE_X + offset, from, thickness, to - from)
    : rectangle(x + from, CENTRE_Y + offset, to - from, thickness);
}

function arm(x: number, arms: number[], side: number): string {
  const weight = arms[side];
  if (weight === NONE) return "";
  const [before, after] = side % 2 === 0 ? [arms[3], arms[1]] : [arms[0], arms[2]];
  if (weight === DOUBLE) {
    // A rail stops at an inner corner and runs on to an outer one.
    const inset = (near?: number, far?: number): number =>
      near === DOUBLE ? 1 : far === DOUBLE ? -1 : 0;
    return bar(x, side, inset(before, after), -1, 1) + bar(x, side, inset(after, before), 1, 1);
  }
  const endsAtRail = before === DOUBLE && after === DOUBLE && arms[(side + 2) % 4] === NONE;
  const inset = endsAtRail ? 1 : Math.max(before ?? NONE, after ?? NONE) >= HEAVY ? -1 : 0;
  return weight === HEAVY ? bar(x, side, inset, -1, 3) : bar(x, side, inset, 0, 1);
}

function dashes(x: number, [up, right]: number[], count: number): string {
  const thickness = (up || right) === HEAVY ? 3 : 1;
  const length = up ? CELL_HEIGHT : CELL_WIDTH;
  let path = "";
  for (let dash = 0; dash < count; dash++) {
    const from = Math.round((dash * length) / count);
    const size = Math.round(((dash + 1) * length) / count) - from - (up ? 2 : 1);
    path += up
      ? rectangle(x + CENTRE_X - (thickness >> 1), from + 1, thickness, size)
      : rectangle(x + from, CENTRE_Y - (thickness >> 1), size, thickness);
  }
  return path;
}

function roundedCorner(x: number, [up, right]: number[]): string {
  const [centreX, centreY, radius] = [x + CENTRE_X + 0.5, CENTRE_Y + 0.5, CENTRE_X];
  const [dx, dy] = [right ? radius : -radius, up ? -radius : radius];
  return (
    `M${centreX} ${up ? 0 : CELL_HEIGHT}V${centreY + dy}` +
    `Q${centreX} ${centreY} ${centreX + dx} ${centreY}H${right ? x + CELL_WIDTH : x}`
  );
}

/** The shape of a character from U+2500 to U+257F in the cell that starts at `x`. */
export function boxDrawing(character: string, x: number): Shape {
  const arms = ARMS[character.charCodeAt(0) - 0x2500] ?? [];
  if ("╭╮╯╰".includes(character)) return { ink: "line", path: roundedCorner(x, arms) };
  if ("╱╲╳".includes(character)) {
    const rising = character === "╲" ? "" : `M${x} ${CELL_HEIGHT}l${CELL_WIDTH} ${-CELL_HEIGHT}`;
    const falling = character === "╱" ? "" : `M${x} 0l${CELL_WIDTH} ${CELL_HEIGHT}`;
    return { ink: "line", path: rising + falling };
  }
  for (const [characters, count] of Object.entries(DASHED)) {
    if (characters.includes(character)) return solid(dashes(x, arms, count));
  }
  return solid(arms.map((_, side) => arm(x, arms, side)).join(""));
}
