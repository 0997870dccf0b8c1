import * as v from "valibot";
import { COUNT } from "../../files/json-file.js";
import type { Json } from "../../redact/redactor.js";

export const SLUG = /^[A-Za-z0-9][\w-]{0,63}$/;

const JSON_VALUE = v.custom<Json>(() => true);
export const TIME = v.pipe(v.string(), v.isoTimestamp());

export const DESCRIPTOR = v.object({
  version: v.literal(1),
  slug: v.pipe(v.string(), v.regex(SLUG)),
  /** Tells apart captures of one slug. */
  run: v.pipe(v.string(), v.regex(/^[0-9a-f]{12}$/)),
  startedAt: TIME,
  /** Globs of the files whose contents may be published. */
  allow: v.array(v.string()),
  endedAt: v.optional(TIME),
  /** How many there were at the finish. A writer already under way may add one more. */
  entries: v.optional(COUNT),
});
export type Descriptor = v.InferOutput<typeof DESCRIPTOR>;

/** With none of the last three fields, the file is not on disk. */
const FILE_CHANGE = v.object({
  /** Relative to the root, or absolute if outside it. */
  path: v.string(),
  /** It is on disk, but too large or not text. */
  unread: v.optional(v.boolean()),
  content: v.optional(v.string()),
  checksum: v.optional(v.string()),
});
export type FileChange = v.InferOutput<typeof FILE_CHANGE>;
export type DiskState = Omit<FileChange, "path">;

const TOUCHED_FILE = v.object({ ...FILE_CHANGE.entries, written: v.boolean() });

const EVENT = {
  time: TIME,
  /** Files captured earlier that something else, such as a shell command, has changed since. */
  changes: v.optional(v.array(FILE_CHANGE)),
};

export const ENTRY = v.variant("kind", [
  v.object({ kind: v.picklist(["prompt", "skipped"]), ...EVENT, text: v.string() }),
  v.object({
    kind: v.literal("tool"),
    ...EVENT,
    tool: v.string(),
    failed: v.optional(v.boolean()),
    input: JSON_VALUE,
    output: JSON_VALUE,
    file: v.optional(TOUCHED_FILE),
  }),
]);
export type JournalEntry = v.InferOutput<typeof ENTRY>;
export type ToolEntry = Extract<JournalEntry, { kind: "tool" }>;

export const ATTACHMENT = v.variant("kind", [
  v.object({ kind: v.literal("note"), time: TIME, text: v.string() }),
  v.object({
    kind: v.literal("snap"),
    time: TIME,
    cursor: COUNT,
    label: v.string(),
    /** The time of the one screen to show. The whole recording is kept to redact it by. */
    at: v.optional(v.number()),
  }),
]);
export type Attachment = v.InferOutput<typeof ATTACHMENT>;
