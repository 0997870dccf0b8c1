import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Content, writeFileAtomically } from "../../files/atomic-write.js";
import { FileError, onFile } from "../../files/errors.js";
import { formatJson, readJson } from "../../files/json-file.js";
import { makeDirectory } from "../../files/make-directory.js";
import { Temporary, uniqueName } from "../../files/temporary.js";
import { unlessThrown } from "../../files/unless.js";
import { type Chapter, chapterFileOf, formatChapters } from "../chapters.js";
import { CAPTURES } from "../project.js";
import { activeDirectory, entryPath, nextCursor } from "./journal.js";
import {
  ATTACHMENT,
  type Attachment,
  DESCRIPTOR,
  type Descriptor,
  ENTRY,
  type JournalEntry,
} from "./shapes.js";

const finishedDirectory = (root: string): string => join(root, CAPTURES, "finished");
const publishedDirectory = (root: string): string => join(root, CAPTURES, "published");
const descriptorPath = (capture: string): string => join(capture, "capture.json");

function namesIn(directory: string): string[] {
  if (!existsSync(directory)) return [];
  return onFile(directory, "read", () => readdirSync(directory))
    .filter((name) => !name.startsWith("."))
    .sort();
}

export function readDescriptor(capture: string): Descriptor {
  return readJson(descriptorPath(capture), DESCRIPTOR);
}

export function startCapture(root: string, slug: string, allow: readonly string[]): void {
  const captures = join(root, CAPTURES);
  const active = activeDirectory(root);
  const descriptor: Descriptor = {
    version: 1,
    slug,
    run: randomBytes(6).toString("hex"),
    startedAt: new Date().toISOString(),
    allow: [...allow],
  };
  onFile(captures, "write", () => {
    // Nothing in here is redacted yet, so it is kept from other users and from git.
    makeDirectory(dirname(captures));
    makeDirectory(captures, 0o700);
    writeFileSync(join(captures, ".gitignore"), "*\n");
    const draft = new Temporary(captures);
    try {
      makeDirectory(join(draft.path, "journal"));
      makeDirectory(join(draft.path, "attachments"));
      writeFileAtomically(descriptorPath(draft.path), formatJson(descriptor));
      renameSync(draft.path, active);
    } catch (error) {
      if (!existsSync(active)) throw error;
      const { slug } = readDescriptor(active);
      throw new FileError(active, `the capture "${slug}" is still active. Finish it first`);
    } finally {
      draft.remove();
    }
  });
}

/** The entries by cursor. A gap is refused, since what follows it would be misplaced. */
export function readJournal(capture: string): JournalEntry[] {
  const cursors = namesIn(join(capture, "journal")).flatMap((name) =>
    /^\d{7}\.json$/.test(name) ? Number.parseInt(name, 10) : [],
  );
  const count = Math.max((cursors.at(-1) ?? -1) + 1, readDescriptor(capture).entries ?? 0);
  const entries: JournalEntry[] = [];
  for (let cursor = 0; cursor < count; cursor++) {
    const path = entryPath(capture, cursor);
    if (!existsSync(path)) {
      const remedy = `Put it back, or delete ${capture} to give the capture up`;
      throw new FileError(path, `there is a gap in the journal at cursor ${cursor}. ${remedy}`);
    }
    entries.push(readJson(path, ENTRY));
  }
  return entries;
}

export function finishCapture(root: string): { slug: string; entries: JournalEntry[] } {
  const active = activeDirectory(root);
  const entries = readJournal(active);
  const descriptor = readDescriptor(active);
  const endedAt = new Date().toISOString();
  writeFileAtomically(
    descriptorPath(active),
    formatJson({ ...descriptor, endedAt, entries: entries.length }),
  );
  onFile(active, "write", () => {
    makeDirectory(finishedDirectory(root));
    renameSync(active, join(finishedDirectory(root), `${descriptor.slug}-${descriptor.run}`));
  });
  return { slug: descriptor.slug, entries };
}

/** `files` are by suffix. No directory is made: that would revive a capture that has just finished. */
function attach(
  capture: string,
  attachment: Attachment,
  files: Record<string, Content> = {},
): void {
  const base = join(capture, "attachments", `${Date.now()}-${uniqueName()}`);
  if (!existsSync(capture)) throw new FileError(capture, "the capture has just been finished");
  onFile(capture, "write", () => {
    for (const [suffix, content] of Object.entries({ ...files, ".tmp": formatJson(attachment) })) {
      writeFileSync(base + suffix, content);
    }
    // Last, so that it never names a file that is not there.
    renameSync(`${base}.tmp`, `${base}.attachment`);
  });
}

export function attachNote(capture: string, text: string, time: Date): void {
  attach(capture, { kind: "note", time: time.toISOString(), text });
}

/** Copies a recording in, at the cursor of the last entry, and gives that cursor. */
export function attachSnap(
  capture: string,
  snap: { bytes: Uint8Array; chapters: readonly Chapter[]; label: string; at?: number },
): number {
  const cursor = Math.max(0, nextCursor(capture) - 1);
  const { label, at } = snap;
  attach(
    capture,
    { kind: "snap", time: new Date().toISOString(), cursor, label, at },
    {
      ".recording": snap.bytes,
      [chapterFileOf(".recording")]: formatChapters(snap.chapters),
    },
  );
  return cursor;
}

/** In the order they were attached. `recording` is the path of a snap's copy. */
export function readAttachments(capture: string): (Attachment & { recording: string })[] {
  const directory = join(capture, "attachments");
  return namesIn(directory)
    .filter((name) => name.endsWith(".attachment"))
    .map((name) => ({
      ...readJson(join(directory, name), ATTACHMENT),
      recording: join(directory, name.replace(/attachment$/, "recording")),
    }));
}

/** Oldest first, so that the last of a slug to be published is its newest. */
export function finishedCaptures(root: string): string[] {
  // Whoever reads a damaged capture reports it.
  const startOf = (capture: string): number =>
    unlessThrown(() => Date.parse(readDescriptor(capture).startedAt)) ?? 0;
  return namesIn(finishedDirectory(root))
    .map((name) => join(finishedDirectory(root), name))
    .map((path) => ({ path, start: startOf(path) }))
    .sort((a, b) => a.start - b.start)
    .map(({ path }) => path);
}

/** Moved aside first, so that a kill cannot leave half a capture to be published over the whole. */
export function clearCapture(root: string, capture: string): void {
  onFile(capture, "write", () => {
    makeDirectory(publishedDirectory(root));
    try {
      renameSync(capture, join(publishedDirectory(root), basename(capture)));
    } catch (error) {
      // Another run may have cleared it first.
      if (existsSync(capture)) throw error;
    }
  });
  sweepPublished(root);
}

export function sweepPublished(root: string): void {
  for (const name of namesIn(publishedDirectory(root))) {
    const path = join(publishedDirectory(root), name);
    onFile(path, "write", () => rmSync(path, { recursive: true, force: true }));
  }
}
