import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { richTextToPlainText } from "../model/index.js";
import { Recording } from "../recording/index.js";

export const PASSWORD = "Sup3rS3cr3tPw";
export const KEY = "k9Xq2LmZ7vRt4WbN8cYd";

/** Fails for any four characters of the secret in a row, which is stricter than the docs promise. */
export function expectNoPart(text, secret) {
  const parts = Array.from({ length: secret.length - 3 }, (_, at) => secret.slice(at, at + 4));
  const leaks = parts.flatMap((part) => {
    const at = text.indexOf(part);
    return at < 0 ? [] : text.slice(Math.max(0, at - 200), at + 40);
  });
  expect(leaks.slice(0, 1), text.slice(0, 60)).toEqual([]);
}

/** All that a recording says, with its keys run together and its rows joined. */
export async function textOfRecording(path) {
  const recording = await Recording.open(path);
  const entries = [...recording.entries()];
  const bytes = (kind) => Buffer.concat(entries.flatMap((e) => (e.type === kind ? e.data : [])));
  const screens = Array.from(recording.screens(), ({ lines }) => lines.map(richTextToPlainText));
  const markers = recording.markers();
  return [
    JSON.stringify([recording.header, markers]),
    markers.map(({ label }) => /^press\("(.)"\)/.exec(label)?.[1] ?? "").join(""),
    ...[bytes("input"), bytes("output")],
    ...screens.map((lines) => lines.join("")),
  ].join("\n");
}

/** The text of each file below a directory, by its path there. A dump is also read as a recording. */
export async function textsIn(directory) {
  const texts = {};
  for (const entry of readdirSync(directory, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const decoded = /\.(dump|cast)/.test(path) ? await textOfRecording(path) : "";
    // A page's script and packed data would hold any four characters by chance.
    const raw = readFileSync(path, "utf8").replace(/<script.*?<\/script>|[\w+/]{60,}/gs, "");
    texts[path.slice(directory.length + 1)] = raw + decoded;
  }
  return texts;
}
