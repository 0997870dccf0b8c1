import { basename, extname } from "node:path";
import type { Recording } from "../recording/index.js";
import { encodeRecording } from "../recording/writer.js";
import type { RedactionOptions } from "../redact/detector.js";
import { RecordingMasker } from "../redact/recording-masker.js";
import { Redactor } from "../redact/redactor.js";
import { readChapters } from "./chapters.js";
import { Blobs, itemId, type PreparedItem } from "./store/items.js";

/** The same file and chapters always give the same item, so publishing twice changes nothing. */
export async function prepareRecording(
  recording: Recording,
  options: RedactionOptions,
): Promise<PreparedItem> {
  const { path, header } = recording;
  const redactor = await Redactor.create(options);
  const masker = new RecordingMasker(redactor, recording, readChapters(path));
  const given = basename(path, extname(path));
  masker.learn();
  redactor.learnText(given, "the file's name");

  const blobs = new Blobs();
  const hash = blobs.add(encodeRecording(masker.header(), masker.entries()), path);
  const name = redactor.maskText(given);
  const started = new Date(header.startedAt ?? Number.NaN);
  return {
    blobs,
    manifest: {
      version: 1,
      kind: "recording",
      id: itemId(name, hash.slice(0, 12)),
      name,
      startedAt:
        started.getUTCFullYear() <= 9999 && started.getTime() >= 0
          ? started.toISOString()
          : undefined,
      redactions: redactor.findings.length,
      recording: hash,
      chapters: masker.chapters(),
    },
  };
}
