import { FileError } from "../files/errors.js";
import { type Snapshot, screenTopOf } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { namedBy } from "../recording/time.js";
import type { Entry } from "../recording/types.js";
import { encodeRecording } from "../recording/writer.js";
import type { RedactionOptions } from "../redact/detector.js";
import { marker } from "../redact/marker.js";
import { RecordingMasker } from "../redact/recording-masker.js";
import { Redactor } from "../redact/redactor.js";
import { createAllowlist } from "./capture/allowlist.js";
import { readAttachments, readDescriptor, readJournal } from "./capture/buffer.js";
import { entryPath } from "./capture/journal.js";
import type { JournalEntry } from "./capture/shapes.js";
import { buildSourceHistory } from "./capture/source-history.js";
import { readChapters } from "./chapters.js";
import { Blobs, itemId, type PreparedItem } from "./store/items.js";
import type { TranscriptLine } from "./store/manifest.js";

const WITHHELD = marker("file-contents");

function transcriptLine(
  entry: JournalEntry,
  cursor: number,
  redactor: Redactor,
  allowed: (path: string) => boolean,
): TranscriptLine {
  const { time } = entry;
  if (entry.kind !== "tool") {
    return { cursor, time, kind: entry.kind, text: redactor.maskText(entry.text) };
  }
  const withheld = entry.file && !allowed(entry.file.path);
  return {
    cursor,
    time,
    kind: "tool",
    tool: redactor.maskText(entry.tool),
    failed: entry.failed,
    path: entry.file && redactor.maskText(entry.file.path),
    input: withheld ? WITHHELD : redactor.maskJson(entry.input),
    output: withheld ? WITHHELD : redactor.maskJson(entry.output),
  };
}

/** The last cursor at or before a time, or the first. */
function cursorAt(entries: readonly JournalEntry[], time: string): number {
  const moment = Date.parse(time);
  return Math.max(
    0,
    entries.findLastIndex((entry) => Date.parse(entry.time) <= moment),
  );
}

function* screensIn(entries: Iterable<Entry>): Iterable<{ time: number; snapshot: Snapshot }> {
  for (const entry of entries) if (entry.type === "frame" || entry.type === "screen") yield entry;
}

/** The screen that `--at` names, without the scrollback that was not asked for. */
function still(entries: Iterable<Entry>, at: number): Entry[] {
  const shown = namedBy(screensIn(entries), at)?.snapshot;
  if (!shown) return [];
  const top = screenTopOf(shown);
  const snapshot: Snapshot = {
    ...shown,
    lines: shown.lines.slice(top),
    details: shown.details?.slice(top),
    screenTop: undefined,
    linesOffset: 0,
  };
  return [{ type: "frame", time: 0, index: 0, snapshot }];
}

/** One redactor sees the whole capture, so a secret named in a prompt is masked on a screen. */
export async function prepareCapture(
  capture: string,
  options: RedactionOptions,
): Promise<PreparedItem> {
  const descriptor = readDescriptor(capture);
  const entries = readJournal(capture);
  const attachments = readAttachments(capture);
  const allowed = createAllowlist(descriptor.allow);
  const history = buildSourceHistory(
    entries,
    allowed,
    (cursor, cause) => new FileError(entryPath(capture, cursor), cause),
  );

  const redactor = await Redactor.create(options);
  redactor.learnText(descriptor.slug, "the slug");
  for (const [cursor, entry] of entries.entries()) {
    const { time, kind, ...content } = entry;
    redactor.learnJson(content, `cursor ${cursor}`);
  }
  for (const state of history) {
    if ("content" in state) redactor.learnText(state.content, `cursor ${state.cursor}`);
  }
  const notes = attachments.filter((attachment) => attachment.kind === "note");
  for (const { text } of notes) redactor.learnText(text, "a note");
  const snaps = [];
  for (const snap of attachments.filter((attachment) => attachment.kind === "snap")) {
    const recording = await Recording.open(snap.recording);
    const masker = new RecordingMasker(redactor, recording, readChapters(snap.recording));
    masker.learn();
    redactor.learnText(snap.label, "a snap's label");
    snaps.push({ ...snap, masker });
  }

  const blobs = new Blobs();
  const transcript = entries.map(
    (entry, cursor) => `${JSON.stringify(transcriptLine(entry, cursor, redactor, allowed))}\n`,
  );
  const name = redactor.maskText(descriptor.slug);
  return {
    blobs,
    manifest: {
      version: 1,
      kind: "capture",
      id: itemId(name, descriptor.run),
      name,
      startedAt: descriptor.startedAt,
      endedAt: descriptor.endedAt,
      redactions: redactor.findings.length,
      entries: entries.length,
      toolCalls: entries.filter((entry) => entry.kind === "tool").length,
      transcript: blobs.add(Buffer.concat(transcript.map((line) => Buffer.from(line))), capture),
      // The checksums are of the masked text: one of the original would confirm a guessed secret.
      files: history.map((state) => ({
        path: redactor.maskText(state.path),
        cursor: state.cursor,
        ...("content" in state && { blob: blobs.add(redactor.maskText(state.content), capture) }),
        ...("withheld" in state && { withheld: state.withheld }),
        ...("removed" in state && { removed: true }),
      })),
      snaps: snaps.map(({ cursor, label, at, masker }) => {
        const shown = at === undefined ? masker.entries() : still(masker.entries(), at);
        return {
          cursor,
          label: redactor.maskText(label),
          recording: blobs.add(encodeRecording(masker.header(), shown), capture),
          chapters: at === undefined ? masker.chapters() : [],
        };
      }),
      notes: notes.map(({ time, text }) => ({
        cursor: cursorAt(entries, time),
        time,
        text: redactor.maskText(text),
      })),
    },
  };
}
