import type { ByteSource } from "./byte-source.js";
import { DumpSource } from "./dump-source.js";
import { FileError } from "./errors.js";
import { MAGIC } from "./records.js";
import type { Source } from "./types.js";

/** Tells the formats apart by content. */
export async function openSource(bytes: ByteSource): Promise<Source> {
  if (bytes.size === 0) throw new FileError(bytes.name, "the file is empty");
  const start = bytes.read(0, MAGIC.length);
  if (start.equals(MAGIC.subarray(0, start.length))) return new DumpSource(bytes);
  throw new FileError(bytes.name, "not a ghostspec dump, a haruna dump or an asciicast");
}
