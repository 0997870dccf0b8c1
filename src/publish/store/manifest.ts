import * as v from "valibot";
import { COUNT } from "../../files/json-file.js";
import type { Json } from "../../redact/redactor.js";
import { TIME } from "../capture/shapes.js";
import { CHAPTER } from "../chapters.js";

export const ITEM_ID = /^\w[\w-]{0,99}$/;

/** The SHA-256 of a blob's content. */
const BLOB = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));

const ITEM = {
  version: v.literal(1),
  id: v.pipe(v.string(), v.regex(ITEM_ID)),
  name: v.string(),
  startedAt: v.optional(TIME),
  /** Set by the upload. Absent in a store that an earlier version wrote. */
  publishedAt: v.optional(TIME),
  /** How many distinct things were masked. */
  redactions: COUNT,
};

const PLAYABLE = { recording: BLOB, chapters: v.array(CHAPTER) };

const FILE_STATE = v.object({
  path: v.string(),
  cursor: COUNT,
  blob: v.optional(BLOB),
  withheld: v.optional(v.picklist(["not-allowed", "unknown"])),
  removed: v.optional(v.boolean()),
});

export const MANIFEST = v.variant("kind", [
  v.object({ ...ITEM, kind: v.literal("recording"), ...PLAYABLE }),
  v.object({
    ...ITEM,
    kind: v.literal("capture"),
    endedAt: v.optional(TIME),
    entries: COUNT,
    toolCalls: COUNT,
    transcript: BLOB,
    files: v.array(FILE_STATE),
    snaps: v.array(v.object({ cursor: COUNT, label: v.string(), ...PLAYABLE })),
    notes: v.array(v.object({ cursor: COUNT, time: TIME, text: v.string() })),
  }),
]);
export type Manifest = v.InferOutput<typeof MANIFEST>;
export type CaptureManifest = Extract<Manifest, { kind: "capture" }>;

const LINE = { cursor: COUNT, time: TIME };
export const TRANSCRIPT_LINE = v.variant("kind", [
  v.object({ ...LINE, kind: v.picklist(["prompt", "skipped"]), text: v.string() }),
  v.object({
    ...LINE,
    kind: v.literal("tool"),
    tool: v.string(),
    failed: v.optional(v.boolean()),
    path: v.optional(v.string()),
    input: v.custom<Json>(() => true),
    output: v.custom<Json>(() => true),
  }),
]);
export type TranscriptLine = v.InferOutput<typeof TRANSCRIPT_LINE>;
