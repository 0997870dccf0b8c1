import { readLimited } from "../files/byte-source.js";
import { FileError } from "../files/errors.js";

const MAX_BYTES = 64 * 1024 * 1024;
/** By the first four bytes. The names are those of the media types. */
const FORMATS = new Map([
  ["\0\x01\0\0", "ttf"],
  ["true", "ttf"],
  ["OTTO", "otf"],
  ["ttcf", "collection"],
  ["wOFF", "woff"],
  ["wOF2", "woff2"],
]);

export interface FontFile {
  bytes: Buffer;
  format: string;
}

/** The file that a `font` option names, or `null` if it names a family. */
export function readFontFile(font: string): FontFile | null {
  if (font.trim() === "") throw new TypeError("font must be a font file or the name of a family");
  if (!/\/|\.(ttf|otf|ttc|otc|woff2?)$/i.test(font)) return null;
  const bytes = readLimited(font, MAX_BYTES);
  const format = FORMATS.get(bytes.toString("latin1", 0, 4));
  if (format) return { bytes, format };
  throw new FileError(font, "it is not a TrueType, OpenType or WOFF font");
}
