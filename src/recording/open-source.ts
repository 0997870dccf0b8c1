import type { ByteSource } from "../files/byte-source.js";
import { FileError } from "../files/errors.js";
import { HARUNA_HEAD_BYTES, looksLikeHaruna } from "./kinds.js";
import { MAGIC } from "./records.js";
import type { Source } from "./types.js";

/** Tells the formats apart by content, and loads only the reader that is needed. */
export async function openSource(bytes: ByteSource): Promise<Source> {
  if (bytes.size === 0) throw new FileError(bytes.name, "the file is empty");
  const start = bytes.read(0, MAGIC.length);
  if (start.equals(MAGIC.subarray(0, start.length))) {
    const { DumpSource } = await import("./dump-source.js");
    return new DumpSource(bytes);
  }
  if (start.includes(MAGIC.subarray(1, 4))) {
    const cause = "damaged at byte 0: the signature is altered, as by a transfer in text mode";
    throw new FileError(bytes.name, cause);
  }
  const { asUtf8 } = await import("../files/text.js");
  const text = asUtf8(bytes);
  if (text.read(0, 4096).toString().replace(/#.*/g, "").trimStart().startsWith("{")) {
    const { CastSource } = await import("./cast-source.js");
    return new CastSource(text);
  }
  if (looksLikeHaruna(bytes.read(0, HARUNA_HEAD_BYTES + 1))) {
    const { HarunaSource } = await import("./haruna-source.js");
    return new HarunaSource(bytes);
  }
  throw new FileError(bytes.name, "not a ghostspec dump, a haruna dump or an asciicast");
}
