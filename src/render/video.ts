import { quote } from "../model/index.js";
import { planAnimation, TICK } from "./animation.js";
import type { Film } from "./film.js";
import { checkOptions, MOTION, type MotionOptions, RASTER, type RasterOptions } from "./options.js";
import { canvasFor } from "./raster/canvas.js";

export interface VideoOptions extends RasterOptions, MotionOptions {
  /** The default is "mp4". */
  format?: "mp4" | "webm";
}

/** A pause costs a video as much as anything else, so one that is all pause would never finish. */
const MAX_MINUTES = 60;

/** The bytes of a video at 25 frames a second, encoded by the `ffmpeg` on PATH. */
export async function renderVideo(film: Film, options: VideoOptions = {}): Promise<Uint8Array> {
  checkOptions("renderVideo", options, { ...RASTER, ...MOTION, format: "string" });
  const { format = "mp4" } = options;
  if (format !== "mp4" && format !== "webm") {
    throw new TypeError(`renderVideo's format must be "mp4" or "webm", not ${quote(format)}`);
  }
  const animation = planAnimation("renderVideo", film, { ...options, square: true });
  const { width, height, scale } = canvasFor(animation.surround, options.scale ?? 2);
  const minutes = Math.ceil(animation.duration / 6000);
  if (minutes > MAX_MINUTES) {
    throw new RangeError(
      `The video would last ${minutes} minutes, over the limit of ${MAX_MINUTES}. Set an idle limit.`,
    );
  }
  const [{ paintShots }, { encodeVideo }] = await Promise.all([
    import("./raster/frame-painter.js"),
    import("./raster/ffmpeg.js"),
  ]);
  async function* frames(): AsyncGenerator<Uint8Array> {
    let ticks = 0;
    for await (const { pixels, shot } of paintShots(animation, { ...options, scale })) {
      // A copy, since the pipe may still hold it when the next one is painted.
      const bytes = new Uint8Array(pixels.slice().buffer);
      for (; ticks < Math.round((shot.start + shot.delay) / TICK); ticks++) {
        yield bytes;
        animation.report((ticks * TICK) / animation.duration);
      }
    }
  }
  const video = { format, width: width * scale, height: height * scale, rate: 100 / TICK };
  return encodeVideo(frames(), video);
}
