import { readFilm } from "./film.js";
import type { PictureOptions } from "./options.js";
import { layoutFrameRow, rowsMarkup, type TextMarkup } from "./row-markup.js";
import { checkStill, type Still } from "./still.js";
import { Surround } from "./surround.js";
import type { Frame } from "./timeline.js";

export interface StillPicture {
  surround: Surround;
  title: string | undefined;
  markup(textOf: TextMarkup): string;
}

/** Reads the still at once, since a live screen may change while a renderer loads. */
export function stillPicture(caller: string, still: Still, options: PictureOptions): StillPicture {
  checkStill(caller, still);
  const { timeline } = readFilm(caller, still, { theme: options.theme });
  const frame = timeline.frames[0] as Frame;
  const { stage } = frame;
  const surround = new Surround(stage, options);
  const rows = frame.rows.map((_, row) => layoutFrameRow(timeline, frame, row));
  return {
    surround,
    title: options.title ?? stage.title,
    markup: (textOf) =>
      `${surround.backdrop(stage.colors)}${surround.title(stage, textOf)}\n` +
      rowsMarkup(rows, surround.top, textOf),
  };
}
