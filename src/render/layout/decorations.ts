import { BASELINE, CELL_WIDTH } from "./metrics.js";
import { rectangle, type Shape, solid } from "./shape.js";

const UNDERLINE = BASELINE + 2;

export function overline(x: number, width: number): Shape {
  return solid(rectangle(x, 0, width, 1));
}

export function strikethrough(x: number, width: number): Shape {
  return solid(rectangle(x, BASELINE - 5, width, 1));
}

/** `style` is as in `Cell.underline`. Patterns repeat in each cell, so that runs join up. */
export function underline(style: number, x: number, width: number): Shape {
  const cells = width / CELL_WIDTH;
  const repeated = (period: number, size: number): Shape => {
    let path = "";
    for (let at = 0; at < width; at += period) path += rectangle(x + at + 1, UNDERLINE, size, 1);
    return solid(path);
  };
  switch (style) {
    case 2:
      return solid(rectangle(x, UNDERLINE - 1, width, 1) + rectangle(x, UNDERLINE + 1, width, 1));
    case 3: {
      const wave = `q${CELL_WIDTH / 4} -3 ${CELL_WIDTH / 2} 0t${CELL_WIDTH / 2} 0`;
      return { ink: "line", path: `M${x} ${UNDERLINE}${wave.repeat(cells)}` };
    }
    case 4:
      return repeated(3, 1);
    case 5:
      return repeated(CELL_WIDTH, 6);
    default:
      return solid(rectangle(x, UNDERLINE, width, 1));
  }
}
