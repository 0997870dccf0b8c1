import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { richTextToPlainText } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { encodeRecording } from "../recording/writer.js";
import { RecordingMasker } from "./recording-masker.js";
import { Redactor } from "./redactor.js";

const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const MIXED = `${UPPER}abcdefghijklmnopqrstuvwxyz`;

/** Random-looking text that is the same for a seed, so that no token is written in the source. */
export function noise(length, seed = 0, alphabet = MIXED) {
  const bytes = createHash("shake256", { outputLength: length }).update(`${seed}`).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}

/** In the shapes that their issuers document. */
export const TOKENS = {
  github: (seed = 1) => ["ghp", noise(36, seed)].join("_"),
  openai: (seed = 2) => ["sk", `7${noise(47, seed)}`].join("-"),
  slack: (seed = 3) => ["xoxb", noise(12, seed, "0123456789"), noise(24, seed)].join("-"),
  aws: (seed = 4) => ["AK", "IA", noise(16, seed, UPPER)].join(""),
};

/** The 8-character pieces of a secret that a text holds. */
export function leaks(text, secret) {
  const pieces = Array.from({ length: secret.length - 7 }, (_, at) => secret.slice(at, at + 8));
  return pieces.filter((piece) => text.includes(piece));
}

export const linesOf = (snapshot) => snapshot.lines.map(richTextToPlainText);

/** All that a recording says, with each frame's rows run together so that a wrap hides nothing. */
export function everythingIn(recording) {
  const frames = [...recording.snapshots()].map((snapshot) => linesOf(snapshot).join(""));
  return [...frames, JSON.stringify([recording.header, [...recording.entries()]])].join("\n");
}

export function filesUnder(directory) {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath ?? entry.path, entry.name));
  return Object.fromEntries(files.sort().map((path) => [path, readFileSync(path, "utf8")]));
}

export async function redacted(bytes, options = {}) {
  const redactor = await Redactor.create(options);
  const masker = new RecordingMasker(redactor, await Recording.fromBytes(bytes, "in"), []);
  masker.learn();
  const output = encodeRecording(masker.header(), masker.entries());
  const recording = await Recording.fromBytes(output, "out");
  const snapshots = [...recording.snapshots()];
  return { recording, output, snapshots, screens: snapshots.map(linesOf), redactor };
}
