import { checkOptionNames } from "../model/index.js";
import { screenMarkup } from "./markup.js";
import { canvasFor } from "./raster/canvas.js";
import { type Still, stillGrid } from "./source.js";

export interface PngOptions {
  /** 1 to 4. At 1 a cell is 9 by 18 pixels. The default is 2. */
  scale?: number;
}

/** The bytes of a PNG file. */
export async function renderPng(still: Still, options: PngOptions = {}): Promise<Uint8Array> {
  checkOptionNames("renderPng", options, ["scale"]);
  const grid = stillGrid("renderPng", still);
  const canvas = canvasFor(grid.columns, grid.rows, options.scale ?? 2);
  const { Rasteriser } = await import("./raster/rasteriser.js");
  const rasteriser = await Rasteriser.create();
  const markup = screenMarkup(grid, (row) => rasteriser.text(row));
  return rasteriser.png(markup, canvas);
}
