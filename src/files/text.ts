import { isUtf8 } from "node:buffer";
import { legacyHookDecode as decodeText, getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { type ByteSource, memorySource, readLimited } from "./byte-source.js";
import { FileError } from "./errors.js";
import { MAX_TEXT_BYTES } from "./text-lines.js";

/** Reads UTF-8, or the UTF-16 with a BOM that PowerShell saves, as the Encoding Standard says. */
export { decodeText };

const isUtf16 = (bytes: Uint8Array): boolean => !!getBOMEncoding(bytes)?.startsWith("utf-16");

/** A text file of at most `limit` bytes, with every line ending in LF. */
export function readText(path: string, limit: number): string {
  const bytes = readLimited(path, limit);
  const text = decodeText(bytes).replace(/\r\n?/g, "\n");
  if (isUtf8(bytes) || isUtf16(bytes)) return text;
  const lines = text.slice(0, text.indexOf("\ufffd") + 1).split("\n");
  throw new FileError(`${path}:${lines.length}:${lines.at(-1)?.length}`, "this is not UTF-8 text");
}

/** For text that may be too large to hold, and so is decoded whole only if it must be. */
export function asUtf8(source: ByteSource): ByteSource {
  if (!isUtf16(source.read(0, 2))) return source;
  if (source.size > MAX_TEXT_BYTES) {
    throw new FileError(source.name, "UTF-16 text is read only up to 256 MiB: save it as UTF-8");
  }
  return memorySource(source.name, Buffer.from(decodeText(source.read(0, source.size & ~1))));
}
