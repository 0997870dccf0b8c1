import { checkOptionNames } from "../model/index.js";
import { type Film, readFilm } from "./film.js";
import { canvasFor } from "./raster/canvas.js";
import { type Frame, largestSize } from "./timeline.js";

export interface GifOptions {
  /** 1 to 4. At 1, the default, a cell is 9 by 18 pixels. */
  scale?: number;
  /** Shortens every longer pause to this many milliseconds. The default is to keep them. */
  idleLimit?: number;
  /** @internal */
  onProgress?: (done: number, total: number) => void;
}

// Centiseconds, the unit of GIF. Browsers slow down a frame that is shorter than two.
const TICK = 4;
/** Milliseconds. Frames that are closer than this are merged. */
export const MIN_IDLE_LIMIT = TICK * 10;
const FINAL_PAUSE = 200;
const MAX_FRAMES = 20_000;

/** The last frame of each tick, and for how long it shows. */
function schedule(frames: Frame[], idleLimit: number): { frame: Frame; delay: number }[] {
  const shown: { frame: Frame; start: number }[] = [];
  let elapsed = 0;
  frames.forEach((frame, index) => {
    elapsed += Math.min(idleLimit, frame.time - (frames[index - 1] ?? frame).time);
    const start = Math.round(elapsed / 10);
    const last = shown.at(-1);
    if (last && start - last.start < TICK) last.frame = frame;
    else shown.push({ frame, start });
  });
  return shown.map(({ frame, start }, index) => ({
    frame,
    delay: (shown[index + 1]?.start ?? start + FINAL_PAUSE) - start,
  }));
}

/** The bytes of a looping GIF, as large as the largest frame. */
export async function renderGif(film: Film, options: GifOptions = {}): Promise<Uint8Array> {
  checkOptionNames("renderGif", options, ["scale", "idleLimit", "onProgress"]);
  const { scale = 1, idleLimit = Number.POSITIVE_INFINITY, onProgress } = options;
  if (typeof idleLimit !== "number" || !(idleLimit >= MIN_IDLE_LIMIT)) {
    throw new RangeError(
      `idleLimit must be at least ${MIN_IDLE_LIMIT} milliseconds, not ${idleLimit}`,
    );
  }
  const { timeline } = readFilm("renderGif", film);
  const { columns, rows } = largestSize(timeline);
  const canvas = canvasFor(columns, rows, scale);
  const plan = schedule(timeline.frames, idleLimit);
  if (plan.length > MAX_FRAMES) {
    throw new RangeError(
      `The GIF would have ${plan.length} frames, over the limit of ${MAX_FRAMES}. Use HTML.`,
    );
  }

  const [{ Rasteriser }, { FramePainter }, { GifEncoder }] = await Promise.all([
    import("./raster/rasteriser.js"),
    import("./raster/frame-painter.js"),
    import("./raster/gif-encoder.js"),
  ]);
  const painter = new FramePainter(await Rasteriser.create(), timeline.lines, canvas);
  const encoder = new GifEncoder(canvas.width * scale, canvas.height * scale);
  const pixels = new Uint32Array(canvas.width * canvas.height * scale ** 2);
  plan.forEach(({ frame, delay }, index) => {
    painter.paint(frame, pixels);
    encoder.add(pixels, delay);
    onProgress?.(index + 1, plan.length);
  });
  return encoder.finish();
}
