import { checkWholeNumber } from "../../model/index.js";

export interface Canvas {
  /** Before scaling. */
  width: number;
  height: number;
  scale: number;
}

const MAX_SCALE = 4;
const MAX_PIXELS = 32_000_000;

export function canvasFor({ width, height }: Omit<Canvas, "scale">, scale: number): Canvas {
  checkWholeNumber("scale", scale, 1, MAX_SCALE);
  if (width * height * scale ** 2 > MAX_PIXELS) {
    throw new RangeError(
      `At scale ${scale} the picture is ${width * scale}x${height * scale} pixels, ` +
        `over the limit of ${MAX_PIXELS / 1e6} million. Use ${scale > 1 ? "a smaller scale or " : ""}SVG.`,
    );
  }
  return { width, height, scale };
}
