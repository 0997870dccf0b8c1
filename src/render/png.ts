import { checkOptions, RASTER, type RasterOptions } from "./options.js";
import { canvasFor } from "./raster/canvas.js";
import type { Still } from "./still.js";
import { stillPicture } from "./still-picture.js";

export interface PngOptions extends RasterOptions {}

/** The bytes of a PNG file. */
export async function renderPng(still: Still, options: PngOptions = {}): Promise<Uint8Array> {
  checkOptions("renderPng", options, RASTER);
  const { surround, markup } = stillPicture("renderPng", still, options);
  const canvas = canvasFor(surround, options.scale ?? 2);
  const { Rasteriser } = await import("./raster/rasteriser.js");
  const rasteriser = await Rasteriser.create(options.font);
  const png = rasteriser.png(markup(rasteriser.textOf), canvas);
  rasteriser.warn(options.onWarning);
  return png;
}
