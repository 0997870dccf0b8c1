import { existsSync, rmSync } from "node:fs";
import * as v from "valibot";
import { writeFileAtomically } from "../files/atomic-write.js";
import { onFile } from "../files/errors.js";
import { COUNT, formatJson, readJson } from "../files/json-file.js";
import type { Recording } from "../recording/index.js";
import { withFileLock } from "./file-lock.js";

export const CHAPTER = v.object({
  id: COUNT,
  /** Milliseconds, on the same scale as the recording's timestamps. */
  time: v.pipe(v.number(), v.minValue(0)),
  label: v.string(),
  note: v.optional(v.string()),
});
export type Chapter = v.InferOutput<typeof CHAPTER>;

const CHAPTER_FILE = v.object({ version: v.literal(1), chapters: v.array(CHAPTER) });

export const chapterFileOf = (recording: string): string => `${recording}.chapters.json`;

const inOrder = (chapters: readonly Chapter[]): Chapter[] =>
  chapters.toSorted((a, b) => a.time - b.time || a.id - b.id);

/** The chapters beside a recording, in order of time. */
export function readChapters(recording: string): Chapter[] {
  const path = chapterFileOf(recording);
  return existsSync(path) ? inOrder(readJson(path, CHAPTER_FILE).chapters) : [];
}

export function formatChapters(chapters: readonly Chapter[]): string {
  return formatJson({ version: 1, chapters: inOrder(chapters) });
}

/** With no chapters, there is no file. */
export function writeChapters(recording: string, chapters: readonly Chapter[]): void {
  const path = chapterFileOf(recording);
  if (chapters.length === 0) onFile(path, "write", () => rmSync(path, { force: true }));
  else writeFileAtomically(path, formatChapters(chapters));
}

export function addChapter(recording: string, chapter: Omit<Chapter, "id">): Chapter {
  return withFileLock(chapterFileOf(recording), () => {
    const chapters = readChapters(recording);
    const added = { id: chapters.reduce((last, { id }) => Math.max(last, id), 0) + 1, ...chapter };
    writeChapters(recording, [...chapters, added]);
    return added;
  });
}

/** Whether there was such a chapter. */
export function removeChapter(recording: string, id: number): boolean {
  if (!existsSync(chapterFileOf(recording))) return false;
  return withFileLock(chapterFileOf(recording), () => {
    const chapters = readChapters(recording);
    const kept = chapters.filter((chapter) => chapter.id !== id);
    if (kept.length < chapters.length) writeChapters(recording, kept);
    return kept.length < chapters.length;
  });
}

/** A recording with its chapters among its markers, which the player and the exports show. */
export function withChapters(recording: Recording): Recording {
  const chapters = readChapters(recording.path);
  return recording.withMarkers(
    chapters.map(({ time, label, note }) => ({ time, label, data: { note } })),
  );
}
