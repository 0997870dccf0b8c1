import { checkOptional, isRecord, wrongArgument } from "../model/arguments.js";
import { checkOptionNames } from "../model/index.js";
import type { ThemeSource } from "../theme/index.js";

/** How a picture looks, in any format. */
export interface PictureOptions {
  /** Stands in for the terminal's own theme. */
  theme?: ThemeSource;
  /** The path of a font file, or the name of a font family. */
  font?: string;
  /** Draws a window around the screen. */
  window?: boolean;
  /** The default is the title that the program set. */
  title?: string;
}

export interface RasterOptions extends PictureOptions {
  /** 1 to 4. At 1 a cell is 9 by 18 pixels. The default is 1 for a GIF, and otherwise 2. */
  scale?: number;
  /** Is told of characters that no font has. The default is `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

export interface MotionOptions {
  /** Shortens longer pauses to this many milliseconds. The default is the recording's own limit. */
  idleLimit?: number;
  /** Shows the keys as they are pressed. The recording must hold its input. */
  keys?: boolean;
  /** @internal */
  onProgress?: (done: number, total: number) => void;
}

/** `other` is checked where it is used. */
type Kinds = Record<string, "string" | "number" | "boolean" | "function" | "other">;

export const PICTURE: Kinds = {
  theme: "other",
  font: "string",
  window: "boolean",
  title: "string",
};
export const RASTER: Kinds = { ...PICTURE, scale: "number", onWarning: "function" };
export const MOTION: Kinds = { idleLimit: "number", keys: "boolean", onProgress: "function" };

/** Refuses options that are not an object, or have a name or a type that `kinds` does not. */
export function checkOptions(caller: string, options: object, kinds: Kinds): void {
  if (!isRecord(options)) {
    const names = Object.keys(kinds).filter((name) => name !== "onProgress");
    throw wrongArgument(`${caller}'s options`, `an object of ${names.join(", ")}`, options);
  }
  checkOptionNames(caller, options, Object.keys(kinds));
  for (const [name, kind] of Object.entries(kinds)) {
    if (kind !== "other") checkOptional(`${caller}'s ${name}`, options[name], kind);
  }
}
