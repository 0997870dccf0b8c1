import { GifReader } from "omggif";
import { Recording } from "../recording/index.js";
import { Pixels } from "./pixels.support.js";

/** An asciicast of `[seconds, code, data]` events, with the cursor hidden from its first output. */
export function castText(events, header = {}) {
  const first = events.find(([, code]) => code === "o");
  const hidden = events.map((event) =>
    event === first ? event.with(2, `\x1b[?25l${event[2]}`) : event,
  );
  const lines = [{ version: 2, width: 30, height: 4, ...header }, ...hidden];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

export const cast = (events, header = {}) =>
  Recording.fromBytes(Buffer.from(castText(events, header)), "a.cast");

/** Each frame of a GIF, as a viewer shows it. */
export function play(gif: Uint8Array) {
  const reader = new GifReader(gif);
  const rgba = new Uint8Array(reader.width * reader.height * 4);
  return Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, rgba);
    return {
      ...reader.frameInfo(index),
      pixels: new Pixels(reader.width, reader.height, rgba.slice()),
    };
  });
}
