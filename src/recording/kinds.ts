// Which files a new recording may replace. Sessions import this file, so it loads no reader.
import { type FileKind, kindMatching } from "../files/own-kind.js";
import { MAGIC } from "./records.js";

export const HARUNA_HEAD_BYTES = 13;
export const HARUNA_TYPE = { header: 1, keyframe: 2, delta: 3 };

/** A haruna dump opens with its header record: a type, a time, a length and a MessagePack map. */
export function looksLikeHaruna(start: Uint8Array): boolean {
  const code = start[HARUNA_HEAD_BYTES] ?? 0xd4;
  return start[0] === HARUNA_TYPE.header && (code === 0xd4 || code === 0xde || code >> 4 === 8);
}

/** Also one that a transfer in text mode has damaged, and haruna's, which `record` takes over. */
export const DUMP: FileKind = {
  name: "a dump",
  is: (head) =>
    head.subarray(0, MAGIC.length).includes(MAGIC.subarray(1, 4)) || looksLikeHaruna(head),
};

const ASCIICAST = kindMatching("an asciicast", /^(?=.*"(width|term)"\s*:)\s*\{.*"version"\s*:/);

/** A session's cast is a dump until the session closes, and stays one if that is killed. */
export const CAST: FileKind = { ...ASCIICAST, is: (head) => ASCIICAST.is(head) || DUMP.is(head) };

export const isCastName = (path: string): boolean => /\.cast$/i.test(path);
