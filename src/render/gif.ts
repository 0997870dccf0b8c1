import { planAnimation } from "./animation.js";
import type { Film } from "./film.js";
import { checkOptions, MOTION, type MotionOptions, RASTER, type RasterOptions } from "./options.js";
import { canvasFor } from "./raster/canvas.js";

export interface GifOptions extends RasterOptions, MotionOptions {}

/** The bytes of a looping GIF, as large as the largest frame. */
export async function renderGif(film: Film, options: GifOptions = {}): Promise<Uint8Array> {
  checkOptions("renderGif", options, { ...RASTER, ...MOTION });
  const animation = planAnimation("renderGif", film, options);
  const { width, height, scale } = canvasFor(animation.surround, options.scale ?? 1);
  const [{ paintShots }, { GifEncoder }] = await Promise.all([
    import("./raster/frame-painter.js"),
    import("./raster/gif-encoder.js"),
  ]);
  const encoder = new GifEncoder(width * scale, height * scale);
  for await (const { pixels, shot } of paintShots(animation, { ...options, scale })) {
    encoder.add(pixels, shot.delay);
    animation.report((shot.start + shot.delay) / animation.duration);
  }
  return encoder.finish();
}
